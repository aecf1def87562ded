//===- ChooseRuntimeUnrolling.cpp - Unrolls loops of unknown length -------===//

// nvcc unrolls nearly every small loop. LLVM leaves one alone if counting its
// trips takes a division, as in a grid-stride loop, or if it has a barrier or a
// shuffle, even against a pragma. Threads might then meet in different copies,
// but not if all those of a block run equally often.
//
//   loop: %x = call i32 @llvm.nvvm.shfl.sync(…)       ; runs %n times
// =>
//   loop: four copies of the call                     ; runs %n / 4 times
//   loop.epil: one copy                               ; runs %n % 4 times

#include "CodeGen/Device/Uniformity.h"
#include "CodeGen/Passes.h"
#include "Transforms/Loops.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/UnrollLoop.h"

using namespace llvm;

namespace ptxlower {

static bool converges(const Loop &L) {
  return countIn(L, [](const Instruction &I) {
    return isa<CallBase>(I) && cast<CallBase>(I).isConvergent();
  });
}

static bool threadsLeaveTogether(const Loop &L) {
  Value *Test = conditionOf(*L.getExitingBlock()->getTerminator());
  return Test && Uniformity(L).holdsFor(Test);
}

/// Four copies of a small loop let the loads of several turns overlap.
static unsigned chooseCount(const Loop &L) {
  constexpr unsigned MaxForFour = 60;
  constexpr unsigned MaxForTwo = 100;
  if (countIn(L, [](const Instruction &I) {
        const auto *Call = dyn_cast<CallBase>(&I);
        return Call && !Call->isInlineAsm() && !isa<IntrinsicInst>(Call);
      }))
    return 1;
  unsigned Size = countIn(L, [](const Instruction &I) {
    return !isa<PHINode, GetElementPtrInst, ZExtInst, SExtInst>(I);
  });
  return Size <= MaxForFour ? 4 : Size <= MaxForTwo ? 2 : 1;
}

/// The copies that \p L is to have, as far as that is not LLVM's to decide.
static unsigned countFor(const Loop &L, ScalarEvolution &Evolution) {
  if (std::optional<int> Given =
          getOptionalIntLoopAttribute(&L, "llvm.loop.unroll.count")) {
    constexpr int MostCopies = 32;
    return *Given <= MostCopies && converges(L) ? *Given : 1;
  }
  // LLVM can decline a bare `#pragma unroll` too. It doubles the count.
  bool IsAskedFor = getBooleanLoopAttribute(&L, "llvm.loop.unroll.enable");
  constexpr unsigned FewTrips = 4;
  // 0 stands for no known limit.
  if ((!IsAskedFor && hasUnrollTransformation(&L) != TM_Unspecified) ||
      Evolution.getSmallConstantMaxTripCount(&L) - 1 < FewTrips)
    return 1;
  unsigned Count = chooseCount(L);
  return IsAskedFor && Count > 1 ? 2 * Count : Count;
}

/// A counter that cannot overflow reaches its bound, unless its step is zero.
/// LLVM rules that out only in a loop that is marked to end.
static const SCEV *countTrips(Loop &L, ScalarEvolution &Evolution) {
  if (isa<SCEVCouldNotCompute>(Evolution.getBackedgeTakenCount(&L)) &&
      !isMustProgress(&L)) {
    MDNode *Before = L.getLoopID();
    L.setLoopMustProgress();
    Evolution.forgetLoop(&L);
    if (isa<SCEVCouldNotCompute>(Evolution.getBackedgeTakenCount(&L)))
      L.setLoopID(Before);
  }
  return Evolution.getBackedgeTakenCount(&L);
}

static void unroll(Loop &L, unsigned Count, FunctionAnalysisManager &Analyses) {
  Function &F = *L.getHeader()->getParent();
  ScalarEvolution &Evolution = Analyses.getResult<ScalarEvolutionAnalysis>(F);
  LoopInfo &Loops = Analyses.getResult<LoopAnalysis>(F);
  DominatorTree &Dominators = Analyses.getResult<DominatorTreeAnalysis>(F);
  AssumptionCache &Assumptions = Analyses.getResult<AssumptionAnalysis>(F);
  simplifyLoop(L.getOutermostLoop(), &Dominators, &Loops, &Evolution,
               &Assumptions, nullptr, /*PreserveLCSSA=*/false);
  formLCSSARecursively(*L.getOutermostLoop(), Dominators, &Loops, &Evolution);
  UnrollLoopOptions Options = {};
  Options.Count = Count;
  Options.Runtime = true;
  Options.AllowExpensiveTripCount = true;
  Options.SCEVExpansionBudget = 8;
  OptimizationRemarkEmitter Remarks(&F);
  if (UnrollLoop(&L, Options, &Loops, &Evolution, &Dominators, &Assumptions,
                 &Analyses.getResult<TargetIRAnalysis>(F), &Remarks,
                 /*PreserveLCSSA=*/true) == LoopUnrollResult::PartiallyUnrolled)
    L.setLoopAlreadyUnrolled();
}

bool chooseRuntimeUnrolling(Function &F, const PassContext &Context) {
  if (F.hasOptSize())
    return false;
  FunctionAnalysisManager &Analyses = Context.analyses();
  bool Changed = false;
  for (Loop *L : Analyses.getResult<LoopAnalysis>(F).getLoopsInPreorder()) {
    // The inner loops take the time, so copies of them gain nothing.
    if (!L->isInnermost()) {
      if (hasUnrollTransformation(L) == TM_Unspecified)
        addStringMetadataToLoop(L, "llvm.loop.unroll.runtime.disable", 1);
      continue;
    }
    ScalarEvolution &Evolution = Analyses.getResult<ScalarEvolutionAnalysis>(F);
    unsigned Count = countFor(*L, Evolution);
    if (Count <= 1 || !L->getExitingBlock() ||
        Evolution.getSmallConstantTripCount(L))
      continue;
    Changed = true;
    if (!isa<SCEVCouldNotCompute>(countTrips(*L, Evolution)) &&
        (!converges(*L) || threadsLeaveTogether(*L)))
      unroll(*L, Count, Analyses);
  }
  return Changed;
}

} // namespace ptxlower
