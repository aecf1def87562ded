//===- FloatingPoint.h - What a function says of its arithmetic -----------===//

#ifndef PTXLOWER_CODEGEN_FLOATINGPOINT_H
#define PTXLOWER_CODEGEN_FLOATINGPOINT_H

#include "llvm/IR/Function.h"

namespace ptxlower {

inline bool flushesDenormals(const llvm::Function &F) {
  return F.getDenormalMode(llvm::APFloat::IEEEsingle()).Output ==
         llvm::DenormalMode::PreserveSign;
}

} // namespace ptxlower

#endif // PTXLOWER_CODEGEN_FLOATINGPOINT_H
