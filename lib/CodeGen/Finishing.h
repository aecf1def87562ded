//===- Finishing.h - Passes that only the driver adds ---------------------===//

#ifndef PTXLOWER_CODEGEN_FINISHING_H
#define PTXLOWER_CODEGEN_FINISHING_H

#include <cstdint>

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace ptxlower {

/// For single precision, as nvcc's --prec-div and --use_fast_math select it.
enum class Division : uint8_t { IEEE, FullRange, Approximate };

struct FinishingOptions {
  Division Divide = Division::IEEE;
  bool ApproximateSquareRoot = false;
  /// For kernels that state no limit of their own; 0 means none.
  unsigned MaxRegisters = 0;
};

void registerFinishingPasses(llvm::PassBuilder &PB,
                             const FinishingOptions &Options);

} // namespace ptxlower

#endif // PTXLOWER_CODEGEN_FINISHING_H
