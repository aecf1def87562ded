//===- AllowPtxasUnrolling.cpp - Leaves ptxas its own unrolling -----------===//

// LLVM marks a loop that it has unrolled, so as not to do it twice, and the
// backend prints that mark as `.pragma "nounroll"`. ptxas would unroll such a
// loop further where registers allow, as it does with nvcc's. So the mark stays
// only where the source has a pragma, and on the short loop for a remainder.
// Loops get the form that ptxas looks for: they count down and branch back.
//
//   br i1 %more, label %loop, label %exit, !llvm.loop {"….unroll.disable"}
// =>
//   br i1 %more, label %loop, label %exit, !llvm.loop {}

#include "CodeGen/Passes.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace ptxlower {

static constexpr const char *PragmaNote = "ptxlower.unroll.pragma";

bool noteUnrollPragmas(Function &F, const PassContext &Context) {
  bool Changed = false;
  for (Loop *L :
       Context.analyses().getResult<LoopAnalysis>(F).getLoopsInPreorder())
    if (findOptionMDForLoop(L, "llvm.loop.unroll.disable") ||
        findOptionMDForLoop(L, "llvm.loop.unroll.count")) {
      addStringMetadataToLoop(L, PragmaNote, 1);
      Changed = true;
    }
  return Changed;
}

/// ptxas unrolls a loop whose counter runs down to zero, but LLVM's runs up.
static void countDown(Loop &L) {
  using namespace PatternMatch;
  BasicBlock *Entry = L.getLoopPredecessor();
  ICmpInst *Test = L.getLatchCmpInst();
  if (!Entry || !Test || !Test->isEquality() ||
      !L.isLoopInvariant(Test->getOperand(1)))
    return;
  Value *Counter = nullptr;
  const APInt *Step = nullptr;
  if (!match(Test->getOperand(0), m_Add(m_Value(Counter), m_APInt(Step))))
    return;
  auto *Up = dyn_cast<PHINode>(Counter);
  if (!Up || Up->getParent() != L.getHeader() ||
      Up->getNumIncomingValues() != 2 ||
      Up->getIncomingValueForBlock(L.getLoopLatch()) != Test->getOperand(0) ||
      match(Test->getOperand(1), m_Zero()))
    return;
  IRBuilder<> Builder(Entry->getTerminator());
  Value *Distance = Builder.CreateSub(Test->getOperand(1),
                                      Up->getIncomingValueForBlock(Entry));
  Builder.SetInsertPoint(Up);
  PHINode *Left = Builder.CreatePHI(Up->getType(), 2);
  Builder.SetInsertPoint(Test);
  Value *Next = Builder.CreateAdd(Left, Builder.getInt(-*Step));
  for (BasicBlock *From : Up->blocks())
    Left->addIncoming(From == Entry ? Distance : Next, From);
  Test->setOperand(0, Next);
  Test->setOperand(1, Constant::getNullValue(Up->getType()));
  Test->dropPoisonGeneratingFlags();
  RecursivelyDeleteDeadPHINode(Up);
}

/// ptxas knows a loop only by a conditional branch back to its start.
static bool branchBack(Loop &L) {
  ICmpInst *Test = L.getLatchCmpInst();
  if (!Test || !Test->hasOneUse())
    return false;
  auto *Branch = cast<BranchInst>(L.getLoopLatch()->getTerminator());
  if (Branch->getSuccessor(0) == L.getHeader())
    return false;
  Test->setPredicate(Test->getInversePredicate());
  Branch->swapSuccessors();
  return true;
}

/// The bound of such a loop is often `n & 3`, tested for zero before it starts.
static bool isRemainder(const Loop &L, ScalarEvolution &Evolution) {
  constexpr unsigned MaxTrips = 8;
  const SCEV *Turns = Evolution.getSymbolicMaxBackedgeTakenCount(&L);
  return !isa<SCEVCouldNotCompute>(Turns) &&
         Evolution
             .getUnsignedRangeMax(Evolution.getAddExpr(
                 Turns, Evolution.getOne(Turns->getType())))
             .ule(MaxTrips);
}

bool allowPtxasUnrolling(Function &F, const PassContext &Context) {
  FunctionAnalysisManager &Analyses = Context.analyses();
  bool Changed = false;
  for (Loop *L : Analyses.getResult<LoopAnalysis>(F).getLoopsInPreorder()) {
    Changed |= branchBack(*L);
    if (!findOptionMDForLoop(L, "llvm.loop.unroll.disable") ||
        findOptionMDForLoop(L, PragmaNote))
      continue;
    if (!isRemainder(*L, Analyses.getResult<ScalarEvolutionAnalysis>(F)))
      L->setLoopID(makePostTransformationMetadata(
          F.getContext(), L->getLoopID(), {"llvm.loop.unroll."}, {}));
    countDown(*L);
    Changed = true;
  }
  return Changed;
}

} // namespace ptxlower
