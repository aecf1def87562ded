//===- Passes.h - Declares the function behind each pass ------------------===//

#ifndef PTXLOWER_CODEGEN_PASSES_H
#define PTXLOWER_CODEGEN_PASSES_H

#include "CodeGen/Context.h"

namespace llvm {
class Loop;
class Module;
} // namespace llvm

namespace ptxlower {

// They see only code for their side. A tuning pass returns whether it changed
// any.
#define LOWERING(NAME, FUNCTION, UNIT, STAGE)                                  \
  void FUNCTION(llvm::UNIT &, const PassContext &);
#define TUNING(NAME, FUNCTION, UNIT, STAGES, LEVEL)                            \
  bool FUNCTION(llvm::UNIT &, const PassContext &);
#include "Basic/PassRegistry.def"

} // namespace ptxlower

#endif // PTXLOWER_CODEGEN_PASSES_H
