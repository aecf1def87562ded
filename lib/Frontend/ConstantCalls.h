//===- ConstantCalls.h - Evaluates calls of constexpr functions -----------===//

#ifndef PTXLOWER_FRONTEND_CONSTANTCALLS_H
#define PTXLOWER_FRONTEND_CONSTANTCALLS_H

#include "llvm/ADT/ArrayRef.h"
#include <vector>

namespace clang {
class FunctionDecl;
} // namespace clang

namespace ptxlower {

/// As nvcc does, puts its value in the place of each call that has a constant
/// one, in \p Roots and in what they still call. std::is_constant_evaluated()
/// is false for those, so this must follow all evaluation that C++ requires.
/// Returns all the functions that it has been through.
std::vector<const clang::FunctionDecl *>
foldConstantCalls(llvm::ArrayRef<const clang::FunctionDecl *> Roots);

} // namespace ptxlower

#endif // PTXLOWER_FRONTEND_CONSTANTCALLS_H
