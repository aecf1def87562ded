//===- WrapProducts.cpp - An int product wraps before it is widened -------===//

// Hashes overflow an int on purpose. LLVM may compute such a product in 64 bits
// if it is widened afterwards, and nvcc does not. A product that only leads to
// an address keeps its promise, which loops need to step a pointer.
//
//   %p = mul nsw i32 %x, 73856093        %p = mul i32 %x, 73856093
//   %w = sext i32 %p to i64          =>  %w = sext i32 %p to i64
//   %h = urem i64 %w, %n                 %h = urem i64 %w, %n

#include "CodeGen/Passes.h"
#include "CodeGen/StateSpaces.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace ptxlower {

static bool isProduct(const Instruction *I) {
  return I->getOpcode() == Instruction::Mul ||
         I->getOpcode() == Instruction::Shl;
}

static bool isLinear(const Instruction *I) {
  return isProduct(I) || I->getOpcode() == Instruction::Add ||
         I->getOpcode() == Instruction::Sub;
}

static bool isOnlyAnIndex(Instruction &Widened) {
  SmallSetVector<Instruction *, 8> Derived;
  Derived.insert(&Widened);
  for (size_t I = 0; I < Derived.size(); ++I)
    for (User *U : Derived[I]->users()) {
      auto *By = cast<Instruction>(U);
      // Unoptimized code keeps its variables in memory.
      auto *Slot = isa<StoreInst>(By) ? dyn_cast<AllocaInst>(By->getOperand(1))
                                      : nullptr;
      if (Slot && Slot != Derived[I])
        Derived.insert(Slot);
      else if (Slot || By->isLifetimeStartOrEnd())
        continue;
      else if (isLinear(By) || isa<PHINode, SelectInst, LoadInst>(By))
        Derived.insert(By);
      else if (!isa<GetElementPtrInst>(By))
        return false;
    }
  return true;
}

/// The caller's optimization may remove the widening before a call is inlined.
static SmallVector<Value *, 2> sourcesOf(Instruction &I) {
  auto *Call = dyn_cast<CallInst>(&I);
  if (!Call)
    return SmallVector<Value *, 2>(I.operands());
  SmallVector<Value *, 2> Results;
  if (Function *Callee = Call->getCalledFunction())
    for (BasicBlock &Block : *Callee)
      if (auto *Return = dyn_cast<ReturnInst>(Block.getTerminator()))
        Results.push_back(Return->getReturnValue());
  return Results;
}

void wrapProducts(Function &F, const PassContext &Context) {
  if (!Context.options().IsFromSource)
    return;
  for (Instruction &Widened : instructions(F)) {
    if (!isa<SExtInst, ZExtInst>(Widened) ||
        !Widened.getType()->isIntegerTy(64))
      continue;
    SmallSetVector<Instruction *, 8> Parts;
    Parts.insert(&Widened);
    for (size_t I = 0; I < Parts.size(); ++I)
      for (Value *Source : sourcesOf(*Parts[I]))
        if (auto *Part = dyn_cast<Instruction>(
                const_cast<Value *>(lookThroughSpills(Source)));
            Part && (isLinear(Part) || isa<CallInst>(Part)))
          Parts.insert(Part);
    if (any_of(Parts, isProduct) && !isOnlyAnIndex(Widened))
      for (Instruction *Part : Parts)
        if (isLinear(Part))
          Part->dropPoisonGeneratingFlags();
  }
}

} // namespace ptxlower
