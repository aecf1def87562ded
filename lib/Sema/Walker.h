//===- Walker.h - Checks and prepares device code for CodeGen -------------===//

#ifndef PTXLOWER_SEMA_WALKER_H
#define PTXLOWER_SEMA_WALKER_H

#include "Builtins/Target.h"

namespace clang {
class Decl;
class Sema;
} // namespace clang

namespace ptxlower {

/// Visits the code in \p D, but not templates: their instantiations come by
/// themselves. A second visit changes nothing.
void prepareDeclaration(clang::Sema &S, const Target &T, clang::Decl &D);

} // namespace ptxlower

#endif // PTXLOWER_SEMA_WALKER_H
