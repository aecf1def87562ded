//===- Backend.h - Sets up LLVM's backend for a GPU -----------------------===//

#ifndef PTXLOWER_FRONTEND_BACKEND_H
#define PTXLOWER_FRONTEND_BACKEND_H

#include "Basic/PassOptions.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace ptxlower {

/// Adds the "f" of a family target, once clang has made its TargetInfo.
void selectFamilyTarget(clang::CompilerInstance &CI);

/// Sets the defaults that LLVM takes only as options of the whole process. An
/// option that has been given keeps its value.
void setBackendDefaults();

/// Gives the passes libdevice, which they link only if something calls it.
/// Clang then leaves it out, unless its CodeGen has already been created.
void findLibdevice(clang::CompilerInstance &CI, PassOptions &Options);

/// Adds the passes to the backend of \p CI, and has clang show their errors.
/// Returns the target that they lower for.
Target attachPasses(clang::CompilerInstance &CI, PassOptions Options);

/// With debug information, LLVM would name each line's file in a comment, where
/// ptxas takes only ASCII.
void keepPathsOutOfComments(clang::CompilerInstance &CI);

} // namespace ptxlower

#endif // PTXLOWER_FRONTEND_BACKEND_H
