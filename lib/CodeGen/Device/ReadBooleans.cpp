//===- ReadBooleans.cpp - Any byte but zero is true -----------------------===//

// Programs set flags with memset or through another type. Clang reads only the
// lowest bit of a bool, and nvcc the whole byte.
//
//   %byte = load i8, ptr %p, !range !{i8 0, i8 2}
//   %flag = trunc i8 %byte to i1
// =>
//   %byte = load i8, ptr %p
//   %flag = icmp ne i8 %byte, 0

#include "CodeGen/Passes.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace ptxlower {

void readBooleans(Function &F, const PassContext &Context) {
  // In IR that the optimizer has seen, such a trunc may test an odd number.
  if (!Context.options().IsFromSource)
    return;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Byte = isa<TruncInst>(I) && I.getType()->isIntegerTy(1)
                     ? dyn_cast<LoadInst>(I.getOperand(0))
                     : nullptr;
    if (!Byte || !Byte->getType()->isIntegerTy(8))
      continue;
    Byte->setMetadata(LLVMContext::MD_range, nullptr);
    I.replaceAllUsesWith(IRBuilder<>(&I).CreateIsNotNull(Byte));
    I.eraseFromParent();
  }
}

} // namespace ptxlower
