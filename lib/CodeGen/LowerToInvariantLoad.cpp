//===- LowerToInvariantLoad.cpp - Builtins that are ld.global.nc ----------===//

// A read-only vector load is frozen while the optimizer runs, and
// unpin-invariant-loads takes that away again:
//
//   %v = load <4 x float>, ptr addrspace(1) %p, !invariant.load !0
//   %f = freeze <4 x float> %v
//   ret <4 x float> %f
// =>
//   %v = load <4 x float>, ptr addrspace(1) %p, !invariant.load !0
//   ret <4 x float> %v

#include "CodeGen/BuiltinCall.h"
#include "CodeGen/StateSpaces.h"
#include "Pipeline/Passes.h"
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

void unpinInvariantLoads(Function &F, const PassContext &) {
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (isa<FreezeInst>(I) && I.getType()->isVectorTy() &&
        isReadOnlyGlobalLoad(*I.getOperand(0))) {
      I.replaceAllUsesWith(I.getOperand(0));
      I.eraseFromParent();
    }
}

} // namespace ptxlower
