//===- PromoteLocals.cpp - Stack frames under -G --------------------------===//

// Unoptimized code gives each variable and temporary a place on the stack.
// nvcc keeps scalars in registers even then, and a GPU's stack is small, so a
// recursion that fits with nvcc would overflow.
//
//   %x = alloca i32
//   #dbg_declare(ptr %x, …)          =>   #dbg_value(i32 %n, …)
//   store i32 %n, ptr %x

#include "CodeGen/Passes.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

namespace ptxlower {

/// The backend would fold a value into its user, where no debugger finds it.
static void keepValues(AllocaInst &Variable) {
  for (User *U : Variable.users())
    if (auto *Store = dyn_cast<StoreInst>(U);
        Store && !isa<Constant>(Store->getValueOperand()))
      IRBuilder<>(Store).CreateCall(
          Intrinsic::getOrInsertDeclaration(Store->getModule(),
                                            Intrinsic::fake_use),
          Store->getValueOperand());
}

void promoteLocals(Function &F, const PassContext &Context) {
  if (!F.hasOptNone() || !F.getSubprogram() || Context.options().DropLocations)
    return;
  SmallVector<AllocaInst *> Slots;
  for (Instruction &I : F.front())
    if (auto *Slot = dyn_cast<AllocaInst>(&I); Slot && isAllocaPromotable(Slot))
      Slots.push_back(Slot);
  for (AllocaInst *Slot : Slots)
    if (!findDVRDeclares(Slot).empty())
      keepValues(*Slot);
  DominatorTree Dominators(F);
  PromoteMemToReg(Slots, Dominators);
}

} // namespace ptxlower
