//===- ExplainKernels.cpp - Says what slows a kernel down -----------------===//

// Under --kernel-remarks, and without a change to the code:
//
//   %a = alloca [8 x float]
//   %p = getelementptr float, ptr %a, i64 %i
// =>
//   remark: a local variable of 32 bytes stays in memory, because this index…

#include "CodeGen/Passes.h"
#include "CodeGen/StateSpaces.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace ptxlower {

static constexpr const char *Wanted = "ptxlower.unroll.wanted";

/// The unroller drops a pragma also where it follows only part of it.
void noteWantedUnrolling(Function &F, const PassContext &Context) {
  if (!Context.options().ExplainsKernels)
    return;
  for (Loop *L :
       Context.analyses().getResult<LoopAnalysis>(F).getLoopsInPreorder())
    if (getBooleanLoopAttribute(L, "llvm.loop.unroll.enable") ||
        getBooleanLoopAttribute(L, "llvm.loop.unroll.full"))
      addStringMetadataToLoop(L, Wanted, 1);
}

/// Why \p U keeps a variable out of registers; empty if it does not.
static StringRef obstacle(const Use &U) {
  const auto &I = *cast<Instruction>(U.getUser());
  if (const auto *Address = dyn_cast<GetElementPtrInst>(&I))
    return Address->hasAllConstantIndices() ? "" : "this index is no constant";
  if (I.isVolatile())
    return "this access is volatile";
  if (isa<PHINode, SelectInst>(I))
    return "its address is chosen here at run time";
  if (isa<LoadInst, AddrSpaceCastInst>(I) || I.isLifetimeStartOrEnd() ||
      (isa<StoreInst>(I) && U.getOperandNo() == 1))
    return "";
  if (const auto *Copy = dyn_cast<MemIntrinsic>(&I))
    return isa<Constant>(Copy->getLength()) ? "" : "this length is no constant";
  return isa<CallBase>(I) ? "this call takes its address"
                          : "its address is kept here";
}

static void explainLocal(AllocaInst &Slot, const PassContext &Context) {
  std::optional<TypeSize> Bytes = Slot.getAllocationSize(Slot.getDataLayout());
  SmallSetVector<Instruction *, 8> Addresses;
  Addresses.insert(&Slot);
  for (size_t Next = 0; Bytes && Next < Addresses.size(); ++Next)
    for (Use &U : Addresses[Next]->uses()) {
      auto &I = *cast<Instruction>(U.getUser());
      // That is how printf takes its arguments, with any compiler.
      if (auto *Call = dyn_cast<CallBase>(&I);
          Call && Call->getCalledOperand()->getName() == "vprintf")
        return;
      if (StringRef Why = obstacle(U); !Why.empty())
        return Context.remark(I, I.getDebugLoc(),
                              "a local variable of " + Twine(uint64_t(*Bytes)) +
                                  " bytes stays in memory, because " + Why);
      if (isa<GetElementPtrInst, AddrSpaceCastInst>(I))
        Addresses.insert(&I);
    }
}

static const Value *accessedBy(const Instruction &I) {
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I))
    return I.getOperand(0);
  return getLoadStorePointerOperand(&I);
}

static bool isGeneric(const Value *Pointer) {
  // A parameter that is passed by value has a space of its own.
  const auto *Parameter = dyn_cast<Argument>(getUnderlyingObject(Pointer));
  return provenSpace(Pointer) == Space::Generic &&
         !(Parameter && Parameter->hasByValAttr());
}

void explainKernels(Function &F, const PassContext &Context) {
  if (!Context.options().ExplainsKernels || F.hasOptNone())
    return;
  for (Instruction &I : instructions(F))
    if (auto *Slot = dyn_cast<AllocaInst>(&I))
      explainLocal(*Slot, Context);
    else if (const Value *Pointer = accessedBy(I);
             Pointer && isGeneric(Pointer))
      Context.remark(I, I.getDebugLoc(),
                     "this access is generic, because its address may be in "
                     "more than one state space");
  FunctionAnalysisManager &Analyses = Context.analyses();
  for (Loop *L : Analyses.getResult<LoopAnalysis>(F).getLoopsInPreorder()) {
    StringRef Why;
    if (findOptionMDForLoop(L, Wanted))
      Why = Analyses.getResult<ScalarEvolutionAnalysis>(F)
                    .getSmallConstantTripCount(L)
                ? "in full, because it would be too large"
                : "in full, because the number of its trips is no constant";
    else if (getOptionalIntLoopAttribute(L, "llvm.loop.unroll.count") > 1)
      Why = "as asked, because its body cannot be copied for a remainder";
    if (!Why.empty())
      Context.remark(L->getHeader()->front(), L->getStartLoc(),
                     "this loop is not unrolled " + Why);
  }
}

} // namespace ptxlower
