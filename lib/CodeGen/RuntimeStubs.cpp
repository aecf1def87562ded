//===- RuntimeStubs.cpp - C++ runtime functions that no GPU has -----------===//

#include "CodeGen/Steps.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace ptxlower {

void defineRuntimeStubs(Module &M) {
  // A vtable names these in place of pure and deleted functions.
  for (StringRef Name : {"__cxa_pure_virtual", "__cxa_deleted_virtual"}) {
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
