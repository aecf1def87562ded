//===- SaveCarry.cpp - The carry flag, beside 128-bit arithmetic ----------===//

// The backend adds wide integers through PTX's one carry flag, and may do so
// between two statements of the program that pass a carry on. In a function
// that has both, each statement takes the flag from a register and leaves it
// there.
//
//   asm "addc.u32 $0, $1, $2;"
// =>
//   asm "add.cc.u32 %carry, %carry, -1; addc.u32 $0, $1, $2;
//        addc.u32 %carry, 0, 0;"

#include "CodeGen/AssemblyText.h"
#include "CodeGen/InlinePTX.h"
#include "CodeGen/Passes.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace ptxlower {

static bool mayUseCarry(const Instruction &I) {
  return isa<BinaryOperator, IntrinsicInst>(I) && !I.isBitwiseLogicOp() &&
         !I.isShift() && any_of(I.operand_values(), [](const Value *V) {
           return V->getType()->isIntOrIntVectorTy() &&
                  V->getType()->getScalarSizeInBits() > 64;
         });
}

void saveCarry(Function &F, const PassContext &) {
  if (none_of(instructions(F), mayUseCarry))
    return;
  bool IsNeeded = false;
  for (Instruction &I : instructions(F)) {
    AssemblyText Text(I);
    const auto *First =
        find_if(Text.Statements, std::mem_fn(&PTXStatement::usesCarry));
    if (First == Text.Statements.end())
      continue;
    StringRef Restore =
        First->readsCarry() || !First->Guard.empty()
            ? "add.cc.u32 %ptxlower_carry, %ptxlower_carry, -1;\n\t"
            : "";
    auto &Call = cast<CallInst>(I);
    makeVolatile(Call, (Restore + assemblyOf(Call) +
                        "\n\taddc.u32 %ptxlower_carry, 0, 0;")
                           .str());
    IsNeeded = true;
  }
  if (IsNeeded) {
    IRBuilder<> Builder(&*F.front().getFirstNonPHIOrDbgOrAlloca());
    InlinePTX(Builder).emit(".reg .b32 %ptxlower_carry;",
                            /*HasSideEffects=*/true, /*OrdersMemory=*/false);
  }
}

} // namespace ptxlower
