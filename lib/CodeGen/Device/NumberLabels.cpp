//===- NumberLabels.cpp - Computed gotos, which the backend lacks ---------===//

//   indirectbr ptr %p, [label %a, label %b]     ; %p may be blockaddress(@f,
//   %a)
// =>
//   switch i64 %n, label %a [i64 2, label %b]   ; %p may be inttoptr (i64 1)

#include "CodeGen/Passes.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;

namespace ptxlower {

void numberLabels(Function &F, const PassContext &) {
  IRBuilder<> Builder(F.getContext());
  DenseMap<BasicBlock *, ConstantInt *> Numbers;
  auto NumberOf = [&](BasicBlock *Label) {
    return Numbers.try_emplace(Label, Builder.getInt64(Numbers.size() + 1))
        .first->second;
  };
  for (BasicBlock &Block : F)
    if (BlockAddress *Address = BlockAddress::lookup(&Block)) {
      Address->replaceAllUsesWith(
          ConstantExpr::getIntToPtr(NumberOf(&Block), Address->getType()));
      Address->destroyConstant();
    }
  for (BasicBlock &Block : F) {
    auto *Jump = dyn_cast<IndirectBrInst>(Block.getTerminator());
    if (!Jump)
      continue;
    Builder.SetInsertPoint(Jump);
    if (!Jump->getNumDestinations()) {
      Builder.CreateUnreachable();
    } else {
      SwitchInst *Switch = Builder.CreateSwitch(
          Builder.CreatePtrToInt(Jump->getAddress(), Builder.getInt64Ty()),
          Jump->getDestination(0));
      SmallPtrSet<BasicBlock *, 8> Seen = {Jump->getDestination(0)};
      for (BasicBlock *Label : drop_begin(Jump->successors()))
        if (Seen.insert(Label).second)
          Switch->addCase(NumberOf(Label), Label);
        else
          Label->removePredecessor(&Block, /*KeepOneInputPHIs=*/true);
    }
    Jump->eraseFromParent();
  }
}

} // namespace ptxlower
