//===- SaturateConversions.cpp - Floats to integers, as cvt does it -------===//

// LLVM takes a float outside the integer's range to give poison. In CUDA it
// saturates at 32 or 64 bits, and a narrower result is the low bits of that.
//
//   %i = fptoui float %x to i8
// =>
//   %w = call i32 @llvm.nvvm.f2ui.rz(float %x)
//   %i = trunc i32 %w to i8

#include "Pipeline/Passes.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsNVPTX.h"

using namespace llvm;

namespace ptxlower {

void saturateConversions(Function &F, const PassContext &) {
  // By whether the source is a double, the result has 64 bits, and is signed.
  static constexpr Intrinsic::ID Conversions[2][2][2] = {
      {{Intrinsic::nvvm_f2ui_rz, Intrinsic::nvvm_f2i_rz},
       {Intrinsic::nvvm_f2ull_rz, Intrinsic::nvvm_f2ll_rz}},
      {{Intrinsic::nvvm_d2ui_rz, Intrinsic::nvvm_d2i_rz},
       {Intrinsic::nvvm_d2ull_rz, Intrinsic::nvvm_d2ll_rz}}};
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (!isa<FPToSIInst, FPToUIInst>(I) || !I.getType()->isIntegerTy())
      continue;
    Type *Real = I.getOperand(0)->getType();
    unsigned Bits = I.getType()->getIntegerBitWidth();
    if (Bits > 64 || !(Real->isFloatTy() || Real->isDoubleTy()))
      continue;
    IRBuilder<> Builder(&I);
    Value *Wide = Builder.CreateIntrinsic(
        Conversions[Real->isDoubleTy()][Bits > 32][isa<FPToSIInst>(I)],
        I.getOperand(0));
    I.replaceAllUsesWith(Builder.CreateTrunc(Wide, I.getType()));
    I.eraseFromParent();
  }
}

} // namespace ptxlower
