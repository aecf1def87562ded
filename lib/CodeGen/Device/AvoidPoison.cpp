//===- AvoidPoison.cpp - Operations that have a value on a GPU ------------===//

// C++ leaves some results undefined that a GPU computes without harm. LLVM
// makes poison of them, and deletes the stores that the poison reaches.
//
// A shift's count and a divisor get a guard, which hides exactly the values
// that would give poison. It folds away where the value is known to be good,
// and drop-guards removes the others after the optimizer.
//
//   %r = shl i32 %x, %n
// =>
//   %good = icmp ult i32 %n, 32
//   %hidden = call i32 @llvm.nvvm.move.i32(i32 %n)
//   %count = select i1 %good, i32 %n, i32 %hidden
//   %r = shl i32 %x, %count

#include "CodeGen/Device/AvoidPoison.h"
#include "CodeGen/Passes.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace ptxlower {

/// A move costs nothing, and LLVM folds none.
static CallInst *createMove(IRBuilderBase &Builder, Value *V) {
  bool IsWide = V->getType()->getIntegerBitWidth() > 32;
  CallInst *Move = Builder.CreateIntrinsic(
      IsWide ? Intrinsic::nvvm_move_i64 : Intrinsic::nvvm_move_i32,
      Builder.CreateSExtOrTrunc(V, Builder.getIntNTy(IsWide ? 64 : 32)));
  Move->getCalledFunction()->addFnAttr(Attribute::Speculatable);
  return Move;
}

static void guard(Instruction &I, CmpInst::Predicate IsBad, int64_t Bound) {
  IRBuilder<> Builder(&I);
  Value *Operand = I.getOperand(1);
  Value *Limit = ConstantInt::getSigned(Operand->getType(), Bound);
  Value *Test = Builder.CreateICmp(IsBad, Operand, Limit);
  if (match(Test, m_Zero()))
    return;
  CallInst *Move =
      createMove(Builder, IsBad == CmpInst::ICMP_EQ ? Limit : Operand);
  // A divisor that is small or positive must still be known as such.
  if (unsigned Bits = Move->getType()->getIntegerBitWidth(); Bound == 0)
    Move->addRangeRetAttr({APInt(Bits, 0), APInt(Bits, 4)});
  I.setOperand(
      1, Builder.CreateSelect(
             Test, Builder.CreateSExtOrTrunc(Move, Limit->getType()), Operand));
}

static void guardOperand(Instruction &I) {
  if (I.isShift())
    return guard(I, CmpInst::ICMP_UGE, I.getType()->getIntegerBitWidth());
  // The least integer divided by -1 overflows.
  if (I.getOpcode() == Instruction::SDiv || I.getOpcode() == Instruction::SRem)
    guard(I, CmpInst::ICMP_EQ, -1);
  guard(I, CmpInst::ICMP_EQ, 0);
}

static void dropPromises(Instruction &I) {
  if (auto *Call = dyn_cast<IntrinsicInst>(&I)) {
    // Their last operand asks for poison at zero, or at the least integer.
    if (is_contained({Intrinsic::abs, Intrinsic::ctlz, Intrinsic::cttz},
                     Call->getIntrinsicID()))
      Call->setArgOperand(1, ConstantInt::getFalse(I.getContext()));
  } else if (auto *Address = dyn_cast<GetElementPtrInst>(&I)) {
    // Programs step backwards with a size_t that has wrapped around.
    if (!all_of(Address->indices(),
                [](Value *Index) { return match(Index, m_NonNegative()); }))
      Address->setNoWrapFlags(
          Address->getNoWrapFlags().withoutNoUnsignedWrap());
  } else if (match(&I, m_NSWNeg(m_Value()))) {
    // LLVM would make such an abs of `x < 0 ? -x : x`.
    I.setHasNoSignedWrap(false);
  }
}

void avoidPoison(Function &F, const PassContext &Context) {
  // The promises of other IR are its author's.
  if (!Context.options().IsFromSource)
    return;
  for (Instruction &I : instructions(F)) {
    // Clang itself has folded the likes of 1 / 0, for which a GPU gives this.
    for (Use &Operand : I.operands())
      if (isa<PoisonValue>(Operand) && Operand->getType()->isIntegerTy())
        Operand.set(Constant::getAllOnesValue(Operand->getType()));
    dropPromises(I);
    if ((I.isShift() || I.isIntDivRem()) && I.getType()->isIntegerTy())
      guardOperand(I);
  }
}

void decideBranches(Function &F) {
  for (BasicBlock &Block : F)
    if (Instruction *Last = Block.getTerminator();
        isa<BranchInst, SwitchInst>(Last)) {
      Value *Condition = Last->getOperand(0);
      const auto *Test = dyn_cast<CmpInst>(Condition);
      if (isa<UndefValue>(Condition) ||
          (Test && any_of(Test->operand_values(), IsaPred<UndefValue>)))
        Last->setOperand(0, Constant::getNullValue(Condition->getType()));
    }
}

/// Null unless \p V is a move.
static Value *hiddenBy(Value *V) {
  return match(V, m_Intrinsic<Intrinsic::nvvm_move_i32>()) ||
                 match(V, m_Intrinsic<Intrinsic::nvvm_move_i64>())
             ? cast<CallInst>(V)->getArgOperand(0)
             : nullptr;
}

static bool isFixed(Value *V) {
  return isa<Constant>(V) || isa_and_present<Constant>(hiddenBy(V));
}

void dropGuards(Function &F, const PassContext &) {
  SmallVector<WeakTrackingVH> Unused;
  SmallVector<WeakVH> Choices;
  for (Instruction &I : instructions(F)) {
    Value *Hidden = hiddenBy(&I);
    if (!Hidden)
      continue;
    // A bad constant stays hidden from the backend as well.
    I.replaceUsesWithIf(Hidden, [&](Use &U) {
      bool IsChoice = isa<SelectInst>(U.getUser()) &&
                      !isFixed(U.getUser()->getOperand(3 - U.getOperandNo()));
      if (IsChoice)
        Choices.emplace_back(U.getUser());
      return IsChoice || !isa<Constant>(Hidden);
    });
    Unused.emplace_back(&I);
  }
  // A divisor's second guard folds only after its first.
  for (bool Changed = true; std::exchange(Changed, false);)
    for (Value *Each : Choices)
      if (auto *Choice = cast_if_present<Instruction>(Each);
          Choice && !Choice->use_empty())
        if (Value *Same = simplifyInstruction(Choice, F.getDataLayout())) {
          Choice->replaceAllUsesWith(Same);
          Unused.emplace_back(Choice);
          Changed = true;
        }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Unused);
}

} // namespace ptxlower
