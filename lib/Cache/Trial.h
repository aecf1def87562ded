//===- Trial.h - Compares a compile from layers with one from text --------===//

// A precompiled header holds only part of clang's state. Rather than count on a
// list of the rest, the cache uses a layer only after it has given the same
// module as the headers' text.

#ifndef PTXLOWER_CACHE_TRIAL_H
#define PTXLOWER_CACHE_TRIAL_H

#include "Basic/PassOptions.h"
#include "Cache/Chain.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace ptxlower {

class Store;

/// Whether \p CI will make a module that a trial can be compared with.
bool canJudgeTrial(const clang::CompilerInstance &CI);

/// Runs the frontend on the source of \p Parent, starting from \p Layers. The
/// result is to see the module that \p Parent then makes from text, and proves
/// or drops the layers. It is null if they gave a module that \p IsKnown, by
/// its fingerprint, which proves them as well.
std::function<void(llvm::Module &)>
runTrial(clang::CompilerInstance &Parent, const PassOptions &Options,
         const Preamble &P, const Chain &Layers, Store &Kept,
         llvm::function_ref<bool(llvm::StringRef)> IsKnown,
         std::function<void()> OnDrop);

} // namespace ptxlower

#endif // PTXLOWER_CACHE_TRIAL_H
