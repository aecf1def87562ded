//===- Walker.h - Checks and prepares code for CodeGen --------------------===//

#ifndef PTXLOWER_SEMA_WALKER_H
#define PTXLOWER_SEMA_WALKER_H

#include "Basic/Target.h"

namespace clang {
class Decl;
class Sema;
} // namespace clang

namespace ptxlower {

/// Visits the code in \p D, but not templates: their instantiations come by
/// themselves. A second visit changes nothing. \p Device is unset in the host
/// compile.
void prepareDeclaration(clang::Sema &S, const std::optional<Target> &Device,
                        clang::Decl &D);

/// The part of that which changes a function or a variable itself, and not the
/// code in it.
void adjustDeclaration(clang::Decl &D);

} // namespace ptxlower

#endif // PTXLOWER_SEMA_WALKER_H
