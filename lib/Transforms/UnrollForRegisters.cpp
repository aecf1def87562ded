//===- UnrollForRegisters.cpp - Loops that index local arrays -------------===//

// An array stays in registers only if every index is a constant. That is worth
// far more code than LLVM's threshold for unrolling allows.
//
//   loop: %p = getelementptr float, ptr %array, i64 %i     ; at most 8 trips
//         br i1 %more, label %loop, label %exit
// =>
//         br i1 %more, label %loop, label %exit, !llvm.loop {"….unroll.count",
//         8}

#include "CodeGen/Passes.h"
#include "Transforms/Loops.h"
#include "llvm/Analysis/LoopAnalysisManager.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace ptxlower {

/// Whether unrolling \p L, and perhaps the loops around it, makes \p I a
/// constant place in an array that would fit in registers.
static bool indexesSmallArray(const Instruction &I, const Loop &L,
                              ScalarEvolution &Evolution) {
  constexpr uint64_t MaxBytes = 1024;
  const auto *Array = isa<GetElementPtrInst>(I)
                          ? dyn_cast<AllocaInst>(getUnderlyingObject(&I))
                          : nullptr;
  std::optional<TypeSize> Bytes =
      Array ? Array->getAllocationSize(I.getDataLayout()) : std::nullopt;
  if (!Bytes || *Bytes > MaxBytes || L.isLoopInvariant(&I))
    return false;
  const SCEV *Address = Evolution.getSCEV(const_cast<Instruction *>(&I));
  return !Evolution.isLoopInvariant(Address, &L) &&
         !SCEVExprContains(Address, [&](const SCEV *Part) {
           if (const auto *Counter = dyn_cast<SCEVAddRecExpr>(Part))
             return !Evolution.getSmallConstantMaxTripCount(Counter->getLoop());
           const auto *Leaf = dyn_cast<SCEVUnknown>(Part);
           return Leaf && Leaf->getValue() != Array;
         });
}

bool unrollForRegisters(Loop &L, const PassContext &Context) {
  constexpr uint64_t MaxSize = 6000;
  constexpr uint64_t MaxUncertainTrips = 32;
  ScalarEvolution &Evolution = Context.loopAnalyses().SE;
  uint64_t Trips = Evolution.getSmallConstantMaxTripCount(&L);
  if (Trips < 2 || L.getHeader()->getParent()->hasOptSize() ||
      (hasUnrollTransformation(&L) & TM_Disable) ||
      findOptionMDForLoop(&L, "llvm.loop.unroll.count") ||
      (!Evolution.getSmallConstantTripCount(&L) && Trips > MaxUncertainTrips) ||
      Trips * countIn(
                  L, [](const Instruction &) { return true; }) >
          MaxSize ||
      !countIn(L, [&](const Instruction &I) {
        return indexesSmallArray(I, L, Evolution);
      }))
    return false;
  addStringMetadataToLoop(&L, "llvm.loop.unroll.count", Trips);
  return true;
}

} // namespace ptxlower
