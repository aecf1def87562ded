//===- RegisterEarly.cpp - Registers kernels before constructors run ------===//

// With nvcc, the constructor of a global object may launch a kernel or set a
// device variable. Clang registers those with the runtime only afterwards.
//
//   @llvm.global_ctors = [{ i32 65535, ptr @__cuda_module_ctor, ptr null }]
// =>
//   @llvm.global_ctors = [{ i32 65533, ptr @__cuda_module_ctor, ptr null }]

#include "Basic/Markers.h"
#include "CodeGen/Passes.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace ptxlower {

void registerEarly(Module &M, const PassContext &) {
  const Function *Register = M.getFunction("__cuda_module_ctor");
  if (!Register)
    return;
  transformGlobalCtors(M, [&](Constant *Entry) {
    if (Entry->getOperand(1) != Register)
      return Entry;
    return ConstantStruct::get(
        cast<StructType>(Entry->getType()),
        ConstantInt::get(Entry->getOperand(0)->getType(), RegistrationPriority),
        Entry->getAggregateElement(1), Entry->getAggregateElement(2));
  });
}

} // namespace ptxlower
