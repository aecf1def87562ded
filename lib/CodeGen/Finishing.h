//===- Finishing.h - Passes that only the driver adds ---------------------===//

#ifndef PTXLOWER_CODEGEN_FINISHING_H
#define PTXLOWER_CODEGEN_FINISHING_H

#include <cstdint>

namespace llvm {
class Module;
class PassBuilder;
} // namespace llvm

namespace ptxlower {

/// For single precision, as nvcc's --prec-div and --use_fast_math select it.
enum class Division : uint8_t { IEEE, FullRange, Approximate };

struct FinishingOptions {
  /// Whether to call sortModule().
  bool Sort = false;
  Division Divide = Division::IEEE;
  bool ApproximateSquareRoot = false;
  /// For kernels that state no limit of their own; 0 means none.
  unsigned MaxRegisters = 0;
};

void registerFinishingPasses(llvm::PassBuilder &PB,
                             const FinishingOptions &Options);

/// Orders functions and variables by the source alone. Clang's order depends on
/// when it met each definition, which a precompiled header changes.
void sortModule(llvm::Module &M);

} // namespace ptxlower

#endif // PTXLOWER_CODEGEN_FINISHING_H
