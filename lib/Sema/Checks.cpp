//===- Checks.cpp - What is checked of builtins in device code ------------===//

#include "Sema/Checks.h"
#include "Sema/Declarations.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace ptxlower {

static bool checkCall(Sema &S, const Target &T, CallExpr &Call,
                      const CodePlace &Place) {
  const auto *Name =
      dyn_cast<DeclRefExpr>(Call.getCallee()->IgnoreParenImpCasts());
  const auto *Callee = Name ? dyn_cast<FunctionDecl>(Name->getDecl()) : nullptr;
  if (!Callee || !Callee->getFirstDecl()->isImplicit())
    return false;
  const Builtin *B = builtinFor(*Callee);
  if (Call.isInstantiationDependent())
    return B;
  // Clang objects in the host compile only, and the driver has none.
  if (B && Place.Caller && !Place.RunsOnDevice)
    S.Diag(Name->getLocation(), diag::err_fe_backend_plugin)
        << "'" + B->Name.str() +
               "' is a __device__ builtin, and cannot be called from __host__ "
               "function '" +
               Place.Caller->getNameAsString() + "'";
  else if (B)
    checkBuiltinCall(S, T, *B, Call, Place.Body);
  else if (Callee->getBuiltinID() ==
           clang::Builtin::BI__scoped_atomic_thread_fence)
    keepFenceScope(S.Context, Call);
  return B;
}

bool checkBuiltins(Sema &S, const Target &T, Stmt &Node,
                   const CodePlace &Place) {
  if (auto *Call = dyn_cast<CallExpr>(&Node))
    return checkCall(S, T, *Call, Place);
  if (auto *Name = dyn_cast<DeclRefExpr>(&Node)) {
    const auto *Function = dyn_cast<FunctionDecl>(Name->getDecl());
    if (Function && !Name->isNonOdrUse() && builtinFor(*Function))
      S.Diag(Name->getLocation(), diag::err_fe_backend_plugin)
          << "builtin '" + Function->getName().str() +
                 "' has no address; it must be called directly"
          << Name->getSourceRange();
  } else if (auto *Atomic = dyn_cast<AtomicExpr>(&Node)) {
    keepAtomicScope(S.Context, *Atomic);
  }
  for (const VarDecl *Variable : localVariables(Node))
    checkShortPointers(S, *Variable);
  return false;
}

} // namespace ptxlower
