//===- FoldAsGCC.cpp - Undefined results of host code, as GCC has them ----===//

// Where LLVM would make poison, GCC folds a constant to the nearest integer, or
// shifts all its bits out. Anything else gets what the processor computes.
//
//   %i = call i32 @llvm.fptosi.sat(float %x)
// =>
//   %i = select (llvm.is.constant(%x)), llvm.fptosi.sat(%x), freeze (fptosi %x)

#include "CodeGen/Passes.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace ptxlower {

/// Returns \p Folded if \p Operand is a constant, even after inlining.
static Value *choose(IRBuilderBase &Builder, Value *Operand, Value *Folded,
                     Value *Computed) {
  return Builder.CreateSelect(
      isa<Constant>(Operand)
          ? Builder.getTrue()
          : static_cast<Value *>(Builder.CreateIntrinsic(
                Intrinsic::is_constant, Operand->getType(), Operand)),
      Folded, Computed);
}

static Value *convert(IntrinsicInst &Saturated) {
  IRBuilder<> Builder(&Saturated);
  Value *X = Saturated.getArgOperand(0);
  Type *T = Saturated.getType();
  bool IsNarrow = T->getIntegerBitWidth() < 32;
  Value *Plain =
      IsNarrow || Saturated.getIntrinsicID() == Intrinsic::fptosi_sat
          ? Builder.CreateFPToSI(X, IsNarrow ? Builder.getInt32Ty() : T)
          : Builder.CreateFPToUI(X, T);
  return choose(Builder, X, Builder.Insert(Saturated.clone()),
                Builder.CreateTrunc(Builder.CreateFreeze(Plain), T));
}

static Value *shift(BinaryOperator &Shift) {
  IRBuilder<> Builder(&Shift);
  Value *X = Shift.getOperand(0);
  Value *Count = Shift.getOperand(1);
  Value *Last =
      ConstantInt::get(X->getType(), X->getType()->getIntegerBitWidth() - 1);
  Value *IsGood = Builder.CreateICmpULE(Count, Last);
  if (match(IsGood, m_One()))
    return nullptr;
  Value *Computed =
      Builder.CreateBinOp(Shift.getOpcode(), X, Builder.CreateAnd(Count, Last));
  Value *Emptied = Shift.getOpcode() == Instruction::AShr
                       ? Builder.CreateAShr(X, Last)
                       : Constant::getNullValue(X->getType());
  return choose(Builder, Count, Builder.CreateSelect(IsGood, Computed, Emptied),
                Computed);
}

void foldAsGCC(Function &F, const PassContext &Context) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (!I.getType()->isIntegerTy() ||
        !isPowerOf2_32(I.getType()->getIntegerBitWidth()))
      continue;
    Value *Defined = nullptr;
    if (I.isShift())
      Defined = shift(cast<BinaryOperator>(I));
    else if (Context.options().MarksConversions &&
             (match(&I, m_Intrinsic<Intrinsic::fptosi_sat>()) ||
              match(&I, m_Intrinsic<Intrinsic::fptoui_sat>())))
      Defined = convert(cast<IntrinsicInst>(I));
    if (Defined) {
      I.replaceAllUsesWith(Defined);
      I.eraseFromParent();
    }
  }
}

} // namespace ptxlower
