//===- ChooseRuntimeUnrolling.cpp - Unrolls loops of unknown length -------===//

// nvcc unrolls nearly every small loop. LLVM leaves one alone if counting its
// trips takes a division, as in a grid-stride loop, or if it has a barrier or a
// shuffle. Threads might then meet in different copies, but not if all of them
// run equally often.
//
//   loop: %x = call i32 @llvm.nvvm.shfl.sync(…)       ; runs %n times
// =>
//   loop: four copies of the call                     ; runs %n / 4 times
//   loop.epil: one copy                               ; runs %n % 4 times

#include "CodeGen/Passes.h"
#include "CodeGen/StateSpaces.h"
#include "Transforms/Loops.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/UnrollLoop.h"

using namespace llvm;

namespace ptxlower {

/// Whether every thread of the grid computes the same value.
static bool isUniform(const SCEV *S) {
  return !isa<SCEVCouldNotCompute>(S) &&
         !SCEVExprContains(S, [](const SCEV *Part) {
           const auto *Leaf = dyn_cast<SCEVUnknown>(Part);
           return isa<SCEVAddRecExpr>(Part) ||
                  (Leaf && !isKernelParameter(Leaf->getValue()));
         });
}

static bool converges(const Loop &L) {
  return countIn(L, [](const Instruction &I) {
    return isa<CallBase>(I) && cast<CallBase>(I).isConvergent();
  });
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
    // LLVM can decline a bare `#pragma unroll` too. It doubles the count.
    bool IsAskedFor = getBooleanLoopAttribute(L, "llvm.loop.unroll.enable");
    if (hasUnrollTransformation(L) != TM_Unspecified &&
        !(IsAskedFor && L->isInnermost()))
      continue;
    // The inner loops take the time, so copies of them gain nothing.
    if (!L->isInnermost()) {
      addStringMetadataToLoop(L, "llvm.loop.unroll.runtime.disable", 1);
      continue;
    }
    constexpr unsigned FewTrips = 8;
    ScalarEvolution &Evolution = Analyses.getResult<ScalarEvolutionAnalysis>(F);
    unsigned Count = chooseCount(*L);
    // 0 stands for no known limit.
    if (Count == 1 || !L->getExitingBlock() ||
        Evolution.getSmallConstantMaxTripCount(L) - 1 < FewTrips ||
        Evolution.getSmallConstantTripCount(L))
      continue;
    const SCEV *Trips = countTrips(*L, Evolution);
    Changed = true;
    if (converges(*L) ? isUniform(Trips) : !isa<SCEVCouldNotCompute>(Trips))
      unroll(*L, IsAskedFor ? 2 * Count : Count, Analyses);
  }
  return Changed;
}

} // namespace ptxlower
