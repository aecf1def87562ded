//===- OwnSpelling.h - A symbol spells its own template's signature -------===//

#ifndef PTXLOWER_FRONTEND_OWNSPELLING_H
#define PTXLOWER_FRONTEND_OWNSPELLING_H

#include "llvm/ADT/ArrayRef.h"

namespace clang {
class FunctionDecl;
} // namespace clang

namespace ptxlower {

/// To be called after Sema, and before anything is mangled. Where two of
/// \p Functions spell one expression differently, a kernel counts, or else the
/// first.
void keepOwnSpellings(llvm::ArrayRef<const clang::FunctionDecl *> Functions);

} // namespace ptxlower

#endif // PTXLOWER_FRONTEND_OWNSPELLING_H
