//===- Pipeline.h - Adds ptxlower's passes to LLVM's pipeline -------------===//

#ifndef PTXLOWER_PIPELINE_PIPELINE_H
#define PTXLOWER_PIPELINE_PIPELINE_H

#include "Basic/PassOptions.h"

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace ptxlower {

/// Adds the passes to every default pipeline, and names them for `opt`. There,
/// a name may be followed by plugin arguments, as in "NAME<keep-ir;ftz=true>".
/// "ptxlower-early" and "ptxlower-late" stand for all that must run before and
/// after the optimizer, and "ptxlower" for both. A second run of those changes
/// nothing.
void registerPasses(llvm::PassBuilder &PB, const PassOptions &Options);

/// Adds the few that the host side of a CUDA compile needs.
void registerHostPasses(llvm::PassBuilder &PB, const PassOptions &Options);

/// Has \p Action run before the passes that are registered later.
void runAtStart(llvm::PassBuilder &PB,
                std::function<void(llvm::Module &)> Action);

} // namespace ptxlower

#endif // PTXLOWER_PIPELINE_PIPELINE_H
