//===- PrintedClasses.cpp - A structure among printf's arguments ----------===//

// Clang passes only scalars to the device's printf. A structure with the size
// and alignment of an integer lies in the buffer just as that integer does.

#include "Dialect/Rules.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace ptxlower {

void printClassesAsIntegers(RuleContext &C, Stmt &Node,
                            const CodePlace &Place) {
  const FunctionDecl *Callee = Place.RunsOnDevice ? namedCallee(Node) : nullptr;
  if (!Callee || !Callee->getIdentifier() || Callee->getName() != "printf" ||
      !Callee->isExternC())
    return;
  ASTContext &AST = C.S.Context;
  auto &Call = cast<CallExpr>(Node);
  for (auto [Index, Argument] : llvm::enumerate(Call.arguments())) {
    QualType T = Argument->getType();
    if (!T->isRecordType() || !T.isTriviallyCopyableType(AST) ||
        AST.getTypeSize(T) != AST.getTypeAlign(T))
      continue;
    for (QualType Integer : {AST.IntTy, AST.LongLongTy})
      if (AST.getTypeSize(T) == AST.getTypeSize(Integer))
        Call.setArg(Index,
                    new (AST) BuiltinBitCastExpr(
                        Integer, VK_PRValue, CK_LValueToRValueBitCast,
                        new (AST) MaterializeTemporaryExpr(
                            T, Argument, /*BoundToLvalueReference=*/false),
                        AST.getTrivialTypeSourceInfo(Integer),
                        Argument->getBeginLoc(), Argument->getEndLoc()));
  }
}

} // namespace ptxlower
