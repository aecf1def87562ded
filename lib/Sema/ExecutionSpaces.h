//===- ExecutionSpaces.h - Execution spaces as nvcc reads them ------------===//

#ifndef PTXLOWER_SEMA_EXECUTIONSPACES_H
#define PTXLOWER_SEMA_EXECUTIONSPACES_H

namespace clang {
class Sema;
} // namespace clang

namespace ptxlower {

/// Makes the attribute behind this known to every compile in the process.
void registerExecutionSpaceAttribute();

/// From now on, a function without an execution space gets that of its earlier
/// declaration.
void startInheritingExecutionSpaces(clang::Sema &S);

/// Must be called at the first token of each function's body.
void restoreExecutionSpace(clang::Sema &S);

/// Must be called before Sema reaches the end of the file.
void stopInheritingExecutionSpaces(clang::Sema &S);

/// Whether the user's own `#pragma clang attribute` is in effect.
bool hasAttributePragma(const clang::Sema &S);

} // namespace ptxlower

#endif // PTXLOWER_SEMA_EXECUTIONSPACES_H
