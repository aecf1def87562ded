//===- Recovery.h - Survives a failure inside clang or LLVM ---------------===//

#ifndef PTXLOWER_DRIVER_RECOVERY_H
#define PTXLOWER_DRIVER_RECOVERY_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace ptxlower {

/// Runs \p Work on a large stack. A fatal error, a crash or an overflow of that
/// stack abandons the work, leaks what it held, and comes back as an error.
llvm::Error runRecoverably(llvm::function_ref<void()> Work);

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_RECOVERY_H
