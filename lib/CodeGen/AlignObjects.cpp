//===- AlignObjects.cpp - Aligns variables for their widest access --------===//

// Programs cast a float array to float4 without saying that it is aligned, and
// a misaligned access faults.
//
//   %a = alloca [8 x float], align 4
//   %v = load <4 x float>, ptr %a, align 16
// =>
//   %a = alloca [8 x float], align 16

#include "CodeGen/StateSpaces.h"
#include "Pipeline/Passes.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace ptxlower {

using Visited = DenseSet<std::pair<const Value *, uint64_t>>;

/// Follows \p Pointer back to its variables, through the callers too.
static void alignObject(const Value *Pointer, MaybeAlign Needed,
                        const DataLayout &Layout, Visited &Seen) {
  constexpr Align Widest = Align::Constant<32>();
  Align Wanted = std::min(Needed.valueOrOne(), Widest);
  SmallVector<const Value *, 4> Worklist = {Pointer};
  while (!Worklist.empty()) {
    auto *V = const_cast<Value *>(lookThroughSpills(Worklist.pop_back_val()));
    if (!Seen.insert({V, Wanted.value()}).second)
      continue;
    if (auto *Slot = dyn_cast<AllocaInst>(V)) {
      Slot->setAlignment(std::max(Slot->getAlign(), Wanted));
    } else if (auto *Variable = dyn_cast<GlobalVariable>(V)) {
      if (Variable->getPointerAlignment(Layout) < Wanted)
        Variable->setAlignment(Wanted);
    } else if (auto *Parameter = dyn_cast<Argument>(V)) {
      const Function *F = Parameter->getParent();
      for (const User *U : F->users())
        if (const auto *Call = dyn_cast<CallBase>(U);
            Call && Call->getCalledFunction() == F)
          Worklist.push_back(Call->getArgOperand(Parameter->getArgNo()));
    } else if (isa<PHINode, SelectInst>(V)) {
      append_range(Worklist, cast<User>(V)->operand_values());
    } else if (V->getType()->isPointerTy()) {
      Worklist.push_back(getUnderlyingObject(V, /*MaxLookup=*/1));
    }
  }
}

void alignObjects(Module &M, const PassContext &) {
  Visited Seen;
  auto Need = [&](const Value *Pointer, MaybeAlign Alignment) {
    alignObject(Pointer, Alignment, M.getDataLayout(), Seen);
  };
  for (Function &F : M)
    for (Instruction &I : instructions(F)) {
      if (Value *Pointer = getLoadStorePointerOperand(&I))
        Need(Pointer, getLoadStoreAlignment(&I));
      if (auto *Copy = dyn_cast<MemTransferInst>(&I))
        Need(Copy->getRawSource(), Copy->getSourceAlign());
      if (auto *Write = dyn_cast<MemIntrinsic>(&I))
        Need(Write->getRawDest(), Write->getDestAlign());
    }
}

} // namespace ptxlower
