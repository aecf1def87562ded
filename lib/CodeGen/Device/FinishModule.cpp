//===- FinishModule.cpp - Removes what only ptxlower's passes read --------===//

// That is the tags that lead from a call to the table, and source positions
// that were kept for error messages alone.
//
//   call void @llvm.nvvm.bar.warp.sync(i32 %m) "ptxlower-builtin"="…", !dbg !7
// =>
//   call void @llvm.nvvm.bar.warp.sync(i32 %m)

#include "CodeGen/Builtins/OperandTags.h"
#include "CodeGen/Passes.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace ptxlower {

void finishModule(Module &M, const PassContext &Context) {
  for (Function &F : M) {
    removeOperandTags(F);
    if (Context.options().DropCookies)
      for (Instruction &I : instructions(F))
        I.setMetadata("srcloc", nullptr);
  }
  // Otherwise a memory operand of inline PTX names variable "x" as "x$local".
  if (M.getPIELevel() == PIELevel::Default && !M.global_empty())
    M.setPIELevel(PIELevel::Large);
  if (Context.options().DropLocations)
    StripDebugInfo(M);
}

} // namespace ptxlower
