//===- Internalize.cpp - Hides the device functions of a whole program ----===//

// Without relocatable code, nvcc exports only kernels. Clang also exports each
// __device__ function, which then stays beside its inlined copies.
//
//   define i32 @_Z5twicei(i32 %x)   =>   define internal i32 @_Z5twicei(i32 %x)
//
// What can only be meant for a linker keeps its linkage: an extern "C"
// function, and any function of a module that has no kernel.

#include "CodeGen/Passes.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace ptxlower {

void internalizeFunctions(Module &M, const PassContext &Context) {
  if (!Context.options().IsWholeProgram ||
      none_of(M, std::mem_fn(&Function::hasKernelCallingConv)))
    return;
  for (Function &F : M)
    if (F.hasExternalLinkage() && !F.isDeclaration() &&
        !F.hasKernelCallingConv() && F.getName().starts_with("_Z"))
      F.setLinkage(GlobalValue::InternalLinkage);
}

} // namespace ptxlower
