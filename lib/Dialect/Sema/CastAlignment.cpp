//===- CastAlignment.cpp - An access has the alignment of its type --------===//

// For `*(int4 *)array`, clang keeps the alignment of the array's declaration
// and splits the access. nvcc trusts the type, as C++ allows. Clang does so too
// once it cannot see the declaration, and a unary plus is enough to hide that.

#include "Dialect/Rules.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"

using namespace clang;

namespace ptxlower {

static bool isStricter(const ASTContext &AST, QualType To, QualType From) {
  auto Alignment = [&](QualType T) {
    return T->isObjectType() && !T->isIncompleteType() && !T->containsErrors()
               ? AST.getTypeAlign(T)
               : 8;
  };
  return !To->isDependentType() && !From->isDependentType() &&
         Alignment(To) > Alignment(From);
}

static Expr *unary(const ASTContext &AST, UnaryOperatorKind Kind, Expr *Operand,
                   QualType Type) {
  return UnaryOperator::Create(
      AST, Operand, Kind, Type, Kind == UO_Deref ? VK_LValue : VK_PRValue,
      OK_Ordinary, Operand->getBeginLoc(), /*CanOverflow=*/false, {});
}

static void trustPointerCast(ASTContext &AST, Expr &Dereferenced) {
  Expr *Pointer = Dereferenced.IgnoreParens();
  auto *Cast = dyn_cast<ExplicitCastExpr>(Pointer);
  if (auto *Sum = dyn_cast<BinaryOperator>(Pointer); Sum && Sum->isAdditiveOp())
    return trustPointerCast(AST, Sum->getLHS()->getType()->isPointerType()
                                     ? *Sum->getLHS()
                                     : *Sum->getRHS());
  if (!Cast || Cast->getCastKind() != CK_BitCast ||
      !Cast->getType()->isPointerType())
    return;
  Expr *Source = Cast->getSubExpr();
  const auto *Unary = dyn_cast<UnaryOperator>(Source);
  if ((!Unary || Unary->getOpcode() != UO_Plus) &&
      Source->getType()->isPointerType() &&
      isStricter(AST, Cast->getType()->getPointeeType(),
                 Source->getType()->getPointeeType()))
    Cast->setSubExpr(unary(AST, UO_Plus, Source, Source->getType()));
}

static void trustReferenceCast(ASTContext &AST, ExplicitCastExpr &Cast) {
  Expr *Source = Cast.getSubExpr();
  if (Cast.getCastKind() != CK_LValueBitCast ||
      Source->getObjectKind() != OK_Ordinary ||
      !isStricter(AST, Cast.getType(), Source->getType()))
    return;
  // (T &)x becomes *(T *)+&x.
  QualType SourcePointer = AST.getPointerType(Source->getType());
  QualType Pointer = AST.getPointerType(Cast.getType());
  Expr *Address =
      unary(AST, UO_Plus, unary(AST, UO_AddrOf, Source, SourcePointer),
            SourcePointer);
  Expr *Converted =
      CStyleCastExpr::Create(AST, Pointer, VK_PRValue, CK_BitCast, Address,
                             nullptr, {}, AST.getTrivialTypeSourceInfo(Pointer),
                             Cast.getBeginLoc(), Cast.getBeginLoc());
  Cast.setSubExpr(unary(AST, UO_Deref, Converted, Cast.getType()));
  Cast.setCastKind(CK_NoOp);
}

/// __builtin_memcpy and its kin take any address, whatever its type was.
static void distrustArguments(ASTContext &AST, CallExpr &Call) {
  StringRef Name = Call.getDirectCallee()->getName();
  Name.consume_front("__builtin_");
  if (!Name.ltrim('_').starts_with("mem") && Name != "bzero" && Name != "bcopy")
    return;
  for (auto [Index, Argument] : llvm::enumerate(Call.arguments()))
    if (Argument->getType()->isVoidPointerType() &&
        !isa<UnaryOperator>(Argument))
      Call.setArg(Index, unary(AST, UO_Plus, Argument, Argument->getType()));
}

static Expr *dereferencedPointer(Stmt &Node) {
  if (auto *Unary = dyn_cast<UnaryOperator>(&Node))
    return Unary->getOpcode() == UO_Deref ? Unary->getSubExpr() : nullptr;
  if (auto *Member = dyn_cast<MemberExpr>(&Node))
    return Member->isArrow() ? Member->getBase() : nullptr;
  auto *Subscript = dyn_cast<ArraySubscriptExpr>(&Node);
  return Subscript ? Subscript->getBase() : nullptr;
}

void trustCasts(RuleContext &C, Stmt &Node, const CodePlace &Place) {
  ASTContext &AST = C.S.Context;
  if (!AST.getLangOpts().CUDAIsDevice)
    return;
  if (Expr *Pointer = dereferencedPointer(Node))
    trustPointerCast(AST, *Pointer);
  else if (auto *Cast = dyn_cast<ExplicitCastExpr>(&Node))
    trustReferenceCast(AST, *Cast);
  else if (const FunctionDecl *Callee = namedCallee(Node);
           Callee && Place.RunsOnDevice && Callee->getBuiltinID() &&
           Callee->getIdentifier())
    distrustArguments(AST, cast<CallExpr>(Node));
}

} // namespace ptxlower
