//===- WideAccesses.cpp - Keeps copies at their full width ----------------===//

#include "CodeGen/Steps.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace ptxlower {

/// The backend copies 8 bytes at a time, and through the ordinary cache. It
/// splits these vectors by itself where the target needs that.
static void expandCopy(MemCpyInst &Copy) {
  constexpr uint64_t MinWidth = 16;
  constexpr uint64_t MaxWidth = 32;
  constexpr uint64_t MaxBytes = 256;
  const auto *Length = dyn_cast<ConstantInt>(Copy.getLength());
  if (!Length || Length->isZero() || Length->getZExtValue() > MaxBytes ||
      Copy.isVolatile())
    return;
  Align Width = commonAlignment(
      std::min({Copy.getSourceAlign().valueOrOne(),
                Copy.getDestAlign().valueOrOne(), Align(MaxWidth)}),
      Length->getZExtValue());
  if (Width < MinWidth)
    return;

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
}

/// Programs cast a float array to float4 without saying that it is aligned.
static void alignObject(Value *Pointer, MaybeAlign Needed,
                        const DataLayout &Layout) {
  constexpr Align Widest = Align::Constant<32>();
  Value *Object = getUnderlyingObject(Pointer, /*MaxLookup=*/0);
  Align Wanted = std::min(Needed.valueOrOne(), Widest);
  if (Object->getPointerAlignment(Layout) >= Wanted)
    return;
  if (auto *Slot = dyn_cast<AllocaInst>(Object))
    Slot->setAlignment(Wanted);
  else if (auto *Variable = dyn_cast<GlobalVariable>(Object))
    Variable->setAlignment(Wanted);
}

void widenAccesses(Function &F) {
  const DataLayout &Layout = F.getDataLayout();
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (Value *Pointer = getLoadStorePointerOperand(&I)) {
      alignObject(Pointer, getLoadStoreAlignment(&I), Layout);
    } else if (auto *Copy = dyn_cast<MemCpyInst>(&I)) {
      alignObject(Copy->getRawSource(), Copy->getSourceAlign(), Layout);
      alignObject(Copy->getRawDest(), Copy->getDestAlign(), Layout);
      expandCopy(*Copy);
    } else if (auto *Other = dyn_cast<MemIntrinsic>(&I)) {
      alignObject(Other->getRawDest(), Other->getDestAlign(), Layout);
    }
  }
}

} // namespace ptxlower
