//===- PinAccumulators.cpp - Keeps readers behind the wait ----------------===//

// To LLVM, an asynchronous multiply has its result at once, so arithmetic on it
// may move above the wait; ptxas then serializes the whole pipeline. After each
// wait, the accumulators therefore pass through an empty statement. That is
// simple while they are still arrays: before the optimizer, and after inlining.
//
//   call void @llvm.nvvm.wgmma.wait_group.sync.aligned(i64 0)
// =>
//   call void @llvm.nvvm.wgmma.wait_group.sync.aligned(i64 0)
//   %d = load float, ptr %accumulators
//   %pinned = call float asm sideeffect "", "=f,0"(float %d)
//   store float %pinned, ptr %accumulators

#include "CodeGen/Builtins/OperandTags.h"
#include "CodeGen/InlinePTX.h"
#include "CodeGen/Passes.h"
#include "CodeGen/StateSpaces.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace ptxlower {

static bool is(const Instruction &I, Timing Wanted) {
  const auto *Call = dyn_cast<CallInst>(&I);
  const Builtin *B = Call ? taggedBuiltin(*Call) : nullptr;
  return B && B->When == Wanted;
}

/// A helper that waits may be inlined too late to be seen.
static bool waits(const Instruction &I) {
  const Function *Callee =
      isa<CallInst>(I) ? cast<CallInst>(I).getCalledFunction() : nullptr;
  return is(I, Timing::Waits) ||
         (Callee && any_of(instructions(Callee), [](const Instruction &Inner) {
            return is(Inner, Timing::Waits);
          }));
}

/// Adds the arrays that receive the results of \p Start, with their register
/// type.
static void addAccumulators(Instruction &Start,
                            MapVector<AllocaInst *, Type *> &Arrays) {
  for (User *Register : Start.users())
    for (User *U : Register->users())
      if (auto *Store = dyn_cast<StoreInst>(U))
        if (const auto *Array =
                dyn_cast<AllocaInst>(getUnderlyingObject(lookThroughSpills(
                    getUnderlyingObject(Store->getPointerOperand())))))
          Arrays.insert({const_cast<AllocaInst *>(Array), Register->getType()});
}

static void pin(AllocaInst &Array, Type *Register, Instruction &Wait) {
  // A thread has no more registers than this.
  constexpr uint64_t MaxBytes = 1024;
  std::optional<TypeSize> Bytes =
      Array.getAllocationSize(Array.getDataLayout());
  if (!Array.isStaticAlloca() || !Bytes || *Bytes > MaxBytes)
    return;
  IRBuilder<> Builder(Wait.getNextNode());
  for (unsigned I = 0; I < *Bytes * 8 / Register->getScalarSizeInBits(); ++I) {
    Value *Element = Builder.CreateConstInBoundsGEP1_32(Register, &Array, I);
    Builder.CreateStore(
        makeOpaque(Builder, Builder.CreateLoad(Register, Element)), Element);
  }
}

bool pinAccumulators(Function &F, const PassContext &) {
  MapVector<AllocaInst *, Type *> Arrays;
  for (Instruction &I : instructions(F))
    if (is(I, Timing::Starts))
      addAccumulators(I, Arrays);
  if (Arrays.empty())
    return false;
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (waits(I))
      for (auto [Array, Register] : Arrays)
        pin(*Array, Register, I);
  return true;
}

} // namespace ptxlower
