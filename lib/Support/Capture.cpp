//===- Capture.cpp - Keeps LLVM from printing, or ending the process ------===//

// Clang and LLVM print to errs() and outs(), and call exit(), for many flags.
// The linker sends those calls here: see --wrap in cmake/Options.cmake.

#include "Support/Recovery.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace {

struct CaptureStream : raw_fd_ostream {
  CaptureStream()
      : raw_fd_ostream(-1, /*shouldClose=*/false, /*unbuffered=*/true) {}
  void write_impl(const char *Data, size_t Size) override {
    if (std::string *Log = ptxlower::currentLog())
      Log->append(Data, Size);
  }
};

} // namespace

static raw_fd_ostream &capture() {
  static thread_local CaptureStream Stream;
  return Stream;
}

// NOLINTBEGIN(misc-use-internal-linkage)
raw_fd_ostream &realErrs() asm("__real__ZN4llvm4errsEv");
raw_fd_ostream &realOuts() asm("__real__ZN4llvm4outsEv");
[[noreturn]] void realExit(int) asm("__real_exit");
raw_fd_ostream &wrappedErrs() asm("__wrap__ZN4llvm4errsEv");
raw_fd_ostream &wrappedOuts() asm("__wrap__ZN4llvm4outsEv");
[[noreturn]] void wrappedExit(int) asm("__wrap_exit");
// NOLINTEND(misc-use-internal-linkage)

raw_fd_ostream &wrappedErrs() {
  return ptxlower::currentLog() ? capture() : realErrs();
}

raw_fd_ostream &wrappedOuts() {
  return ptxlower::currentLog() ? capture() : realOuts();
}

void wrappedExit(int Status) {
  ptxlower::abandonWork();
  realExit(Status);
}
