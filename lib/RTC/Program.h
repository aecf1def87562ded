//===- Program.h - One NVRTC program --------------------------------------===//

#ifndef PTXLOWER_RTC_PROGRAM_H
#define PTXLOWER_RTC_PROGRAM_H

#include "ptxlower/Compiler.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace ptxlower {
struct Settings;
struct Verdict;
} // namespace ptxlower

namespace ptxlower::rtc {

/// nvrtcResult.
enum class Status : int {
  Success = 0,
  OutOfMemory,
  ProgramCreationFailure,
  InvalidInput,
  InvalidProgram,
  InvalidOption,
  Compilation,
  BuiltinOperationFailure,
  NoNameExpressionsAfterCompilation,
  NoLoweredNamesBeforeCompilation,
  NameExpressionNotValid,
  InternalError,
  TimeFileWriteFailed,
  NoPCHCreateAttempted,
  PCHCreateHeapExhausted,
  PCHCreate,
  Cancelled,
};

struct Timing;

/// Such as 13020.
extern "C" unsigned ptxlowerToolkitVersion();

struct Program {
  Status compile(llvm::ArrayRef<const char *> Options);

  struct Name {
    std::string Expression;
    std::string Lowered = {};
  };

  Request Input;
  std::vector<Name> Names;
  /// Returns 1 to cancel.
  int (*FlowCallback)(void *, void *) = nullptr;
  void *FlowPayload = nullptr;

  bool Compiled = false;
  std::string PTX;
  std::string Cubin;
  std::string LTOIR;
  std::string OptiXIR;
  std::string TileIR;
  std::string Log;

private:
  Status build(Settings Args, Verdict &Outcome);
  llvm::Error run(const Settings &Args, Request Source, Verdict &Into,
                  llvm::SmallVectorImpl<Timing> &Times);
};

} // namespace ptxlower::rtc

#endif // PTXLOWER_RTC_PROGRAM_H
