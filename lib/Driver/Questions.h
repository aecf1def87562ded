//===- Questions.h - Asks a program about itself, but only once -----------===//

#ifndef PTXLOWER_DRIVER_QUESTIONS_H
#define PTXLOWER_DRIVER_QUESTIONS_H

#include "Basic/Words.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace ptxlower {

/// What \p Command prints, with \p Variables in its environment. An earlier
/// answer serves if the program's file and \p Circumstances are the same, and
/// \p StillHolds accepts it. Asking would cost a small rebuild a sixth more.
llvm::Expected<std::string>
ask(const Words &Command, const Words &Variables, llvm::StringRef Circumstances,
    llvm::function_ref<bool(llvm::StringRef)> StillHolds);

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_QUESTIONS_H
