//===- SplitSelectedCopies.cpp - A struct from one of two places ----------===//

// `c ? *p : zero` copies from a selected address. SROA would give each member a
// branch of its own, and so split a vector load. One branch keeps it whole.
//
//   %from = select i1 %c, ptr %p, ptr %zero
//   call void @llvm.memcpy(ptr %v, ptr %from, i64 16, i1 false)
// =>
//   then: call void @llvm.memcpy(ptr %v, ptr %p, i64 16, i1 false)
//   else: call void @llvm.memcpy(ptr %v, ptr %zero, i64 16, i1 false)

#include "CodeGen/Passes.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace ptxlower {

/// Clang emits the selection as branches, with the copy right after they join.
static bool split(MemCpyInst &Copy) {
  auto *From = dyn_cast<PHINode>(Copy.getRawSource());
  if (!From || From->getParent() != Copy.getParent() || Copy.isVolatile() ||
      !isa<AllocaInst>(getUnderlyingObject(Copy.getRawDest())) ||
      !isa<ConstantInt>(Copy.getLength()) ||
      none_of(
          From->incoming_values(),
          [](Value *V) { return isa<AllocaInst>(getUnderlyingObject(V)); }) ||
      any_of(From->blocks(),
             [](BasicBlock *Arm) { return !Arm->getSingleSuccessor(); }))
    return false;
  const auto *To = dyn_cast<Instruction>(Copy.getRawDest());
  if (To->getParent() == Copy.getParent() ||
      &*Copy.getParent()->getFirstNonPHIIt() != &Copy)
    return false;
  for (auto [Arm, Source] : zip(From->blocks(), From->incoming_values())) {
    auto *Own = cast<MemCpyInst>(Copy.clone());
    Own->setSource(Source);
    Own->insertBefore(Arm->getTerminator()->getIterator());
  }
  Copy.eraseFromParent();
  if (From->use_empty())
    From->eraseFromParent();
  return true;
}

bool splitSelectedCopies(Function &F, const PassContext &) {
  bool Changed = false;
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (auto *Copy = dyn_cast<MemCpyInst>(&I))
      Changed |= split(*Copy);
  return Changed;
}

} // namespace ptxlower
