//===- LoopAddresses.cpp - Cheaper addresses in loops ---------------------===//

// LLVM's strength reduction is off, since ptxas mostly does better by itself.
// These are the cases in which it does not.

#include "CodeGen/LoopAddresses.h"
#include "CodeGen/Context.h"
#include "CodeGen/InlinePTX.h"
#include "CodeGen/StateSpaces.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Passes/PassBuilder.h"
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

/// In an outer loop, ptxas loads a kernel's parameters anew on each turn.
/// Indexing back from the end of the array needs neither it nor its length.
static void countUpToZero(Loop &L, ScalarEvolution &Evolution) {
  PHINode *Counter = L.getCanonicalInductionVariable();
  ICmpInst *Test = L.getLatchCmpInst();
  if (!Counter || !Test || !Counter->hasNUses(2) || !Test->isEquality() ||
      !Test->hasOneUse())
    return;
  auto *Next =
      cast<Instruction>(Counter->getIncomingValueForBlock(L.getLoopLatch()));
  Value *Length = Test->getOperand(1);
  User *Index = *find_if(Counter->users(), [&](User *U) { return U != Next; });
  auto *Element = isa<ZExtInst>(Index) && Index->hasOneUse()
                      ? dyn_cast<GetElementPtrInst>(Index->user_back())
                      : nullptr;
  if (!Element || Element->getNumIndices() != 1 || !Next->hasNUses(2) ||
      Test->getOperand(0) != Next || !isKernelParameter(Length) ||
      !isKernelParameter(Element->getPointerOperand()))
    return;
  // Together, these keep the counter below a length that can be negated.
  const SCEV *Count = Evolution.getSCEV(Length);
  if (!Evolution.isLoopEntryGuardedByCond(
          &L, ICmpInst::ICMP_SGT, Count, Evolution.getZero(Count->getType())) ||
      Evolution.getExitCount(&L, L.getLoopLatch()) !=
          Evolution.getMinusSCEV(Count, Evolution.getOne(Count->getType())))
    return;

  Evolution.forgetLoop(&L);
  IRBuilder<> Builder(L.getLoopPredecessor()->getTerminator());
  Counter->setIncomingValueForBlock(L.getLoopPredecessor(),
                                    Builder.CreateNeg(Length));
  Next->setHasNoUnsignedWrap(false);
  Test->setOperand(1, Constant::getNullValue(Length->getType()));
  Test->setSameSign(false);
  Element->setOperand(
      0, Builder.CreateGEP(Element->getSourceElementType(),
                           Element->getPointerOperand(),
                           Builder.CreateZExt(Length, Index->getType())));
  Builder.SetInsertPoint(Element);
  Element->setOperand(1, Builder.CreateSExt(Counter, Index->getType()));
  Element->setNoWrapFlags(GEPNoWrapFlags::none());
  cast<Instruction>(Index)->eraseFromParent();
}

/// Makes the uses of \p Pointer in \p L start from \p Anchor, which it exceeds
/// by \p Distance. Constant offsets go last, where the instruction takes them.
static void rebase(Value &Pointer, Value &Anchor, int64_t Distance,
                   const Loop &L) {
  for (Use &U : make_early_inc_range(Pointer.uses())) {
    auto *I = cast<Instruction>(U.getUser());
    auto *Step = dyn_cast<GetElementPtrInst>(I);
    APInt Offset(64, 0);
    if (Step && Step->accumulateConstantOffset(I->getDataLayout(), Offset)) {
      rebase(*Step, Anchor, Distance + Offset.getSExtValue(), L);
    } else if (L.contains(I) && !isa<PHINode>(I)) {
      IRBuilder<> Builder(I);
      Value *Base = &Anchor;
      if (Step)
        Base = Builder.CreateGEP(Step->getSourceElementType(), Base,
                                 SmallVector<Value *>(Step->indices()));
      Value *Address = Builder.CreatePtrAdd(Base, Builder.getInt64(Distance));
      if (Step)
        Step->replaceAllUsesWith(Address);
      else
        U.set(Address);
    }
  }
}

/// ptxas turns a warp's additions to one counter into a single one, for which
/// it needs the address in registers. In an outer loop it would compute that
/// on each turn, unless the address is the only pointer that it knows.
static void anchorAtCounter(Loop &L) {
  for (BasicBlock *Block : L.blocks())
    for (Instruction &I : *Block) {
      auto *Atomic = dyn_cast<AtomicRMWInst>(&I);
      if (!Atomic || Atomic->getOperation() != AtomicRMWInst::Add ||
          Atomic->getPointerAddressSpace() != 0)
        continue;
      APInt Offset(64, 0);
      Value *Base = Atomic->getPointerOperand()
                        ->stripAndAccumulateInBoundsConstantOffsets(
                            I.getDataLayout(), Offset);
      if (Offset.isZero() || !isKernelParameter(Base) ||
          Base->getType() != Atomic->getPointerOperand()->getType() ||
          provenSpace(Base) != Space::Global)
        continue;

      IRBuilder<> Builder(I.getFunction()->getEntryBlock().getTerminator());
      Value *Counter = Builder.CreatePtrAdd(
          castToSpace(Builder, Base, Space::Global), Builder.getInt(Offset));
      Value *Anchor = Builder.CreateIntToPtr(makeOpaque(Builder, Counter),
                                             Counter->getType());
      // The anchor reaches the same memory by way of an integer.
      cast<Argument>(Base)->removeAttr(Attribute::Captures);
      cast<Argument>(Base)->removeAttr(Attribute::NoAlias);
      rebase(*Base, *castToSpace(Builder, Anchor, Space::Generic),
             -Offset.getSExtValue(), L);
      return;
    }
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

struct ReduceAddresses : PassInfoMixin<ReduceAddresses> {
  static PreservedAnalyses run(Function &F, FunctionAnalysisManager &Analyses) {
    if (!isForGPU(F) || Analyses.getResult<LoopAnalysis>(F).empty())
      return PreservedAnalyses::all();
    ScalarEvolution &Evolution = Analyses.getResult<ScalarEvolutionAnalysis>(F);
    bool HasSharedWalk = false;
    for (Loop *L : Analyses.getResult<LoopAnalysis>(F).getLoopsInPreorder()) {
      if (L->isInnermost()) {
        HasSharedWalk |= walksOneSharedArray(*L, Evolution);
        continue;
      }
      countUpToZero(*L, Evolution);
      if (L->isOutermost())
        anchorAtCounter(*L);
    }
    // The adaptor reshapes every loop, so it runs only where it is needed.
    if (HasSharedWalk) {
      Analyses.invalidate(F, PreservedAnalyses::allInSet<CFGAnalyses>());
      createFunctionToLoopPassAdaptor(ReduceSharedWalks()).run(F, Analyses);
    }
    return PreservedAnalyses::none();
  }
};

} // namespace

void registerLoopAddressPasses(PassBuilder &PB) {
  PB.registerOptimizerLastEPCallback(
      [](ModulePassManager &MPM, OptimizationLevel Level, ThinOrFullLTOPhase) {
        if (Level.getSpeedupLevel() >= 2)
          MPM.addPass(createModuleToFunctionPassAdaptor(ReduceAddresses()));
      });
}

} // namespace ptxlower
