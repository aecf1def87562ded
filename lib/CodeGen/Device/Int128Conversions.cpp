//===- Int128Conversions.cpp - Between __int128 and floating point --------===//

// The backend calls a library for these, and NVPTX has none.
//
//   %y = uitofp i128 %x to double
// =>
//   %top = uitofp i64 %top64bits to double
//   %y = fmul double %top, %scale

#include "CodeGen/Passes.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace ptxlower {

/// Converts the top 64 bits, and scales. A last bit that stands for all the
/// dropped ones makes the one rounding come out right.
static Value *fromUnsigned(IRBuilderBase &B, Value *X, Type *Real) {
  Value *High = B.CreateTrunc(B.CreateLShr(X, 64), B.getInt64Ty());
  Value *Dropped =
      B.CreateSub(B.getInt64(64),
                  B.CreateBinaryIntrinsic(Intrinsic::ctlz, High, B.getFalse()));
  Value *Shift = B.CreateZExt(Dropped, X->getType());
  Value *Top = B.CreateLShr(X, Shift);
  Value *Inexact =
      B.CreateZExt(B.CreateICmpNE(B.CreateShl(Top, Shift), X), B.getInt64Ty());
  Value *Rounded =
      B.CreateUIToFP(B.CreateOr(B.CreateTrunc(Top, B.getInt64Ty()), Inexact),
                     Real->isFloatTy() ? Real : B.getDoubleTy());
  // The bits of the double 2^Dropped.
  Value *Scale = B.CreateBitCast(
      B.CreateShl(B.CreateAdd(Dropped, B.getInt64(1023)), 52), B.getDoubleTy());
  return B.CreateFPCast(
      B.CreateFMul(Rounded, B.CreateFPCast(Scale, Rounded->getType())), Real);
}

/// Both halves are exact, since a double has fewer than 64 digits.
static Value *toUnsigned(IRBuilderBase &B, Value *X) {
  Value *High = B.CreateFPToUI(
      B.CreateFMul(X, ConstantFP::get(X->getType(), 0x1p-64)), B.getInt64Ty());
  Value *Rest =
      B.CreateFSub(X, B.CreateFMul(B.CreateUIToFP(High, X->getType()),
                                   ConstantFP::get(X->getType(), 0x1p64)));
  Value *Low = B.CreateFPToUI(Rest, B.getInt64Ty());
  return B.CreateOr(B.CreateShl(B.CreateZExt(High, B.getInt128Ty()), 64),
                    B.CreateZExt(Low, B.getInt128Ty()));
}

static bool isConversion(const Instruction &I, Intrinsic::ID Saturating) {
  return isa<IntrinsicInst>(I) &&
         cast<IntrinsicInst>(I).getIntrinsicID() == Saturating;
}

static Value *expand(Instruction &Cast) {
  IRBuilder<> B(&Cast);
  Value *X = Cast.getOperand(0);
  if (isa<UIToFPInst>(Cast))
    return fromUnsigned(B, X, Cast.getType());
  if (isa<SIToFPInst>(Cast)) {
    Value *Magnitude = fromUnsigned(
        B, B.CreateBinaryIntrinsic(Intrinsic::abs, X, B.getFalse()),
        Cast.getType());
    return B.CreateSelect(B.CreateIsNeg(X), B.CreateFNeg(Magnitude), Magnitude);
  }
  X = B.CreateFPExt(X, B.getDoubleTy());
  Value *Magnitude = toUnsigned(B, B.CreateUnaryIntrinsic(Intrinsic::fabs, X));
  return B.CreateSelect(B.CreateFCmpOLT(X, ConstantFP::getZero(X->getType())),
                        B.CreateNeg(Magnitude), Magnitude);
}

void expandInt128Conversions(Function &F, const PassContext &) {
  auto Between = [](const Type *Integer, const Type *Real) {
    return Integer->isIntegerTy(128) && Real->getPrimitiveSizeInBits() <= 64;
  };
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if ((isa<SIToFPInst, UIToFPInst>(I) &&
         Between(I.getOperand(0)->getType(), I.getType())) ||
        ((isa<FPToSIInst, FPToUIInst>(I) ||
          isConversion(I, Intrinsic::fptosi_sat) ||
          isConversion(I, Intrinsic::fptoui_sat)) &&
         Between(I.getType(), I.getOperand(0)->getType()))) {
      I.replaceAllUsesWith(expand(I));
      I.eraseFromParent();
    }
}

} // namespace ptxlower
