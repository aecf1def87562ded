//===- HostCheck.cpp - Refuses to run inside another LLVM -----------------===//

// All of the plugin's references to LLVM are weak, so that it loads anywhere
// and gets to say what is wrong. This file calls none of them.

#include "llvm/Config/llvm-config.h"
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>

/// Runs before the plugin's other constructors.
[[gnu::constructor(101)]] static void checkHostVersion() {
  using VersionFunction = void(unsigned *, unsigned *, unsigned *);
  unsigned Major = 0;
  // LLVM has had this function since version 16.
  if (auto *GetVersion = reinterpret_cast<VersionFunction *>(
          dlsym(RTLD_DEFAULT, "LLVMGetVersion")))
    GetVersion(&Major, nullptr, nullptr);
  if (Major == LLVM_VERSION_MAJOR)
    return;
  std::fprintf(stderr,
               "error: ptxlower needs clang or opt %d, but was loaded into "
               "%s%u; use clang++-%d\n",
               LLVM_VERSION_MAJOR, Major ? "version " : "a version before ",
               Major ? Major : 16, LLVM_VERSION_MAJOR);
  std::_Exit(EXIT_FAILURE);
}
