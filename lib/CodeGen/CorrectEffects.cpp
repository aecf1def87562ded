//===- CorrectEffects.cpp - Memory effects that are stated too weakly -----===//

// LLVM's intrinsics and clang's headers promise more than the instructions
// keep, and the optimizer then deletes or merges accesses.
//
//   declare ptr @llvm.nvvm.mapa(ptr captures(none), i32)
// =>
//   declare ptr @llvm.nvvm.mapa(ptr, i32)

#include "Pipeline/Passes.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace ptxlower {

static void correctIntrinsic(Function &F) {
  StringRef Name = F.getName();
  // The host may read what was stored before a trap.
  if (F.getIntrinsicID() == Intrinsic::trap)
    F.setMemoryEffects(F.getMemoryEffects() | MemoryEffects::readOnly());
  // With the block's own rank, the result points to the same variable.
  if (Name.starts_with("llvm.nvvm.mapa"))
    F.removeParamAttr(0, Attribute::Captures);
  // These read their accumulator, and shared memory through descriptors.
  if (Name.starts_with("llvm.nvvm.tcgen05.mma")) {
    F.removeFnAttr(Attribute::Memory);
    for (Argument &Parameter : F.args())
      Parameter.removeAttr(Attribute::WriteOnly);
  }
}

/// Clang's surface loads claim to read no memory, and so merge across a store.
static void correctSurfaceLoad(CallInst &Call) {
  const auto *Asm = dyn_cast<InlineAsm>(Call.getCalledOperand());
  if (!Asm || !Asm->getAsmString().starts_with("suld."))
    return;
  Call.setCalledOperand(InlineAsm::get(
      Asm->getFunctionType(), Asm->getAsmString(), Asm->getConstraintString(),
      /*hasSideEffects=*/true));
  Call.removeFnAttr(Attribute::Memory);
}

void correctEffects(Module &M, const PassContext &) {
  for (Function &F : M) {
    if (F.isIntrinsic())
      correctIntrinsic(F);
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallInst>(&I))
        correctSurfaceLoad(*Call);
  }
}

} // namespace ptxlower
