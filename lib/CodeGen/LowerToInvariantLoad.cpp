//===- LowerToInvariantLoad.cpp - Builtins that are ld.global.nc ----------===//

#include "CodeGen/BuiltinCall.h"
#include "CodeGen/StateSpaces.h"
#include "CodeGen/Steps.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace ptxlower {

Value *lowerToInvariantLoad(BuiltinCall &C) {
  const Operand &Address = C.Record.Operands.front();
  LoadInst *Load = C.Builder.CreateAlignedLoad(
      C.Call.getType(),
      castToSpace(C.Builder, C.argument(Address), Space::Global),
      Align(Address.Alignment));
  Load->setMetadata(LLVMContext::MD_invariant_load,
                    MDNode::get(Load->getContext(), {}));
  // VectorCombine splits a vector load whose users are all extracts, and the
  // pieces lose !invariant.load. It does not look through a freeze.
  return Load->getType()->isVectorTy() ? C.Builder.CreateFreeze(Load) : Load;
}

void unpinInvariantLoads(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (isa<FreezeInst>(I) && I.getType()->isVectorTy() &&
        isReadOnlyGlobalLoad(*I.getOperand(0))) {
      I.replaceAllUsesWith(I.getOperand(0));
      I.eraseFromParent();
    }
}

} // namespace ptxlower
