//===- Unswitching.cpp - What LLVM may unswitch a loop on -----------------===//

#include "CodeGen/Device/Unswitching.h"
#include "CodeGen/Device/Uniformity.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace ptxlower {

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
