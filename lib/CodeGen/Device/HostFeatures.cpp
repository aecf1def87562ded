//===- HostFeatures.cpp - C++ that the device cannot run ------------------===//

// Clang lets these through, and the backend or ptxas then fails far from the
// user's line.
//
//   %p = call ptr @__dynamic_cast(ptr %object, …)
// =>
//   error: device code cannot use dynamic_cast

#include "CodeGen/Passes.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace ptxlower {

void rejectHostFeatures(Module &M, const PassContext &Context) {
  static constexpr std::pair<StringRef, StringRef> Features[] = {
      {"llvm.threadlocal.address", "a thread_local variable"},
      {"llvm.coro.begin", "a coroutine"},
      {"__dynamic_cast", "dynamic_cast"}};
  for (const Function &F : M)
    for (auto [Callee, Feature] : Features)
      if (F.isDeclaration() && F.getName().starts_with(Callee))
        for (CallBase *Call : callsOf(F)) {
          Context.error(Call, "device code cannot use " + Feature);
          // Clang's IR for a thread_local variable is not even valid.
          if (F.getIntrinsicID() == Intrinsic::threadlocal_address) {
            Call->replaceAllUsesWith(Call->getArgOperand(0));
            Call->eraseFromParent();
          }
        }
}

} // namespace ptxlower
