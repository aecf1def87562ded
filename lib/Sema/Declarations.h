//===- Declarations.h - Declares the table's builtins in the AST ----------===//

#ifndef PTXLOWER_SEMA_DECLARATIONS_H
#define PTXLOWER_SEMA_DECLARATIONS_H

#include "Builtins/Table.h"

namespace clang {
class FunctionDecl;
class IdentifierInfo;
class Sema;
} // namespace clang

namespace ptxlower {

/// Declares each builtin as a plain function. Lookup finds that before clang
/// makes its own, so clang emits a call and leaves the lowering to the passes.
void declareBuiltins(clang::Sema &S);

/// Whether a precompiled header already holds this table's declarations.
bool hasBuiltinDeclarations(clang::Sema &S);

/// Declares the builtins that clang does not know, each on its first use.
void declareNewBuiltinsOnDemand(clang::Sema &S);

/// The same for a name after `::`, whose lookup asks no plugin.
void declareQualifiedBuiltin(clang::Sema &S, const clang::IdentifierInfo &Name);

/// The record behind a declaration made here, or behind a redeclaration of it.
const Builtin *builtinFor(const clang::FunctionDecl &Function);

} // namespace ptxlower

#endif // PTXLOWER_SEMA_DECLARATIONS_H
