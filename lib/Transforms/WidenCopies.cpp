//===- WidenCopies.cpp - Copies and clears at full width ------------------===//

// The backend moves at most 8 bytes at a time, and from 128 bytes on, one byte
// at a time. It splits these vectors by itself where the target needs that.
//
//   call void @llvm.memcpy(ptr align 16 %to, ptr align 16 %from, i64 16, i1 0)
// =>
//   %v = load <4 x i32>, ptr %from, align 16
//   store <4 x i32> %v, ptr %to, align 16

#include "CodeGen/Passes.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace ptxlower {

/// Moves \p Count pieces, from the piece with the index \p First on.
static void movePieces(IRBuilderBase &Builder, MemIntrinsic &Whole, Align Width,
                       Value *First, unsigned Count) {
  constexpr unsigned WordBytes = 4;
  Type *Word =
      Builder.getIntNTy(8 * std::min<unsigned>(Width.value(), WordBytes));
  Type *Piece = Width > WordBytes
                    ? FixedVectorType::get(Word, Width.value() / WordBytes)
                    : Word;
  auto At = [&](Value *Base, unsigned I) {
    return Builder.CreateConstInBoundsGEP1_32(
        Piece, Builder.CreateInBoundsGEP(Piece, Base, First), I);
  };
  SmallVector<Value *> Pieces;
  if (auto *Fill = dyn_cast<MemSetInst>(&Whole))
    Pieces.assign(
        Count,
        ConstantInt::get(
            Piece,
            APInt::getSplat(Word->getIntegerBitWidth(),
                            cast<ConstantInt>(Fill->getValue())->getValue())));
  else
    for (unsigned I = 0; I < Count; ++I)
      Pieces.push_back(Builder.CreateAlignedLoad(
          Piece, At(cast<MemCpyInst>(Whole).getRawSource(), I), Width));
  for (auto [I, V] : enumerate(Pieces))
    Builder.CreateAlignedStore(V, At(Whole.getRawDest(), I), Width);
}

static bool widen(MemIntrinsic &Whole) {
  constexpr uint64_t MaxWidth = 32;
  constexpr uint64_t BackendWidth = 8;
  constexpr uint64_t BackendBytes = 128;
  constexpr uint64_t MaxStraightPieces = 64;
  constexpr uint64_t PiecesAtOnce = 16;
  const auto *Length = dyn_cast<ConstantInt>(Whole.getLength());
  const auto *Copy = dyn_cast<MemCpyInst>(&Whole);
  if (!Length || Length->isZero() || Whole.isVolatile() ||
      !(Copy ||
        (isa<MemSetInst>(Whole) && isa<ConstantInt>(Whole.getOperand(1)))))
    return false;
  uint64_t Bytes = Length->getZExtValue();
  Align Width = commonAlignment(
      std::min({Copy ? Copy->getSourceAlign().valueOrOne() : Align(MaxWidth),
                Whole.getDestAlign().valueOrOne(), Align(MaxWidth)}),
      Bytes);
  if (Width == 1 || (Width <= BackendWidth && Bytes < BackendBytes))
    return false;

  IRBuilder<> Builder(&Whole);
  uint64_t Count = Bytes / Width.value();
  uint64_t Done = 0;
  if (Count > MaxStraightPieces) {
    auto [Body, Turn] = SplitBlockAndInsertSimpleForLoop(
        Builder.getInt64(Count / PiecesAtOnce), Whole.getIterator());
    Builder.SetInsertPoint(Body);
    movePieces(Builder, Whole, Width,
               Builder.CreateNUWMul(Turn, Builder.getInt64(PiecesAtOnce)),
               PiecesAtOnce);
    Builder.SetInsertPoint(&Whole);
    Done = alignDown(Count, PiecesAtOnce);
  }
  for (; Done < Count; Done += PiecesAtOnce)
    movePieces(Builder, Whole, Width, Builder.getInt64(Done),
               std::min(Count - Done, PiecesAtOnce));
  Whole.eraseFromParent();
  return true;
}

bool widenCopies(Function &F, const PassContext &) {
  SmallVector<MemIntrinsic *> Wholes;
  for (Instruction &I : instructions(F))
    if (auto *Whole = dyn_cast<MemIntrinsic>(&I))
      Wholes.push_back(Whole);
  bool Changed = false;
  for (MemIntrinsic *Whole : Wholes)
    Changed |= widen(*Whole);
  return Changed;
}

} // namespace ptxlower
