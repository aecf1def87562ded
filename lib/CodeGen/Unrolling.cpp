//===- Unrolling.cpp - Where LLVM's unrolling does not suit a GPU ---------===//

#include "CodeGen/Unrolling.h"
#include "CodeGen/Context.h"
#include "CodeGen/LastTurn.h"
#include "CodeGen/StateSpaces.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/InstCombine/InstCombine.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/UnrollLoop.h"

using namespace llvm;

namespace ptxlower {

template <typename Predicate>
static unsigned countIn(const Loop &L, Predicate Holds) {
  unsigned Count = 0;
  for (const BasicBlock *Block : L.blocks())
    Count += count_if(*Block, Holds);
  return Count;
}

/// What is left of \p I once arrays are registers and addresses are offsets.
static bool isWork(const Instruction &I) {
  if (const Value *Pointer = getLoadStorePointerOperand(&I))
    return !isa<AllocaInst>(getUnderlyingObject(Pointer));
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
    return !Call->isAssumeLikeIntrinsic() && !isa<MemIntrinsic>(Call);
  return isa<CallInst>(I) ||
         (isa<BinaryOperator>(I) && I.getType()->isFPOrFPVectorTy());
}

/// An index into an array that should be registers, or an immediate of inline
/// PTX.
static bool mayNeedConstant(const Instruction &I) {
  if (const auto *GEP = dyn_cast<GetElementPtrInst>(&I))
    return !GEP->hasAllConstantIndices() &&
           isa<AllocaInst>(getUnderlyingObject(GEP));
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call || !Call->isInlineAsm())
    return false;
  unsigned Position = 0;
  for (const InlineAsm::ConstraintInfo &Constraint :
       cast<InlineAsm>(Call->getCalledOperand())->ParseConstraints())
    if (Constraint.hasArg() &&
        !isa<Constant>(Call->getArgOperand(Position++)) &&
        (is_contained(Constraint.Codes, "n") ||
         is_contained(Constraint.Codes, "i")))
      return true;
  return false;
}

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

/// Whether threads meet in the loop, and it asks if its counter is odd.
static bool swapsBuffers(const Loop &L) {
  using namespace PatternMatch;
  return converges(L) &&
         any_of(L.getHeader()->phis(), [](const PHINode &Counter) {
           return any_of(Counter.users(), [](const User *U) {
             return match(U, m_And(m_Value(), m_One()));
           });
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

/// Each copy of the body keeps its exit, unless \p WithRemainder. Returns
/// whether \p L now holds the copies; if not, it may be gone.
static bool unroll(Loop &L, unsigned Count, bool WithRemainder,
                   FunctionAnalysisManager &Analyses) {
  Function &F = *L.getHeader()->getParent();
  ScalarEvolution &Evolution = Analyses.getResult<ScalarEvolutionAnalysis>(F);
  LoopInfo &Loops = Analyses.getResult<LoopAnalysis>(F);
  DominatorTree &Dominators = Analyses.getResult<DominatorTreeAnalysis>(F);
  AssumptionCache &Assumptions = Analyses.getResult<AssumptionAnalysis>(F);
  simplifyLoop(L.getOutermostLoop(), &Dominators, &Loops, &Evolution,
               &Assumptions, nullptr, /*PreserveLCSSA=*/false);
  formLCSSARecursively(*L.getOutermostLoop(), Dominators, &Loops, &Evolution);
  if (!WithRemainder)
    shareLastTurnTest(L, Evolution);
  UnrollLoopOptions Options = {};
  Options.Count = Count;
  Options.Runtime = WithRemainder;
  Options.AllowExpensiveTripCount = true;
  Options.SCEVExpansionBudget = 8;
  OptimizationRemarkEmitter Remarks(&F);
  if (UnrollLoop(&L, Options, &Loops, &Evolution, &Dominators, &Assumptions,
                 &Analyses.getResult<TargetIRAnalysis>(F), &Remarks,
                 /*PreserveLCSSA=*/true) != LoopUnrollResult::PartiallyUnrolled)
    return false;
  L.setLoopAlreadyUnrolled();
  return true;
}

namespace {

/// LLVM obeys a bare `#pragma unroll` however large the result. nvcc stops
/// short, since such a kernel outgrows the instruction cache and takes minutes
/// to assemble; CUDA programs count on that.
struct LimitFullUnrolling : PassInfoMixin<LimitFullUnrolling> {
  static constexpr unsigned MaxWork = 4096;
  static constexpr unsigned WorkPerIteration = 1024;

  static PreservedAnalyses run(Loop &L, LoopAnalysisManager &,
                               LoopStandardAnalysisResults &Analyses,
                               LPMUpdater &) {
    if (!isForGPU(*L.getHeader()->getParent()) || !L.isInnermost() ||
        !(getBooleanLoopAttribute(&L, "llvm.loop.unroll.enable") ||
          getBooleanLoopAttribute(&L, "llvm.loop.unroll.full")))
      return PreservedAnalyses::all();
    uint64_t Trips = Analyses.SE.getSmallConstantTripCount(&L);
    unsigned Work = countIn(L, isWork);
    if (Trips * Work <= MaxWork || countIn(L, mayNeedConstant))
      return PreservedAnalyses::all();

    unsigned Count = std::max(WorkPerIteration / Work, 1U);
    while (Trips % Count)
      --Count;
    L.setLoopID(makePostTransformationMetadata(
        L.getHeader()->getContext(), L.getLoopID(), {"llvm.loop.unroll."}, {}));
    addStringMetadataToLoop(&L, "llvm.loop.unroll.count", Count);
    return PreservedAnalyses::all();
  }
};

/// Decides, where the source does not, which loops of unknown length to unroll.
struct ChooseRuntimeUnrolling : PassInfoMixin<ChooseRuntimeUnrolling> {
  static PreservedAnalyses run(Function &F, FunctionAnalysisManager &Analyses) {
    if (!isForGPU(F) || F.hasOptSize())
      return PreservedAnalyses::all();
    bool Changed = false;
    for (Loop *L : Analyses.getResult<LoopAnalysis>(F).getLoopsInPreorder()) {
      if (hasUnrollTransformation(L) != TM_Unspecified)
        continue;
      // The inner loops take the time, so copies of them gain nothing.
      if (!L->isInnermost())
        addStringMetadataToLoop(L, "llvm.loop.unroll.runtime.disable", 1);
      else
        Changed |= unrollSmallLoop(*L, F, Analyses);
    }
    return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
  }

  /// LLVM leaves two kinds of small loop alone that nvcc unrolls. One has a
  /// barrier or a shuffle, and threads might meet in different copies of it;
  /// they cannot, if all run equally often. The other strides by a constant.
  static bool unrollSmallLoop(Loop &L, Function &F,
                              FunctionAnalysisManager &Analyses) {
    ScalarEvolution &Evolution = Analyses.getResult<ScalarEvolutionAnalysis>(F);
    if (!isSmallAndLong(L, Evolution) || swapsBuffers(L))
      return false;
    const SCEV *Trips = Evolution.getBackedgeTakenCount(&L);
    if (!(converges(L) ? isUniform(Trips) : isStrided(Trips)))
      return false;
    unroll(L, 4, /*WithRemainder=*/true, Analyses);
    return true;
  }
};

/// Two copies of the body fix which buffer is which. More, and a loop for the
/// rest, would gain nothing beside the barrier.
struct UnrollBufferSwaps : PassInfoMixin<UnrollBufferSwaps> {
  static PreservedAnalyses run(Function &F, FunctionAnalysisManager &Analyses) {
    if (!isForGPU(F) || F.hasOptSize())
      return PreservedAnalyses::all();
    SmallVector<Loop *> Loops =
        Analyses.getResult<LoopAnalysis>(F).getLoopsInPreorder();
    erase_if(Loops, [&](const Loop *L) {
      return !L->isInnermost() ||
             hasUnrollTransformation(L) != TM_Unspecified ||
             !swapsBuffers(*L) ||
             !isSmallAndLong(*L,
                             Analyses.getResult<ScalarEvolutionAnalysis>(F));
    });
    if (Loops.empty())
      return PreservedAnalyses::all();
    erase_if(Loops, [&](Loop *L) {
      return !unroll(*L, 2, /*WithRemainder=*/false, Analyses);
    });
    for (Loop *L : Loops)
      skipStraightToExit(*L);
    Analyses.invalidate(F, PreservedAnalyses::none());
    InstCombinePass().run(F, Analyses);
    return PreservedAnalyses::none();
  }
};

} // namespace

void registerUnrollingPasses(PassBuilder &PB) {
  PB.registerLateLoopOptimizationsEPCallback(
      [](LoopPassManager &LPM, OptimizationLevel) {
        LPM.addPass(LimitFullUnrolling());
      });
  PB.registerVectorizerStartEPCallback(
      [](FunctionPassManager &FPM, OptimizationLevel Level) {
        if (Level.getSpeedupLevel() >= 2)
          FPM.addPass(ChooseRuntimeUnrolling());
      });
  PB.registerVectorizerEndEPCallback(
      [](FunctionPassManager &FPM, OptimizationLevel Level) {
        if (Level.getSpeedupLevel() >= 2)
          FPM.addPass(UnrollBufferSwaps());
      });
}

} // namespace ptxlower
