//===- InlineForKernels.cpp - Inlining as eager as nvcc's -----------------===//

// A call costs a GPU far more than a CPU: the callee sees generic pointers, and
// arrays that it is given must lie in local memory. So the threshold is raised,
// and a template's last call is inlined at any size, as a static function's is.
//
//   define linkonce_odr void @helper() comdat
// =>
//   define internal void @helper() "function-inline-threshold"="…"

#include "Pipeline/Passes.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace ptxlower {

bool inlineForKernels(Module &M, const PassContext &Context) {
  constexpr StringLiteral Threshold = "30000";
  for (Function &F : M) {
    if (F.isDeclaration() || F.hasKernelCallingConv() || F.hasOptSize())
      continue;
    F.addFnAttr("function-inline-threshold", Threshold);
    // Without relocatable code, no other module shares the function.
    if (F.hasLinkOnceODRLinkage() && Context.options().IsClosed) {
      F.setLinkage(GlobalValue::InternalLinkage);
      F.setComdat(nullptr);
    }
  }
  return true;
}

} // namespace ptxlower
