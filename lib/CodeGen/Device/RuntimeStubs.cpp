//===- RuntimeStubs.cpp - C++ runtime functions that no GPU has -----------===//

// A vtable names these in place of pure and deleted functions, and the C++
// library's assertions call abort.
//
//   declare void @__cxa_pure_virtual()
// =>
//   define internal void @__cxa_pure_virtual() { call void @llvm.trap() … }

#include "CodeGen/Passes.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace ptxlower {

void defineRuntimeStubs(Module &M, const PassContext &) {
  for (StringRef Name :
       {"__cxa_pure_virtual", "__cxa_deleted_virtual", "abort"}) {
    Function *F = M.getFunction(Name);
    if (!F || !F->isDeclaration())
      continue;
    F->setLinkage(GlobalValue::InternalLinkage);
    IRBuilder<> Builder(BasicBlock::Create(M.getContext(), "", F));
    Builder.CreateIntrinsic(Intrinsic::trap, {});
    Builder.CreateUnreachable();
  }
}

} // namespace ptxlower
