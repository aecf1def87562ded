//===- Unrolling.h - Where LLVM's unrolling does not suit a GPU -----------===//

#ifndef PTXLOWER_CODEGEN_UNROLLING_H
#define PTXLOWER_CODEGEN_UNROLLING_H

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace ptxlower {

void registerUnrollingPasses(llvm::PassBuilder &PB);

} // namespace ptxlower

#endif // PTXLOWER_CODEGEN_UNROLLING_H
