//===- Predicates.cpp - Keeps one comparison from becoming several --------===//

// The backend assumes a CPU's single flags register, and repeats a comparison
// in each block that uses it. It leaves a frozen one where it is.

#include "CodeGen/Steps.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace ptxlower {

void sharePredicates(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    // A GPU has few predicates, so only a pair of branches keeps one alive.
    if (!isa<ICmpInst>(I) || !I.hasNUses(2) ||
        !all_of(I.users(), IsaPred<BranchInst>) ||
        !is_contained(I.users(), I.getParent()->getTerminator()))
      continue;
    // It would also add the opposite comparison, to fall through to this block.
    if (I.getParent()->getTerminator()->getSuccessor(0) ==
        I.getParent()->getNextNode()) {
      cast<ICmpInst>(I).setPredicate(cast<ICmpInst>(I).getInversePredicate());
      for (User *Branch : I.users())
        cast<BranchInst>(Branch)->swapSuccessors();
    }
    Value *Frozen = IRBuilder<>(I.getNextNode()).CreateFreeze(&I);
    I.replaceUsesWithIf(Frozen, [&](Use &U) { return U.getUser() != Frozen; });
  }
}

} // namespace ptxlower
