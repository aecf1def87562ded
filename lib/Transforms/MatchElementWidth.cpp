//===- MatchElementWidth.cpp - Accesses local arrays by element -----------===//

// ptxas keeps a small array in registers despite a variable index, if all its
// accesses have one width. LLVM clears and copies two elements as one integer.
//
//   store i64 0, ptr %array                               ; alloca [2 x float]
// =>
//   store <2 x i32> zeroinitializer, ptr %array

#include "CodeGen/Passes.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace ptxlower {

static bool isArrayOfWords(const Value *Object) {
  const auto *Array = dyn_cast<AllocaInst>(Object);
  Type *Element = Array ? Array->getAllocatedType() : nullptr;
  while (isa_and_present<ArrayType>(Element))
    Element = Element->getArrayElementType();
  return Element && Element->getPrimitiveSizeInBits() == 32;
}

bool matchElementWidth(Function &F, const PassContext &) {
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    const Value *Address = getLoadStorePointerOperand(&I);
    if (!Address || !getLoadStoreType(&I)->isIntegerTy(64) || I.isVolatile() ||
        I.isAtomic() || !isArrayOfWords(getUnderlyingObject(Address)))
      continue;
    IRBuilder<> Builder(&I);
    Type *Pair = FixedVectorType::get(Builder.getInt32Ty(), 2);
    if (auto *Load = dyn_cast<LoadInst>(&I))
      Load->replaceAllUsesWith(Builder.CreateBitCast(
          Builder.CreateAlignedLoad(Pair, Load->getPointerOperand(),
                                    Load->getAlign()),
          Load->getType()));
    else
      Builder.CreateAlignedStore(Builder.CreateBitCast(I.getOperand(0), Pair),
                                 I.getOperand(1), getLoadStoreAlignment(&I));
    I.eraseFromParent();
    Changed = true;
  }
  return Changed;
}

} // namespace ptxlower
