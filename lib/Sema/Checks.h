//===- Checks.h - What is checked of builtins in device code --------------===//

#ifndef PTXLOWER_SEMA_CHECKS_H
#define PTXLOWER_SEMA_CHECKS_H

#include "Builtins/Table.h"
#include "Sema/Walker.h"

namespace ptxlower {

/// Does those of the following that apply to \p Node. Returns true for a call
/// of a table builtin, whose first child is a name that takes no address.
bool checkBuiltins(clang::Sema &S, const Target &T, clang::Stmt &Node,
                   const CodePlace &Place);

/// Checks \p Call against its record, and folds its constant operands to
/// literals so that unoptimized IR has them. \p Body encloses the call.
void checkBuiltinCall(clang::Sema &S, const Target &T, const Builtin &B,
                      clang::CallExpr &Call, clang::Stmt &Body);

/// Under -fcuda-short-ptr, rejects a variable that clang would lay out wrongly.
void checkShortPointers(clang::Sema &S, const clang::VarDecl &Variable);

/// These put the markers of Basic/Markers.h in place.
void keepAtomicScope(clang::ASTContext &AST, clang::AtomicExpr &Atomic);
void keepFenceScope(clang::ASTContext &AST, clang::CallExpr &Call);

} // namespace ptxlower

#endif // PTXLOWER_SEMA_CHECKS_H
