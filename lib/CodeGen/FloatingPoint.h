//===- FloatingPoint.h - What a function says of its arithmetic -----------===//

#ifndef PTXLOWER_CODEGEN_FLOATINGPOINT_H
#define PTXLOWER_CODEGEN_FLOATINGPOINT_H

#include "llvm/IR/IntrinsicInst.h"

namespace ptxlower {

inline bool flushesDenormals(const llvm::Function &F) {
  return F.getDenormalMode(llvm::APFloat::IEEEsingle()).Output ==
         llvm::DenormalMode::PreserveSign;
}

inline bool hasQuad(const llvm::Instruction &I) {
  auto IsQuad = [](const llvm::Value *V) { return V->getType()->isFP128Ty(); };
  return IsQuad(&I) || any_of(I.operand_values(), IsQuad);
}

/// Whether \p I does more with an fp128 than move it.
inline bool computesWithQuad(const llvm::Instruction &I) {
  using namespace llvm;
  return isa<UnaryOperator, BinaryOperator, FCmpInst, CastInst, IntrinsicInst>(
             I) &&
         !isa<BitCastInst>(I) && hasQuad(I);
}

} // namespace ptxlower

#endif // PTXLOWER_CODEGEN_FLOATINGPOINT_H
