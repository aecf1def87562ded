//===- Spaces.h - Helpers for the rules on execution spaces ---------------===//

#ifndef PTXLOWER_DIALECT_SEMA_SPACES_H
#define PTXLOWER_DIALECT_SEMA_SPACES_H

#include "Dialect/RuleContext.h"
#include "clang/AST/Attr.h"
#include "clang/Sema/SemaCUDA.h"

namespace ptxlower {

using ExecutionSpace = clang::CUDAFunctionTarget;

bool hasWrittenSpace(const clang::FunctionDecl &Function);
bool runsOnDevice(const clang::FunctionDecl &Function);
ExecutionSpace writtenSpace(clang::Sema &S,
                            const clang::FunctionDecl &Function);
void setSpace(clang::FunctionDecl &Function, ExecutionSpace Wanted);
void copySpaces(const clang::FunctionDecl &From, clang::FunctionDecl &To);

/// Whether a brace follows the declarator that has just been parsed.
bool startsBody(const clang::Sema &S, const clang::FunctionDecl &New);
bool isExplicitSpecialization(const clang::FunctionDecl &New);
bool maySpecialize(const clang::FunctionDecl &New,
                   const clang::FunctionDecl &Old);
/// What \p New may redeclare or specialize, execution spaces aside.
llvm::SmallVector<clang::FunctionDecl *>
findCandidates(clang::Sema &S, clang::FunctionDecl &New);

} // namespace ptxlower

#endif // PTXLOWER_DIALECT_SEMA_SPACES_H
