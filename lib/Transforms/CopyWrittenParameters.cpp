//===- CopyWrittenParameters.cpp - A struct parameter that is written -----===//

// A kernel's parameters are constant, so one that it writes needs a copy. The
// backend makes that copy after the optimizer has run, and the members that
// nothing reads stay in local memory. An earlier copy is split into registers.
//
//   store i32 0, ptr %parameter
// =>
//   call void @llvm.memcpy(ptr %copy, ptr %parameter, i64 72, i1 false)
//   store i32 0, ptr %copy

#include "CodeGen/Passes.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace ptxlower {

static Value *destinationOf(Instruction &I) {
  if (auto *Store = dyn_cast<StoreInst>(&I))
    return Store->getPointerOperand();
  auto *Fill = dyn_cast<MemIntrinsic>(&I);
  return Fill ? Fill->getRawDest() : nullptr;
}

static bool isCopiedWhenWritten(const Argument &Parameter) {
  return Parameter.hasByValAttr() &&
         !Parameter.getAttributes().hasAttribute("nvvm.grid_constant");
}

bool copyWrittenParameters(Function &F, const PassContext &) {
  SmallSetVector<Argument *, 4> Written;
  if (F.hasKernelCallingConv())
    for (Instruction &I : instructions(F))
      if (Value *Place = destinationOf(I))
        if (auto *Parameter = dyn_cast<Argument>(getUnderlyingObject(Place));
            Parameter && isCopiedWhenWritten(*Parameter))
          Written.insert(Parameter);
  for (Argument *Parameter : Written) {
    IRBuilder<> Builder(&F.front(), F.front().getFirstNonPHIOrDbgOrAlloca());
    AllocaInst *Copy = Builder.CreateAlloca(Parameter->getParamByValType());
    MaybeAlign Alignment = Parameter->getParamAlign();
    Copy->setAlignment(std::max(Copy->getAlign(), Alignment.valueOrOne()));
    Parameter->replaceAllUsesWith(Copy);
    Builder.CreateMemCpy(
        Copy, Copy->getAlign(), Parameter, Alignment,
        Parameter->getPassPointeeByValueCopySize(F.getDataLayout()));
  }
  return !Written.empty();
}

} // namespace ptxlower
