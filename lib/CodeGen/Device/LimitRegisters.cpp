//===- LimitRegisters.cpp - Applies -maxrregcount -------------------------===//

// As in nvcc, a kernel's own __maxnreg__ or __launch_bounds__ wins.
//
//   define ptx_kernel void @k()   =>   define ptx_kernel void @k()
//   "nvvm.maxnreg"="40"

#include "CodeGen/Passes.h"
#include "llvm/IR/Function.h"

using namespace llvm;

namespace ptxlower {

void limitRegisters(Function &F, const PassContext &Context) {
  unsigned Count = Context.options().MaxRegisters;
  if (Count && F.hasKernelCallingConv() && !F.hasFnAttribute("nvvm.maxnreg") &&
      !F.hasFnAttribute("nvvm.maxntid"))
    F.addFnAttr("nvvm.maxnreg", std::to_string(Count));
}

} // namespace ptxlower
