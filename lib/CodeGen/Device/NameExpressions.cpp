//===- NameExpressions.cpp - Finds the symbols behind NVRTC's names -------===//

// nvrtcAddNameExpression makes a variable that points to the named entity. A
// comment in the PTX takes its place, and tells the mangled name.
//
//   @__ptxlower_name_0 = global ptr @_Z1kIiEvv
// =>
//   module asm "// __ptxlower_name_0 _Z1kIiEvv"

#include "Basic/Markers.h"
#include "CodeGen/Passes.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace ptxlower {

void resolveNameExpressions(Module &M, const PassContext &) {
  auto IsName = [](const Constant *C) {
    return C->getName().starts_with(NameVariablePrefix);
  };
  if (none_of(make_pointer_range(M.globals()), IsName))
    return;
  removeFromUsedLists(
      M, [&](Constant *C) { return IsName(C->stripPointerCasts()); });
  SmallVector<GlobalValue *> Named;
  for (GlobalVariable &Variable : make_early_inc_range(M.globals())) {
    if (!IsName(&Variable) || !Variable.hasInitializer())
      continue;
    if (auto *Symbol = dyn_cast<GlobalValue>(
            Variable.getInitializer()->stripInBoundsOffsets())) {
      M.appendModuleInlineAsm(
          ("// " + Variable.getName() + " " + Symbol->getName()).str());
      Named.push_back(Symbol);
    }
    Variable.removeDeadConstantUsers();
    if (Variable.use_empty())
      Variable.eraseFromParent();
  }
  // The host is going to look these up, even if no kernel uses them.
  for (GlobalValue *Symbol : Named)
    if (Symbol->isDiscardableIfUnused())
      Symbol->setLinkage(GlobalValue::WeakODRLinkage);
}

} // namespace ptxlower
