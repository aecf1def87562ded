//===- ReduceSharedWalks.cpp - Counts in bytes over shared memory ---------===//

// LLVM's strength reduction is off, since ptxas mostly does better by itself.
// It runs on the one kind of loop where ptxas does not.
//
//   %i = phi i64 [ 0, %entry ], [ %i.plus.1, %loop ]
//   %p = getelementptr float, ptr addrspace(3) @tile, i64 %i
// =>
//   %bytes = phi i64 [ 0, %entry ], [ %bytes.plus.4, %loop ]
//   %p = getelementptr i8, ptr addrspace(3) @tile, i64 %bytes

#include "CodeGen/StateSpaces.h"
#include "Pipeline/Passes.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Transforms/Scalar/LoopPassManager.h"
#include "llvm/Transforms/Scalar/LoopStrengthReduce.h"

using namespace llvm;

namespace ptxlower {

/// Whether all that \p L indexes is one array in shared memory. A counter in
/// bytes is then the whole address, and costs no more than the index.
static bool walksOneSharedArray(const Loop &L, ScalarEvolution &Evolution) {
  // Strength reduction takes quadratic time.
  constexpr unsigned MaxAccesses = 64;
  if (L.getNumBlocks() != 1)
    return false;
  SmallVector<Value *> Pointers;
  for (Instruction &I : *L.getHeader())
    if (Value *Pointer = getLoadStorePointerOperand(&I);
        Pointer && !L.isLoopInvariant(Pointer)) {
      if (Pointers.size() == MaxAccesses ||
          provenSpace(Pointer) != Space::Shared)
        return false;
      Pointers.push_back(Pointer);
    }
  return !Pointers.empty() && Evolution.getSmallConstantTripCount(&L) &&
         all_of(Pointers, [&](Value *Pointer) {
           const SCEV *Address = Evolution.getSCEV(Pointer);
           return isa<SCEVAddRecExpr>(Address) &&
                  Evolution.computeConstantDifference(
                      Address, Evolution.getSCEV(Pointers.front()));
         });
}

namespace {

struct ReduceSharedWalks : PassInfoMixin<ReduceSharedWalks> {
  static PreservedAnalyses run(Loop &L, LoopAnalysisManager &Manager,
                               LoopStandardAnalysisResults &Analyses,
                               LPMUpdater &Updater) {
    return walksOneSharedArray(L, Analyses.SE)
               ? LoopStrengthReducePass().run(L, Manager, Analyses, Updater)
               : PreservedAnalyses::all();
  }
};

} // namespace

bool reduceSharedWalks(Function &F, const PassContext &Context) {
  FunctionAnalysisManager &Analyses = Context.analyses();
  // The adaptor reshapes every loop, so it runs only where it is needed.
  if (none_of(Analyses.getResult<LoopAnalysis>(F).getLoopsInPreorder(),
              [&](const Loop *L) {
                return walksOneSharedArray(
                    *L, Analyses.getResult<ScalarEvolutionAnalysis>(F));
              }))
    return false;
  createFunctionToLoopPassAdaptor(ReduceSharedWalks()).run(F, Analyses);
  return true;
}

} // namespace ptxlower
