//===- ChooseRuntimeUnrolling.cpp - Unrolls loops of unknown length -------===//

// LLVM leaves two kinds of small loop alone that nvcc unrolls. One has a
// barrier or a shuffle, and threads might meet in different copies of it; they
// cannot, if all run equally often. The other strides by a constant.
//
//   loop: %x = call i32 @llvm.nvvm.shfl.sync(…)       ; runs %n times
// =>
//   loop: four copies of the call                     ; runs %n / 4 times
//   loop.epil: one copy                               ; runs %n % 4 times

#include "CodeGen/StateSpaces.h"
#include "Pipeline/Passes.h"
#include "Transforms/Loops.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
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

/// Whether a trip count divides, and only by constants.
static bool isStrided(const SCEV *S) {
  auto Divides = [&](bool ByConstant) {
    return SCEVExprContains(S, [&](const SCEV *Part) {
      return isa<SCEVUDivExpr>(Part) &&
             isa<SCEVConstant>(cast<SCEVUDivExpr>(Part)->getRHS()) ==
                 ByConstant;
    });
  };
  return !isa<SCEVCouldNotCompute>(S) && Divides(true) && !Divides(false);
}

static bool converges(const Loop &L) {
  return countIn(L, [](const Instruction &I) {
    return isa<CallBase>(I) && cast<CallBase>(I).isConvergent();
  });
}

/// Whether the counting is a large part of the loop, and goes on for a while.
static bool isSmallAndLong(const Loop &L, ScalarEvolution &Evolution) {
  constexpr unsigned MaxSize = 24;
  constexpr unsigned FewTrips = 8;
  return L.getExitingBlock() &&
         countIn(L, [](const Instruction &I) { return !isa<PHINode>(I); }) <=
             MaxSize &&
         // 0 stands for no known limit.
         Evolution.getSmallConstantMaxTripCount(&L) - 1 >= FewTrips &&
         !Evolution.getSmallConstantTripCount(&L);
}

static void unroll(Loop &L, FunctionAnalysisManager &Analyses) {
  Function &F = *L.getHeader()->getParent();
  ScalarEvolution &Evolution = Analyses.getResult<ScalarEvolutionAnalysis>(F);
  LoopInfo &Loops = Analyses.getResult<LoopAnalysis>(F);
  DominatorTree &Dominators = Analyses.getResult<DominatorTreeAnalysis>(F);
  AssumptionCache &Assumptions = Analyses.getResult<AssumptionAnalysis>(F);
  simplifyLoop(L.getOutermostLoop(), &Dominators, &Loops, &Evolution,
               &Assumptions, nullptr, /*PreserveLCSSA=*/false);
  formLCSSARecursively(*L.getOutermostLoop(), Dominators, &Loops, &Evolution);
  UnrollLoopOptions Options = {};
  Options.Count = 4;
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
    if (hasUnrollTransformation(L) != TM_Unspecified)
      continue;
    // The inner loops take the time, so copies of them gain nothing.
    if (!L->isInnermost()) {
      addStringMetadataToLoop(L, "llvm.loop.unroll.runtime.disable", 1);
      continue;
    }
    ScalarEvolution &Evolution = Analyses.getResult<ScalarEvolutionAnalysis>(F);
    const SCEV *Trips = Evolution.getBackedgeTakenCount(L);
    if (isSmallAndLong(*L, Evolution) &&
        (converges(*L) ? isUniform(Trips) : isStrided(Trips))) {
      unroll(*L, Analyses);
      Changed = true;
    }
  }
  return Changed;
}

} // namespace ptxlower
