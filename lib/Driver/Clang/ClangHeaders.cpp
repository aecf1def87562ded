//===- ClangHeaders.cpp - Clang's own headers, embedded -------------------===//

#include "Driver/Clang/ClangHeaders.h"

// The adapter from clang's OpenMP code to GCC's runtime.
asm(".pushsection .rodata\n.balign 4\nAdapterBegin: .incbin \"" PTXLOWER_ADAPTER
    "\"\n"
    "AdapterEnd: .byte 0\n.popsection");
extern "C" [[gnu::visibility("hidden")]] const char AdapterBegin[],
    AdapterEnd[];

using namespace llvm;

namespace ptxlower {

ArrayRef<std::pair<StringRef, StringRef>> clangFiles() {
  static const std::pair<StringRef, StringRef> Files[] = {
#include "ClangHeaders.inc"
      {"gomp.bc", StringRef(AdapterBegin, AdapterEnd - AdapterBegin)},
  };
  return Files;
}

} // namespace ptxlower
