//===- CorrectEffects.cpp - Memory effects that are stated too weakly -----===//

// LLVM's intrinsics promise more than the instructions keep, and the optimizer
// then deletes or merges accesses.
//
//   declare ptr @llvm.nvvm.mapa(ptr captures(none), i32)
// =>
//   declare ptr @llvm.nvvm.mapa(ptr, i32)

#include "CodeGen/Passes.h"
#include "llvm/IR/Intrinsics.h"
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

void correctEffects(Module &M, const PassContext &) {
  for (Function &F : M)
    if (F.isIntrinsic())
      correctIntrinsic(F);
}

} // namespace ptxlower
