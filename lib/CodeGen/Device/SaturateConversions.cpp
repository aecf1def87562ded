//===- SaturateConversions.cpp - Floats to integers, as cvt does it -------===//

// LLVM takes a float outside the integer's range to give poison. In CUDA it
// saturates at 32 or 64 bits, and a narrower result is the low bits of that.
//
//   %i = fptoui float %x to i8
// =>
//   %w = call i32 @llvm.nvvm.f2ui.rz(float %x)
//   %i = trunc i32 %w to i8

#include "CodeGen/Passes.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsNVPTX.h"

using namespace llvm;

namespace ptxlower {

void saturateConversions(Function &F, const PassContext &Context) {
  // By whether the source is a double, the result has 64 bits, and is signed.
  static constexpr Intrinsic::ID Conversions[2][2][2] = {
      {{Intrinsic::nvvm_f2ui_rz, Intrinsic::nvvm_f2i_rz},
       {Intrinsic::nvvm_f2ull_rz, Intrinsic::nvvm_f2ll_rz}},
      {{Intrinsic::nvvm_d2ui_rz, Intrinsic::nvvm_d2i_rz},
       {Intrinsic::nvvm_d2ull_rz, Intrinsic::nvvm_d2ll_rz}}};
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    const auto *Call = dyn_cast<IntrinsicInst>(&I);
    Intrinsic::ID Marked = Call && Context.options().MarksConversions
                               ? Call->getIntrinsicID()
                               : Intrinsic::not_intrinsic;
    bool IsSigned = isa<FPToSIInst>(I) || Marked == Intrinsic::fptosi_sat;
    if (!(IsSigned || isa<FPToUIInst>(I) || Marked == Intrinsic::fptoui_sat) ||
        !I.getType()->isIntegerTy())
      continue;
    Value *X = I.getOperand(0);
    unsigned Bits = I.getType()->getIntegerBitWidth();
    IRBuilder<> Builder(&I);
    if (X->getType()->is16bitFPTy())
      X = Builder.CreateFPExt(X, Builder.getFloatTy());
    bool IsDouble = X->getType()->isDoubleTy();
    if (Bits > 64 || !(IsDouble || X->getType()->isFloatTy()))
      continue;
    Value *Wide =
        Builder.CreateIntrinsic(Conversions[IsDouble][Bits > 32][IsSigned], X);
    I.replaceAllUsesWith(Builder.CreateTrunc(Wide, I.getType()));
    I.eraseFromParent();
  }
}

} // namespace ptxlower
