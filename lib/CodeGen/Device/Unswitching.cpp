//===- Unswitching.cpp - What LLVM may unswitch a loop on -----------------===//

// LLVM's uniformity analysis does not serve: it takes even blockIdx for
// divergent, and would have to run again after each change to a loop.

#include "CodeGen/Device/Unswitching.h"
#include "CodeGen/StateSpaces.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace ptxlower {

static Value *conditionOf(const Instruction &I) {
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

namespace {

/// Follows values back to all that they depend on.
class Uniformity {
public:
  explicit Uniformity(const Loop &L) : L(L) {}
  bool holdsFor(ArrayRef<Value *> Roots);

private:
  void addBranchesInto(const PHINode &Phi);

  const Loop &L;
  SmallSetVector<const Value *, 32> Values;
  std::optional<DominatorTree> Dominators;
};

} // namespace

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

/// Whether \p V is loaded from invariant addresses, which go into \p Leaves.
static bool readsFixedMemory(Value *V, const Loop &L,
                             SmallVectorImpl<Value *> &Leaves) {
  if (L.isLoopInvariant(V)) {
    Leaves.push_back(V);
    return true;
  }
  return isa<LoadInst, GetElementPtrInst>(V) &&
         all_of(cast<Instruction>(V)->operands(), [&](Value *Operand) {
           return readsFixedMemory(Operand, L, Leaves);
         });
}

/// Inside the loop, a cast to its own type makes a value look variant. The next
/// simplification removes it.
static void hide(Use &Condition) {
  Condition.set(
      new BitCastInst(Condition, Condition->getType(), "",
                      cast<Instruction>(Condition.getUser())->getIterator()));
}

void hideDivergentConditions(Loop &L) {
  Uniformity Uniform(L);
  for (BasicBlock *Block : L.blocks())
    for (Instruction &I : *Block) {
      // LLVM also unswitches on one part of `a && b`.
      unsigned Count = match(&I, m_LogicalOp()) ? I.getNumOperands()
                                                : conditionOf(I) != nullptr;
      for (Use &Condition : make_range(I.op_begin(), I.op_begin() + Count))
        if (L.isLoopInvariant(Condition) && !Uniform.holdsFor(Condition.get()))
          hide(Condition);
    }
  // And on a test of memory, if some path through the loop leaves that alone.
  Instruction &Exit = *L.getHeader()->getTerminator();
  Value *Test = conditionOf(Exit);
  SmallVector<Value *> Leaves;
  if (isa_and_present<CmpInst, TruncInst>(Test) && !L.isLoopInvariant(Test) &&
      all_of(cast<Instruction>(Test)->operands(),
             [&](Value *V) { return readsFixedMemory(V, L, Leaves); }) &&
      !Uniform.holdsFor(Leaves))
    hide(Exit.getOperandUse(0));
}

} // namespace ptxlower
