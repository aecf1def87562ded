//===- PackHalves.cpp - Two 16-bit values as one move ---------------------===//

// LLVM joins the members of a __half2 with a shift and an or. ptxas converts
// two floats in one fast instruction only if a move joins the results.
//
//   %word = or i32 (shl (zext i16 %high), 16), (zext i16 %low)
// =>
//   %word = bitcast <2 x i16> <%low, %high> to i32

#include "CodeGen/Passes.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace ptxlower {

bool packHalves(Function &F, const PassContext &) {
  bool Changed = false;
  for (Instruction &Word : make_early_inc_range(instructions(F))) {
    Value *Low = nullptr;
    Value *High = nullptr;
    if (!Word.getType()->isIntegerTy(32) ||
        !match(&Word, m_c_Or(m_Shl(m_ZExt(m_Value(High)), m_SpecificInt(16)),
                             m_ZExt(m_Value(Low)))) ||
        !Low->getType()->isIntegerTy(16) || !High->getType()->isIntegerTy(16))
      continue;
    IRBuilder<> Builder(&Word);
    Value *Pair = Builder.CreateInsertElement(
        Builder.CreateInsertElement(FixedVectorType::get(Low->getType(), 2),
                                    Low, uint64_t(0)),
        High, 1);
    Word.replaceAllUsesWith(Builder.CreateBitCast(Pair, Word.getType()));
    Word.eraseFromParent();
    Changed = true;
  }
  return Changed;
}

} // namespace ptxlower
