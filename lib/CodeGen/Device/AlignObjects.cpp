//===- AlignObjects.cpp - Aligns variables for their widest access --------===//

// Programs cast a float array to float4 without saying that it is aligned, and
// a misaligned access faults.
//
//   %a = alloca [8 x float], align 4
//   %v = load <4 x float>, ptr %a, align 16
// =>
//   %a = alloca [8 x float], align 16
//
// The caller decides where a parameter lies. So an access that names one
// becomes narrower, and any other gets an aligned copy of it.

#include "CodeGen/Passes.h"
#include "CodeGen/StateSpaces.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace ptxlower {

namespace {
struct Search {
  DenseSet<std::pair<const Value *, uint64_t>> Seen;
  MapVector<Argument *, Align> ParametersToCopy;
};
} // namespace

static Align alignmentOf(const Argument &Parameter) {
  return Parameter.getPointerAlignment(Parameter.getParent()->getDataLayout());
}

/// Follows \p Pointer back to its variables, through the callers too.
static void alignObject(const Value *Pointer, MaybeAlign Needed,
                        const DataLayout &Layout, Search &State) {
  constexpr Align Widest = Align::Constant<32>();
  Align Wanted = std::min(Needed.valueOrOne(), Widest);
  SmallVector<const Value *, 4> Worklist = {Pointer};
  while (!Worklist.empty()) {
    auto *V = const_cast<Value *>(lookThroughSpills(Worklist.pop_back_val()));
    if (!State.Seen.insert({V, Wanted.value()}).second)
      continue;
    if (auto *Slot = dyn_cast<AllocaInst>(V)) {
      Slot->setAlignment(std::max(Slot->getAlign(), Wanted));
    } else if (auto *Variable = dyn_cast<GlobalVariable>(V)) {
      if (Variable->getPointerAlignment(Layout) < Wanted)
        Variable->setAlignment(Wanted);
    } else if (auto *Parameter = dyn_cast<Argument>(V);
               Parameter && Parameter->hasByValAttr()) {
      if (alignmentOf(*Parameter) < Wanted) {
        Align &OfCopy = State.ParametersToCopy[Parameter];
        OfCopy = std::max(OfCopy, Wanted);
      }
    } else if (Parameter) {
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

static void copyParameter(Argument &Parameter, Align Wanted) {
  Function &F = *Parameter.getParent();
  IRBuilder<> Builder(&F.front().front());
  Type *T = Parameter.getParamByValType();
  AllocaInst *Copy = Builder.CreateAlloca(T);
  Copy->setAlignment(Wanted);
  Parameter.replaceAllUsesWith(Copy);
  Builder.CreateMemCpy(Copy, Wanted, &Parameter, alignmentOf(Parameter),
                       F.getDataLayout().getTypeAllocSize(T));
}

void alignObjects(Module &M, const PassContext &) {
  Search State;
  // Returns the alignment that the access may have.
  auto Need = [&](const Value *Pointer, MaybeAlign Alignment) {
    if (const auto *Parameter =
            dyn_cast<Argument>(getUnderlyingObject(Pointer));
        Parameter && Parameter->hasByValAttr())
      return std::min(Alignment.valueOrOne(), alignmentOf(*Parameter));
    alignObject(Pointer, Alignment, M.getDataLayout(), State);
    return Alignment.valueOrOne();
  };
  for (Function &F : M)
    for (Instruction &I : instructions(F)) {
      if (Value *Pointer = getLoadStorePointerOperand(&I))
        setLoadStoreAlignment(&I, Need(Pointer, getLoadStoreAlignment(&I)));
      if (auto *Copy = dyn_cast<MemTransferInst>(&I))
        Copy->setSourceAlignment(
            Need(Copy->getRawSource(), Copy->getSourceAlign()));
      if (auto *Write = dyn_cast<MemIntrinsic>(&I))
        Write->setDestAlignment(
            Need(Write->getRawDest(), Write->getDestAlign()));
    }
  for (auto [Parameter, Wanted] : State.ParametersToCopy)
    copyParameter(*Parameter, Wanted);
}

} // namespace ptxlower
