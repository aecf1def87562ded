//===- SharedVariables.h - __shared__ variables with constructors ---------===//

#ifndef PTXLOWER_SEMA_SHAREDVARIABLES_H
#define PTXLOWER_SEMA_SHAREDVARIABLES_H

namespace clang {
class Sema;
class VarDecl;
} // namespace clang

namespace ptxlower {

/// Makes the attribute that the embedded headers add to __shared__ known to
/// every compile in the process.
void registerSharedAttribute();

/// Ends that attribute's effect on a local variable, before CodeGen sees it.
void finishSharedVariable(clang::Sema &S, clang::VarDecl &Variable);

} // namespace ptxlower

#endif // PTXLOWER_SEMA_SHAREDVARIABLES_H
