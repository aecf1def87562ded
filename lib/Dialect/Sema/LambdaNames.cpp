//===- LambdaNames.cpp - Numbers that both sides agree on -----------------===//

#include "Dialect/Rules.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace ptxlower {

/// A lambda's number is part of a kernel's name, so both sides must agree on
/// it. As in nvcc, only those that are marked __device__ count: the others may
/// stand under a test of __CUDA_ARCH__.
void numberDeviceLambdas(RuleContext &C, Stmt &Node, const CodePlace &Place) {
  constexpr unsigned BeyondClangs = 10000;
  const auto *Lambda = dyn_cast<LambdaExpr>(&Node);
  if (!Lambda)
    return;
  const auto *Space = Lambda->getCallOperator()->getAttr<CUDADeviceAttr>();
  CXXRecordDecl *Closure = Lambda->getLambdaClass();
  CXXRecordDecl::LambdaNumbering Numbering = Closure->getLambdaNumbering();
  if (!Space || Space->isImplicit() || !Numbering.ManglingNumber ||
      Numbering.ManglingNumber > BeyondClangs ||
      Closure->getDeclContext() != Place.Caller)
    return;
  Numbering.ManglingNumber = BeyondClangs + ++C.DeviceLambdas[Place.Caller];
  Closure->setLambdaNumbering(Numbering);
}

} // namespace ptxlower
