//===- AtomicScopes.cpp - Carries atomic scopes past clang's CodeGen ------===//

#include "Basic/Markers.h"
#include "Sema/Checks.h"
#include "Sema/Synthesis.h"

using namespace clang;

namespace ptxlower {

/// A callee whose symbol is \p Name.
static Expr *marker(ASTContext &AST, const std::string &Name, QualType Result,
                    QualType First, SourceLocation Location) {
  FunctionDecl *Function = synthesizeFunction(AST, AST.getTranslationUnitDecl(),
                                              Name, Result, {First, AST.IntTy});
  Function->addAttr(AsmLabelAttr::CreateImplicit(AST, Name));
  Expr *Reference = DeclRefExpr::Create(AST, {}, {}, Function, false, Location,
                                        Function->getType(), VK_LValue);
  return ImplicitCastExpr::Create(AST, AST.getPointerType(Function->getType()),
                                  CK_FunctionToPointerDecay, Reference, nullptr,
                                  VK_PRValue, {});
}

void keepAtomicScope(ASTContext &AST, AtomicExpr &Atomic) {
  if (Atomic.isInstantiationDependent() ||
      !Atomic.getOpAsString().starts_with("__scoped_atomic"))
    return;
  Expr *&Address = Atomic.getSubExprs()[0];
  Expr *&Scope = Atomic.getSubExprs()[Atomic.getNumSubExprs() - 1];
  if (!Scope->getType()->isIntegralOrEnumerationType())
    return;
  SourceLocation Location = Atomic.getBuiltinLoc();

  // System scope needs no marker, and is what a marked atomic is left with.
  constexpr auto System = static_cast<int64_t>(AtomicScopeGenericModel::System);
  Expr *Given = Scope;
  if (Expr::EvalResult Result; Scope->EvaluateAsInt(Result, AST)) {
    int64_t Value = Result.Val.getInt().getExtValue();
    Given = Scope = synthesizeInt(AST, Value, Location);
    if (Value == System)
      return;
  } else {
    // Sema has converted this operand to nothing, not even to a value.
    auto Convert = [&](QualType To, CastKind Kind) {
      Given = ImplicitCastExpr::Create(AST, To, Kind, Given, nullptr,
                                       VK_PRValue, {});
    };
    if (Given->isGLValue())
      Convert(Given->getType().getUnqualifiedType(), CK_LValueToRValue);
    Convert(AST.IntTy, CK_IntegralCast);
  }
  QualType Pointer = Address->getType();
  unsigned AddressSpace =
      AST.getTargetAddressSpace(Pointer->getPointeeType().getAddressSpace());
  Expr *Callee = marker(AST, (ScopedAddressMarker + Twine(AddressSpace)).str(),
                        Pointer, Pointer, Location);
  Address = CallExpr::Create(AST, Callee, {Address, Given}, Pointer, VK_PRValue,
                             Location, {});
  Scope = synthesizeInt(AST, System, Location);
}

void keepFenceScope(ASTContext &AST, CallExpr &Call) {
  Call.setCallee(marker(AST, ScopedFenceMarker.str(), AST.VoidTy, AST.IntTy,
                        Call.getBeginLoc()));
  for (unsigned Index = 0; Index < Call.getNumArgs(); ++Index)
    if (Expr::EvalResult Result; Call.getArg(Index)->EvaluateAsInt(Result, AST))
      Call.setArg(Index, synthesizeInt(AST, Result.Val.getInt().getExtValue(),
                                       Call.getBeginLoc()));
}

} // namespace ptxlower
