//===- LimitFullUnrolling.cpp - Bounds a bare #pragma unroll --------------===//

// LLVM obeys a bare `#pragma unroll` however large the result. nvcc stops
// short, since such a kernel outgrows the instruction cache and takes minutes
// to assemble; CUDA programs count on that. For 8,192 trips of two operations:
//
//   br i1 %more, label %loop, label %exit, !llvm.loop
//   {"llvm.loop.unroll.enable"}
// =>
//   br i1 %more, label %loop, label %exit, !llvm.loop
//   {"llvm.loop.unroll.count", 512}

#include "CodeGen/Passes.h"
#include "Transforms/Loops.h"
#include "llvm/Analysis/LoopAnalysisManager.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace ptxlower {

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

bool limitFullUnrolling(Loop &L, const PassContext &Context) {
  constexpr unsigned MaxWork = 4096;
  constexpr unsigned WorkPerIteration = 1024;
  if (!L.isInnermost() ||
      !(getBooleanLoopAttribute(&L, "llvm.loop.unroll.enable") ||
        getBooleanLoopAttribute(&L, "llvm.loop.unroll.full")))
    return false;
  uint64_t Trips = Context.loopAnalyses().SE.getSmallConstantTripCount(&L);
  unsigned Work = countIn(L, isWork);
  // Most integer arithmetic folds away, and a hash needs all of its rounds.
  constexpr unsigned IntegersPerWork = 8;
  ScalarEvolution &SE = Context.loopAnalyses().SE;
  unsigned Integers = countIn(L, [&](const Instruction &I) {
    return isa<BinaryOperator>(I) && I.getType()->isIntegerTy() &&
           !isa<SCEVAddRecExpr>(SE.getSCEV(const_cast<Instruction *>(&I)));
  });
  if (Trips * Work <= MaxWork && Trips * Integers > MaxWork * IntegersPerWork)
    Work += Integers;
  if (Trips * Work <= MaxWork || countIn(L, mayNeedConstant))
    return false;

  unsigned Count = std::max(WorkPerIteration / Work, 1U);
  while (Trips % Count)
    --Count;
  L.setLoopID(makePostTransformationMetadata(
      L.getHeader()->getContext(), L.getLoopID(), {"llvm.loop.unroll."}, {}));
  addStringMetadataToLoop(&L, "llvm.loop.unroll.count", Count);
  return true;
}

} // namespace ptxlower
