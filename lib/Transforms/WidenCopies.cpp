//===- WidenCopies.cpp - Keeps copies at their full width -----------------===//

// The backend copies 8 bytes at a time, and through the ordinary cache. It
// splits these vectors by itself where the target needs that.
//
//   call void @llvm.memcpy(ptr align 16 %to, ptr align 16 %from, i64 16, i1 0)
// =>
//   %v = load <4 x i32>, ptr %from, align 16
//   store <4 x i32> %v, ptr %to, align 16

#include "Pipeline/Passes.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace ptxlower {

static bool widen(MemCpyInst &Copy) {
  constexpr uint64_t MinWidth = 16;
  constexpr uint64_t MaxWidth = 32;
  constexpr uint64_t MaxBytes = 256;
  const auto *Length = dyn_cast<ConstantInt>(Copy.getLength());
  if (!Length || Length->isZero() || Length->getZExtValue() > MaxBytes ||
      Copy.isVolatile())
    return false;
  Align Width = commonAlignment(
      std::min({Copy.getSourceAlign().valueOrOne(),
                Copy.getDestAlign().valueOrOne(), Align(MaxWidth)}),
      Length->getZExtValue());
  if (Width < MinWidth)
    return false;

  IRBuilder<> Builder(&Copy);
  Type *Piece = FixedVectorType::get(Builder.getInt32Ty(), Width.value() / 4);
  SmallVector<Value *> Pieces;
  for (unsigned I = 0; I < Length->getZExtValue() / Width.value(); ++I)
    Pieces.push_back(Builder.CreateAlignedLoad(
        Piece,
        Builder.CreateConstInBoundsGEP1_32(Piece, Copy.getRawSource(), I),
        Width));
  for (auto [I, V] : enumerate(Pieces))
    Builder.CreateAlignedStore(
        V, Builder.CreateConstInBoundsGEP1_32(Piece, Copy.getRawDest(), I),
        Width);
  Copy.eraseFromParent();
  return true;
}

bool widenCopies(Function &F, const PassContext &) {
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (auto *Copy = dyn_cast<MemCpyInst>(&I))
      Changed |= widen(*Copy);
  return Changed;
}

} // namespace ptxlower
