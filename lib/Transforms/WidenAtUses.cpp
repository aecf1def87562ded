//===- WidenAtUses.cpp - Keeps an index in 32 bits until it is used -------===//

// One instruction multiplies two 32-bit values into 64 bits. The backend finds
// it only if the block of the product also widens both, and in the same way.
// Otherwise the product takes three, and each factor two registers.
//
//   entry: %wide = sext i32 %stride to i64
//   loop:  %offset = mul i64 %wide, 12
// =>
//   loop:  %wide = sext i32 %stride to i64
//          %offset = mul i64 %wide, 12

#include "Transforms/WidenAtUses.h"
#include "CodeGen/InlinePTX.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace ptxlower {

static CastInst *asWidening(Value *V) {
  auto *Cast = dyn_cast<CastInst>(V);
  return isa_and_present<SExtInst, ZExtInst>(Cast) &&
                 Cast->getSrcTy()->isIntegerTy(32) &&
                 Cast->getType()->isIntegerTy(64)
             ? Cast
             : nullptr;
}

static bool isWideProduct(const Instruction &I) {
  if (I.getOpcode() == Instruction::Shl)
    return isa<ConstantInt>(I.getOperand(1));
  return isa<GetElementPtrInst>(I) || (I.getOpcode() == Instruction::Mul &&
                                       all_of(I.operands(), [](Value *Factor) {
                                         return asWidening(Factor) ||
                                                isa<ConstantInt>(Factor);
                                       }));
}

static bool copyWidenings(BasicBlock &Block) {
  SmallDenseMap<CastInst *, Instruction *> Copies;
  for (Instruction &I : make_filter_range(Block, isWideProduct))
    for (Use &Factor : I.operands())
      if (CastInst *Far = asWidening(Factor);
          Far && Far->getParent() != &Block) {
        Instruction *&Copy = Copies[Far];
        if (!Copy) {
          Copy = Far->clone();
          Copy->insertBefore(I.getIterator());
        }
        Factor.set(Copy);
      }
  return !Copies.empty();
}

/// LLVM widens an int without its sign where it has none, and would do so again
/// to anything but assembly.
static bool multiplyWithSigns(Instruction &Product) {
  if (Product.getOpcode() != Instruction::Mul)
    return false;
  CastInst *Signed = asWidening(Product.getOperand(0));
  CastInst *Positive = asWidening(Product.getOperand(1));
  if (isa_and_present<ZExtInst>(Signed))
    std::swap(Signed, Positive);
  if (!isa_and_present<SExtInst>(Signed) ||
      !isa_and_present<ZExtInst>(Positive) || !Positive->hasNonNeg())
    return false;
  IRBuilder<> Builder(&Product);
  InlinePTX PTX(Builder);
  std::string Text = "mul.wide.s32 " + PTX.output(Product.getType());
  for (Value *Factor : Product.operand_values())
    Text += ", " + PTX.input(asWidening(Factor)->getOperand(0));
  Product.replaceAllUsesWith(
      PTX.emit(Text + ";", /*HasSideEffects=*/false, /*OrdersMemory=*/false));
  Product.eraseFromParent();
  return true;
}

bool widenAtUses(Function &F) {
  bool Changed = false;
  for (BasicBlock &Block : F)
    Changed |= copyWidenings(Block);
  for (Instruction &I : make_early_inc_range(instructions(F)))
    Changed |= multiplyWithSigns(I);
  if (Changed)
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (asWidening(&I) && I.use_empty())
        I.eraseFromParent();
  return Changed;
}

} // namespace ptxlower
