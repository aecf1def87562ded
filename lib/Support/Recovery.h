//===- Recovery.h - Survives a failure inside clang or LLVM ---------------===//

#ifndef PTXLOWER_SUPPORT_RECOVERY_H
#define PTXLOWER_SUPPORT_RECOVERY_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace ptxlower {

/// Runs \p Work on a large stack. A fatal error, a crash, a call of exit() or
/// an overflow of that stack abandons the work, leaks what it held, and comes
/// back as an error. What LLVM prints meanwhile goes to \p Log.
llvm::Error runRecoverably(llvm::function_ref<void()> Work, std::string &Log);

/// The error for a call of exit().
struct ExitRequest : llvm::ErrorInfo<ExitRequest, llvm::StringError> {
  ExitRequest()
      : ErrorInfo("an option ended the compile before it made any output",
                  llvm::inconvertibleErrorCode()) {}
  static inline char ID = 0;
};

/// The error for an overflow of the stack.
struct DeepInput : llvm::ErrorInfo<DeepInput, llvm::StringError> {
  explicit DeepInput(const llvm::Twine &Message)
      : ErrorInfo(Message, llvm::inconvertibleErrorCode()) {}
  static inline char ID = 0;
};

/// Null, unless this thread is in runRecoverably().
std::string *currentLog();
/// Returns only if this thread is not.
void abandonWork();

} // namespace ptxlower

#endif // PTXLOWER_SUPPORT_RECOVERY_H
