//===- Passes.h - Adds ptxlower to LLVM's pipeline ------------------------===//

#ifndef PTXLOWER_CODEGEN_PASSES_H
#define PTXLOWER_CODEGEN_PASSES_H

#include "CodeGen/Options.h"

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace ptxlower {

/// Adds the early and late passes to every default pipeline, and names them
/// for `opt`: ptxlower-early, ptxlower-late, and ptxlower for both. They leave
/// modules of other targets alone, and a second run changes nothing.
void registerPasses(llvm::PassBuilder &PB, const PassOptions &Options);

} // namespace ptxlower

#endif // PTXLOWER_CODEGEN_PASSES_H
