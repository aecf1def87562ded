//===- InferReadOnlyLoads.cpp - Memory that a kernel never writes ---------===//

// ptxas moves a load above a store only if it is ld.global.nc. LLVM uses that
// for a __restrict__ input of the kernel. nvcc also does where the output is
// the __restrict__ one, or where an inlined function has the qualifiers.
//
//   define ptx_kernel void @k(ptr %in, ptr noalias %out) {
//     %x = load i32, ptr %in
//     store i32 %x, ptr %out
// =>
//     %x = load i32, ptr %in, !invariant.load !{}

#include "CodeGen/Passes.h"
#include "CodeGen/StateSpaces.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace ptxlower {

/// The qualifiers of an inlined function hold for one call, so in a loop they
/// say nothing about the next.
static bool hasScopeInCycle(Function &F) {
  for (auto Blocks = scc_begin(&F); !Blocks.isAtEnd(); ++Blocks)
    if (Blocks.hasCycle())
      for (const BasicBlock *Block : *Blocks)
        if (any_of(*Block, IsaPred<NoAliasScopeDeclInst>))
          return true;
  return false;
}

/// Null if \p I may write elsewhere too, or may wait for another thread.
static const Value *writtenPointer(const Instruction &I) {
  if (const auto *Store = dyn_cast<StoreInst>(&I); Store && Store->isSimple())
    return Store->getPointerOperand();
  if (const auto *Fill = dyn_cast<MemIntrinsic>(&I))
    return Fill->getRawDest();
  const auto *Update = dyn_cast<AtomicRMWInst>(&I);
  return Update && Update->use_empty() &&
                 !isStrongerThanMonotonic(Update->getOrdering())
             ? Update->getPointerOperand()
             : nullptr;
}

static bool mayWrite(const Instruction &I) {
  // Programs leave out the clobber of memory.
  if (const auto *Call = dyn_cast<CallBase>(&I); Call && Call->isInlineAsm())
    return I.mayWriteToMemory() || cast<InlineAsm>(Call->getCalledOperand())
                                       ->getAsmString()
                                       .contains('[');
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return I.mayWriteToMemory() && !(Call && Call->isAssumeLikeIntrinsic());
}

bool inferReadOnlyLoads(Function &F, const PassContext &Context) {
  if (!F.hasKernelCallingConv())
    return false;
  // Other threads use other indices, so only whole objects are compared.
  auto Objects = [TrustsScopes = !hasScopeInCycle(F)](const Instruction &I,
                                                      const Value *Pointer) {
    SmallVector<const Value *, 2> Bases;
    getUnderlyingObjects(Pointer, Bases, nullptr, /*MaxLookup=*/0);
    SmallVector<MemoryLocation, 2> Found;
    for (const Value *Base : Bases)
      Found.push_back(MemoryLocation::getBeforeOrAfter(
          Base, TrustsScopes ? I.getAAMetadata() : AAMDNodes()));
    return Found;
  };

  SmallDenseSet<MemoryLocation> Written;
  for (const Instruction &I : make_filter_range(instructions(F), mayWrite)) {
    const Value *Pointer = writtenPointer(I);
    if (!Pointer)
      return false;
    if (!is_contained({Space::Shared, Space::Local}, provenSpace(Pointer)))
      Written.insert_range(Objects(I, Pointer));
  }

  BatchAAResults Aliases(Context.analyses().getResult<AAManager>(F));
  auto IsReadOnly = [&](const MemoryLocation &Read) {
    const auto *Parameter = dyn_cast<Argument>(Read.Ptr);
    return Parameter && !Parameter->hasByValAttr() &&
           all_of(Written, [&](const MemoryLocation &Write) {
             return Write.Ptr != Read.Ptr && Aliases.isNoAlias(Read, Write);
           });
  };
  bool Changed = false;
  for (Instruction &I : instructions(F))
    if (auto *Load = dyn_cast<LoadInst>(&I);
        Load && Load->isSimple() &&
        all_of(Objects(I, Load->getPointerOperand()), IsReadOnly)) {
      Load->setMetadata(LLVMContext::MD_invariant_load,
                        MDNode::get(F.getContext(), {}));
      Changed = true;
    }
  return Changed;
}

} // namespace ptxlower
