//===- LastTurn.cpp - Ends a pipelined loop in the middle -----------------===//

#include "CodeGen/LastTurn.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace ptxlower {

/// Whether \p Test is "less" on every turn of the loop but the last.
static bool failsOnlyOnLastTurn(ICmpInst::Predicate Less, const ICmpInst &Test,
                                const Loop &L, ScalarEvolution &Evolution) {
  if (!ICmpInst::isLT(Less) || !Test.getOperand(0)->getType()->isIntegerTy())
    return false;
  const auto *Counter =
      dyn_cast<SCEVAddRecExpr>(Evolution.getSCEV(Test.getOperand(0)));
  const SCEV *Bound = Evolution.getSCEV(Test.getOperand(1));
  const SCEV *LastTurn = Evolution.getBackedgeTakenCount(&L);
  return Counter && Counter->getLoop() == &L &&
         Counter->getType() == LastTurn->getType() &&
         Counter->getStepRecurrence(Evolution)->isOne() &&
         Counter->evaluateAtIteration(LastTurn, Evolution) == Bound &&
         Evolution.isLoopEntryGuardedByCond(
             &L, ICmpInst::getNonStrictPredicate(Less), Counter->getStart(),
             Bound);
}

static BranchInst *conditionalBranch(BasicBlock &Block) {
  auto *Branch = dyn_cast<BranchInst>(Block.getTerminator());
  return Branch && Branch->isConditional() ? Branch : nullptr;
}

void shareLastTurnTest(Loop &L, ScalarEvolution &Evolution) {
  BranchInst *Skip = conditionalBranch(*L.getHeader());
  BranchInst *Repeat = conditionalBranch(*L.getLoopLatch());
  auto *Test = Skip ? dyn_cast<ICmpInst>(Skip->getCondition()) : nullptr;
  if (!Test || !Repeat || Skip == Repeat ||
      L.getExitingBlock() != Repeat->getParent())
    return;
  bool GoesOn = failsOnlyOnLastTurn(Test->getPredicate(), *Test, L, Evolution);
  if (!GoesOn &&
      !failsOnlyOnLastTurn(Test->getInversePredicate(), *Test, L, Evolution))
    return;
  if (GoesOn != (Repeat->getSuccessor(0) == L.getHeader()))
    Repeat->swapSuccessors();
  Repeat->setCondition(Test);
  Evolution.forgetTopmostLoop(&L);
}

void skipStraightToExit(Loop &L) {
  BasicBlock *Header = L.getHeader();
  BranchInst *Skip = conditionalBranch(*Header);
  auto IsNeededAtExit = [&](const Instruction &I) {
    return I.mayHaveSideEffects() ||
           (!isa<PHINode>(I) && any_of(I.users(), [&](const User *U) {
             return !L.contains(cast<Instruction>(U));
           }));
  };
  for (unsigned Side = 0; Skip && Side < 2; ++Side) {
    BasicBlock *Join = Skip->getSuccessor(Side);
    BranchInst *Leave = conditionalBranch(*Join);
    // ptxas would copy the top of a loop that has no test at its end.
    if (!Leave || Leave->getCondition() != Skip->getCondition() ||
        !L.contains(Join) || Join == Header || Join == L.getLoopLatch() ||
        Join == Skip->getSuccessor(1 - Side) ||
        L.contains(Leave->getSuccessor(Side)) ||
        !L.contains(Leave->getSuccessor(1 - Side)) ||
        any_of(*Join, IsNeededAtExit))
      continue;
    BasicBlock *Exit = Leave->getSuccessor(Side);
    for (PHINode &Result : Exit->phis()) {
      int Index = Result.getBasicBlockIndex(Join);
      Result.setIncomingValue(
          Index,
          Result.getIncomingValue(Index)->DoPHITranslation(Join, Header));
      Result.setIncomingBlock(Index, Header);
    }
    Join->removePredecessor(Header, /*KeepOneInputPHIs=*/true);
    Skip->setSuccessor(Side, Exit);
    ReplaceInstWithInst(Leave,
                        BranchInst::Create(Leave->getSuccessor(1 - Side)));
    return;
  }
}

} // namespace ptxlower
