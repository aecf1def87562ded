//===- WeakenRestrict.cpp - __restrict__ where threads synchronize --------===//

// To LLVM, noalias says that nothing else touches the memory during the call,
// not even a barrier. In CUDA, other threads do, and they or the host see it
// after this thread has stopped.
//
//   define void @f(ptr noalias %p) { … call void @llvm.nvvm.barrier… }
// =>
//   define void @f(ptr %p) { … }
//
// A kernel keeps it on what it only reads, which is what ld.global.nc needs.
// The pass runs before any inlining, and again once SROA has made writes plain.

#include "CodeGen/AssemblyText.h"
#include "CodeGen/Passes.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace ptxlower {

/// LLVM drops a store through a noalias pointer if a later one always follows
/// before the function returns. A thread that stops never gets there.
static bool mayStopThread(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  if (!Call)
    return false;
  return Call->doesNotReturn() ||
         any_of(AssemblyText(I).Statements,
                std::mem_fn(&PTXStatement::endsThread));
}

static bool synchronizes(const Instruction &I) {
  if (const auto *Load = dyn_cast<LoadInst>(&I))
    return isStrongerThanMonotonic(Load->getOrdering());
  if (const auto *Store = dyn_cast<StoreInst>(&I))
    return isStrongerThanMonotonic(Store->getOrdering());
  if (const auto *Update = dyn_cast<AtomicRMWInst>(&I))
    return isStrongerThanMonotonic(Update->getOrdering());
  if (const auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&I))
    return isStrongerThanMonotonic(Exchange->getMergedOrdering());
  const auto *Call = dyn_cast<CallBase>(&I);
  if (!Call)
    return isa<FenceInst>(I);
  if (const auto *Asm = dyn_cast<InlineAsm>(Call->getCalledOperand()))
    return Asm->getConstraintString().contains("~{memory}") ||
           Asm->getAsmString().contains("bar");
  if (isa<IntrinsicInst>(Call))
    return isModSet(Call->getMemoryEffects().getModRef(IRMemLocation::Other));
  // A function that is not here may do anything.
  const Function *Callee = Call->getCalledFunction();
  return !Callee || (Callee->isDeclaration() && Callee->getName() != "vprintf");
}

static bool isWrittenThrough(const Argument &Parameter) {
  SmallSetVector<const Value *, 16> Pointers;
  Pointers.insert(&Parameter);
  for (size_t I = 0; I < Pointers.size(); ++I)
    for (const Use &U : Pointers[I]->uses()) {
      const auto *User = cast<Instruction>(U.getUser());
      const auto *Call = dyn_cast<CallBase>(User);
      const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
      if (Callee && U.getOperandNo() < Callee->arg_size()) {
        if (!Callee->isDeclaration())
          Pointers.insert(Callee->getArg(U.getOperandNo()));
        else if (!Call->onlyReadsMemory(U.getOperandNo()) &&
                 !Call->onlyReadsMemory())
          return true;
      } else if (const auto *Store = dyn_cast<StoreInst>(User)) {
        if (Store->getPointerOperand() == U)
          return true;
      } else if (isa<AtomicRMWInst, AtomicCmpXchgInst>(User)) {
        return true;
      }
      if (!isa<LoadInst>(User) && User->getType()->isPointerTy())
        Pointers.insert(User);
    }
  return false;
}

void weakenRestrict(Module &M, const PassContext &) {
  SetVector<Function *> Synchronizing;
  for (Function &F : M)
    if (any_of(instructions(F), synchronizes) ||
        any_of(instructions(F), mayStopThread))
      Synchronizing.insert(&F);
  for (size_t I = 0; I < Synchronizing.size(); ++I) {
    Function &F = *Synchronizing[I];
    for (User *U : F.users())
      if (auto *Call = dyn_cast<CallBase>(U))
        Synchronizing.insert(Call->getFunction());
    bool IsKernel = F.hasKernelCallingConv();
    for (Argument &Parameter : F.args())
      if (Parameter.hasNoAliasAttr() && !Parameter.hasStructRetAttr() &&
          (!IsKernel || isWrittenThrough(Parameter)))
        Parameter.removeAttr(Attribute::NoAlias);
  }
}

} // namespace ptxlower
