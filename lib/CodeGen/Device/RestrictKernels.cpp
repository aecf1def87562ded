//===- RestrictKernels.cpp - Applies --restrict ---------------------------===//

//   define ptx_kernel void @k(ptr %p)
// =>
//   define ptx_kernel void @k(ptr noalias %p)

#include "CodeGen/Passes.h"
#include "llvm/IR/Function.h"

using namespace llvm;

namespace ptxlower {

void restrictKernels(Function &F, const PassContext &Context) {
  if (!Context.options().RestrictsKernels ||
      F.getCallingConv() != CallingConv::PTX_Kernel)
    return;
  for (Argument &Parameter : F.args())
    if (Parameter.getType()->isPointerTy() && !Parameter.hasByValAttr())
      Parameter.addAttr(Attribute::NoAlias);
}

} // namespace ptxlower
