//===- VariadicArguments.cpp - A structure that is passed to `...` --------===//

#include "Dialect/Rules.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace ptxlower {

static bool isPrintf(const FunctionDecl *Callee) {
  return Callee && Callee->getIdentifier() && Callee->getName() == "printf" &&
         Callee->isExternC();
}

static bool isPlainStructure(const ASTContext &AST, QualType T) {
  return T->isRecordType() && T.isTriviallyCopyableType(AST);
}

static void reinterpret(ASTContext &AST, CallExpr &Call, unsigned Index,
                        QualType As) {
  Expr *Argument = Call.getArg(Index);
  Call.setArg(Index, new (AST) BuiltinBitCastExpr(
                         As, VK_PRValue, CK_LValueToRValueBitCast,
                         new (AST) MaterializeTemporaryExpr(
                             Argument->getType(), Argument,
                             /*BoundToLvalueReference=*/false),
                         AST.getTrivialTypeSourceInfo(As),
                         Argument->getBeginLoc(), Argument->getEndLoc()));
}

/// Clang passes only scalars to the device's printf. A structure with the size
/// and alignment of an integer lies in the buffer just as that integer does.
void printClassesAsIntegers(RuleContext &C, Stmt &Node,
                            const CodePlace &Place) {
  if (!Place.RunsOnDevice || !isPrintf(namedCallee(Node)))
    return;
  ASTContext &AST = C.S.Context;
  auto &Call = cast<CallExpr>(Node);
  for (auto [Index, Argument] : llvm::enumerate(Call.arguments())) {
    QualType T = Argument->getType();
    if (!isPlainStructure(AST, T) || AST.getTypeSize(T) != AST.getTypeAlign(T))
      continue;
    for (QualType Integer : {AST.IntTy, AST.LongLongTy})
      if (AST.getTypeSize(T) == AST.getTypeSize(Integer))
        reinterpret(AST, Call, Index, Integer);
  }
}

/// Has one member, whose type in the IR has the size and alignment of \p T.
static QualType boxFor(ASTContext &AST, QualType T) {
  TypeInfoChars Layout = AST.getTypeInfoInChars(T);
  QualType Member = AST.getConstantArrayType(
      AST.getVectorType(AST.CharTy, Layout.Align.getQuantity(),
                        VectorKind::Generic),
      llvm::APInt(64, Layout.Width / Layout.Align), nullptr,
      ArraySizeModifier::Normal, 0);
  RecordDecl *Box = AST.buildImplicitRecord("__ptxlower_argument");
  Box->startDefinition();
  FieldDecl *Field =
      FieldDecl::Create(AST, Box, {}, {}, nullptr, Member, nullptr, nullptr,
                        /*Mutable=*/false, ICIS_NoInit);
  Field->setAccess(AS_public);
  Box->addDecl(Field);
  Box->completeDefinition();
  return AST.getCanonicalTagType(Box);
}

/// Clang passes the members one by one, without the structure's own alignment
/// and padding, but va_arg reads the whole.
void keepArgumentsWhole(RuleContext &C, Stmt &Node, const CodePlace &Place) {
  auto *Call = Place.RunsOnDevice ? dyn_cast<CallExpr>(&Node) : nullptr;
  if (!Call || Call->isInstantiationDependent())
    return;
  const FunctionDecl *Named = Call->getDirectCallee();
  QualType Callee = Named ? Named->getType() : Call->getCallee()->getType();
  if (Callee->isPointerType())
    Callee = Callee->getPointeeType();
  const auto *Prototype = Callee->getAs<FunctionProtoType>();
  if (!Prototype || !Prototype->isVariadic() || isPrintf(Named) ||
      (Named && (Named->getBuiltinID() || Named->isConstexpr())))
    return;
  ASTContext &AST = C.S.Context;
  for (unsigned Index =
           Prototype->getNumParams() + isa<CXXOperatorCallExpr>(Call);
       Index < Call->getNumArgs(); ++Index)
    if (QualType T = Call->getArg(Index)->getType();
        isPlainStructure(AST, T) && Call->getArg(Index)->isPRValue() &&
        !T->getAsRecordDecl()->isImplicit())
      reinterpret(AST, *Call, Index, boxFor(AST, T));
}

} // namespace ptxlower
