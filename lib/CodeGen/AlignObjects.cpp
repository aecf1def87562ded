//===- AlignObjects.cpp - Aligns variables for their widest access --------===//

// Programs cast a float array to float4 without saying that it is aligned, and
// a misaligned access faults.
//
//   %a = alloca [8 x float], align 4
//   %v = load <4 x float>, ptr %a, align 16
// =>
//   %a = alloca [8 x float], align 16

#include "Pipeline/Passes.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace ptxlower {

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

void alignObjects(Function &F, const PassContext &) {
  const DataLayout &Layout = F.getDataLayout();
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (Value *Pointer = getLoadStorePointerOperand(&I)) {
      alignObject(Pointer, getLoadStoreAlignment(&I), Layout);
    } else if (auto *Copy = dyn_cast<MemCpyInst>(&I)) {
      alignObject(Copy->getRawSource(), Copy->getSourceAlign(), Layout);
      alignObject(Copy->getRawDest(), Copy->getDestAlign(), Layout);
    } else if (auto *Other = dyn_cast<MemIntrinsic>(&I)) {
      alignObject(Other->getRawDest(), Other->getDestAlign(), Layout);
    }
  }
}

} // namespace ptxlower
