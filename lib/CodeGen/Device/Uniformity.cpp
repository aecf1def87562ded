//===- Uniformity.cpp - What all threads of a block agree on --------------===//

// LLVM's uniformity analysis does not serve: it takes even blockIdx for
// divergent, and would have to run again after each change to a loop.

#include "CodeGen/Device/Uniformity.h"
#include "CodeGen/StateSpaces.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace ptxlower {

Value *conditionOf(const Instruction &I) {
  const auto *Branch = dyn_cast<BranchInst>(&I);
  return (Branch && Branch->isConditional()) || isa<SwitchInst, SelectInst>(I)
             ? I.getOperand(0)
             : nullptr;
}

/// Whether \p I gives the same in all lanes if its operands do.
static bool followsOperands(const Instruction &I) {
  if (const auto *Load = dyn_cast<LoadInst>(&I)) {
    const Value *Object = getUnderlyingObject(Load->getPointerOperand());
    return Load->isSimple() &&
           (isKernelParameter(Object) || isa<GlobalVariable>(Object) ||
            provenSpace(Load->getPointerOperand()) == Space::Global);
  }
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I)) {
    StringRef Name = Call->getCalledFunction()->getName();
    if (Name.consume_front("llvm.nvvm.read.ptx.sreg."))
      return is_contained({"ntid", "ctaid", "nctaid", "warpsize"},
                          Name.split('.').first);
    return Call->doesNotAccessMemory() && !Call->isConvergent() &&
           !Call->arg_empty();
  }
  return !isa<CallBase, AllocaInst>(I) && !I.mayReadOrWriteMemory();
}

/// Adds the branches that decide which of its values \p Phi takes.
void Uniformity::addBranchesInto(const PHINode &Phi) {
  const BasicBlock *Home = Phi.getParent();
  // The lanes in an outer loop's body are in the same iteration.
  for (const Loop *Outer = &L; Outer; Outer = Outer->getParentLoop())
    if (Outer->getHeader() == Home && Phi.getNumIncomingValues() == 2)
      return;
  if (!Dominators)
    Dominators.emplace(*L.getHeader()->getParent());
  const DomTreeNode *Node = Dominators->getNode(Home);
  if (!Node)
    return;
  SmallSetVector<const BasicBlock *, 16> Region;
  Region.insert_range(predecessors(Home));
  for (size_t I = 0; I < Region.size(); ++I) {
    if (Value *Condition = conditionOf(*Region[I]->getTerminator()))
      Values.insert(Condition);
    // A phi with one value may stand at the exit of a loop, whose other exits
    // decide when it is reached.
    if (Region[I] != Node->getIDom()->getBlock() ||
        Phi.getNumIncomingValues() == 1)
      Region.insert_range(predecessors(Region[I]));
  }
}

bool Uniformity::holdsFor(ArrayRef<Value *> Roots) {
  constexpr size_t Budget = 256;
  Values.clear();
  Values.insert_range(Roots);
  for (size_t Next = 0; Next < Values.size(); ++Next) {
    const Value *V = Values[Next];
    if (isa<Constant>(V) || isKernelParameter(V))
      continue;
    const auto *I = dyn_cast<Instruction>(V);
    if (!I || !followsOperands(*I) || Next == Budget)
      return false;
    Values.insert_range(I->operand_values());
    if (const auto *Phi = dyn_cast<PHINode>(I))
      addBranchesInto(*Phi);
  }
  return true;
}

} // namespace ptxlower
