//===- Replay.h - Makes a compile look as if it had parsed its layers -----===//

#ifndef PTXLOWER_CACHE_REPLAY_H
#define PTXLOWER_CACHE_REPLAY_H

#include "Cache/Chain.h"

namespace clang {
class ASTConsumer;
class CompilerInstance;
} // namespace clang

namespace ptxlower {

struct EmissionQueue;

/// Skips the steps of \p P that \p Layers cover. The consumer repeats their
/// messages and prerequisites, and puts their definitions into \p Queue. It
/// calls
/// \p OnUnfitSource before an error that is no fault of the layers.
std::unique_ptr<clang::ASTConsumer>
replayLayers(clang::CompilerInstance &CI, Preamble P, Chain Layers,
             std::shared_ptr<EmissionQueue> Queue,
             std::function<void()> OnUnfitSource);

} // namespace ptxlower

#endif // PTXLOWER_CACHE_REPLAY_H
