//===- PassErrors.h - Shows the passes' errors as clang's own -------------===//

#ifndef PTXLOWER_FRONTEND_PASSERRORS_H
#define PTXLOWER_FRONTEND_PASSERRORS_H

#include "Basic/PassOptions.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace ptxlower {

/// Puts each error at the innermost line of the user's own code, once, with
/// notes for the calls around it.
void reportThroughClang(clang::CompilerInstance &CI, PassOptions &Options);

} // namespace ptxlower

#endif // PTXLOWER_FRONTEND_PASSERRORS_H
