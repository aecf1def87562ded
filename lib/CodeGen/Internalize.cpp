//===- Internalize.cpp - Hides the device functions of a whole program ----===//

// Without relocatable code, nvcc exports only kernels. Clang also exports each
// __device__ function, which then stays beside its inlined copies.
//
//   define i32 @_Z5twicei(i32 %x)   =>   define internal i32 @_Z5twicei(i32 %x)
//
// What can only be meant for a linker keeps its linkage: an extern "C"
// function, and any function of a module that has no kernel.

#include "Pipeline/Passes.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace ptxlower {

static bool isKernel(const Function &F) {
  return F.getCallingConv() == CallingConv::PTX_Kernel;
}

void internalizeFunctions(Module &M, const PassContext &Context) {
  if (!Context.options().IsWholeProgram || none_of(M, isKernel))
    return;
  for (Function &F : M)
    if (F.hasExternalLinkage() && !F.isDeclaration() && !isKernel(F) &&
        F.getName().starts_with("_Z"))
      F.setLinkage(GlobalValue::InternalLinkage);
}

} // namespace ptxlower
