//===- FuseSigns.cpp - Adds or subtracts in one instruction ---------------===//

// LLVM turns a product with a sign into a selection, which cannot be fused. A
// butterfly uses one sign for many values, and the product is exact.
//
//   %v = select i1 %c, float %minus.x, float %x
//   %sum = fadd float %v, %y
// =>
//   %sign = select i1 %c, float -1.0, float 1.0
//   %sum = call float @llvm.fma(float %sign, float %x, float %y)

#include "CodeGen/Passes.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace ptxlower {

static bool fuse(Instruction &Sum) {
  Value *Condition = nullptr;
  Value *X = nullptr;
  Value *Y = nullptr;
  auto AddsSelection = [&](auto IfTrue, auto IfFalse) {
    return match(
        &Sum, m_c_FAdd(m_OneUse(m_Select(m_Value(Condition), IfTrue, IfFalse)),
                       m_Value(Y)));
  };
  bool NegatesIfTrue = AddsSelection(m_FNeg(m_Value(X)), m_Deferred(X));
  if (!NegatesIfTrue && !AddsSelection(m_Value(X), m_FNeg(m_Deferred(X))))
    return false;
  IRBuilder<> Builder(&Sum);
  Value *Sign = Builder.CreateSelect(
      Condition, ConstantFP::get(X->getType(), NegatesIfTrue ? -1 : 1),
      ConstantFP::get(X->getType(), NegatesIfTrue ? 1 : -1));
  Sum.replaceAllUsesWith(Builder.CreateFMA(Sign, X, Y, &Sum));
  Sum.eraseFromParent();
  return true;
}

bool fuseSigns(Function &F, const PassContext &) {
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (I.getType()->isFloatTy() || I.getType()->isDoubleTy())
      Changed |= fuse(I);
  return Changed;
}

} // namespace ptxlower
