//===- UndefinedConstants.cpp - Constants that clang would fold wrongly ---===//

// Clang folds these before any pass sees them, to poison or to another value
// than nvcc's. Each is replaced by an expression whose value is defined.

#include "Dialect/Rules.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"

using namespace clang;

namespace ptxlower {

static void defineShift(ASTContext &AST, BinaryOperator &Shift) {
  QualType T = Shift.getType();
  Expr::EvalResult Count;
  if (!Shift.isShiftOp() || Shift.isValueDependent() || !T->isIntegerType() ||
      !Shift.getRHS()->EvaluateAsInt(Count, AST) ||
      Count.Val.getInt().ult(AST.getIntWidth(T)))
    return;
  // x << 32 becomes x << 31 << 1.
  SourceLocation Place = Shift.getOperatorLoc();
  auto Number = [&](unsigned Value) {
    return IntegerLiteral::Create(AST, llvm::APInt(32, Value), AST.IntTy,
                                  Place);
  };
  Shift.setLHS(BinaryOperator::Create(
      AST, Shift.getLHS(), Number(AST.getIntWidth(T) - 1), Shift.getOpcode(), T,
      VK_PRValue, OK_Ordinary, Place, {}));
  Shift.setRHS(Number(1));
}

static void defineNarrowConversion(ASTContext &AST, CastExpr &Cast) {
  QualType T = Cast.getType();
  if (Cast.getCastKind() != CK_FloatingToIntegral || !T->isIntegerType() ||
      AST.getIntWidth(T) >= AST.getIntWidth(AST.IntTy))
    return;
  // (char)x becomes (char)(int)x.
  Cast.setSubExpr(ImplicitCastExpr::Create(
      AST, T->isSignedIntegerType() ? AST.IntTy : AST.UnsignedIntTy,
      CK_FloatingToIntegral, Cast.getSubExpr(), nullptr, VK_PRValue, {}));
  Cast.setCastKind(CK_IntegralCast);
}

/// Has clang evaluate an initializer again, after the changes above.
static void forgetFoldedValue(VarDecl &Variable) {
  if (EvaluatedStmt *Folded = Variable.getEvaluatedStmt();
      Folded && Folded->WasEvaluated && !Folded->HasConstantInitialization)
    Folded->WasEvaluated = false;
}

void defineConstants(RuleContext &C, Stmt &Node, const CodePlace &) {
  if (auto *Binary = dyn_cast<BinaryOperator>(&Node))
    defineShift(C.S.Context, *Binary);
  if (auto *Cast = dyn_cast<CastExpr>(&Node);
      Cast && C.S.getLangOpts().CUDAIsDevice)
    defineNarrowConversion(C.S.Context, *Cast);
  for (VarDecl *Variable : localVariables(Node))
    forgetFoldedValue(*Variable);
}

void defineConstants(DeclaratorDecl &D) {
  if (auto *Variable = dyn_cast<VarDecl>(&D);
      Variable && !Variable->isFromASTFile())
    forgetFoldedValue(*Variable);
}

} // namespace ptxlower
