//===- DeclareKernels.cpp - Kernels that another file defines -------------===//

// Clang declares such a kernel as a device function, which nvlink refuses. It
// shows only by its use: the host launches it, or the device does.
//
//   @__clang_gpu_used_external = [ptr @k]
//   declare void @k()
// =>
//   declare ptx_kernel void @k()

#include "CodeGen/Passes.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace ptxlower {

static void declareAsKernel(Value *Launched) {
  if (auto *F = dyn_cast<Function>(Launched->stripPointerCasts());
      F && F->isDeclaration())
    F->setCallingConv(CallingConv::PTX_Kernel);
}

void declareKernels(Module &M, const PassContext &Context) {
  if (const Function *Launch = M.getFunction("cudaLaunchDevice"))
    for (CallBase *Call : callsOf(*Launch))
      declareAsKernel(Call->getArgOperand(0));

  GlobalVariable *UsedByHost = M.getNamedGlobal("__clang_gpu_used_external");
  if (!UsedByHost)
    return;
  for (Value *Used : UsedByHost->getInitializer()->operands())
    declareAsKernel(Used);
  // With nvcc, the host may launch a kernel that no device link ever sees.
  if (Context.options().CallsNvccNames) {
    removeFromUsedLists(M, [&](Constant *C) { return C == UsedByHost; });
    UsedByHost->removeDeadConstantUsers();
    UsedByHost->eraseFromParent();
  }
}

} // namespace ptxlower
