//===- InlineForKernels.cpp - Inlining as eager as nvcc's -----------------===//

// A call costs a GPU far more than a CPU: the callee sees generic pointers, and
// arrays that it is given must lie in local memory. So the threshold is raised,
// and a function's only call is inlined at any size.
//
//   define linkonce_odr void @helper() comdat
// =>
//   define internal void @helper() "function-inline-threshold"="…"

#include "CodeGen/Passes.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace ptxlower {

bool inlineForKernels(Module &M, const PassContext &Context) {
  constexpr StringLiteral Threshold = "30000";
  constexpr StringLiteral AnySize = "10000000";
  for (Function &F : M) {
    if (F.isDeclaration() || F.hasKernelCallingConv() || F.hasOptSize())
      continue;
    // Without relocatable code, no other module shares the function.
    if (F.hasLinkOnceODRLinkage() && Context.options().IsClosed) {
      F.setLinkage(GlobalValue::InternalLinkage);
      F.setComdat(nullptr);
    }
    F.addFnAttr("function-inline-threshold",
                F.hasOneUse() && F.hasLocalLinkage() ? AnySize : Threshold);
  }
  return true;
}

} // namespace ptxlower
