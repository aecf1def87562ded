//===- Repeat.h - Repeats a failed compile without the header cache -------===//

// The plugin does not own clang's process, and a crash leaves little of it. So
// at the first error or crash, the process replaces itself with a new clang.

#ifndef PTXLOWER_TOOLS_PLUGIN_REPEAT_H
#define PTXLOWER_TOOLS_PLUGIN_REPEAT_H

#include "Cache/HeaderCache.h"

namespace ptxlower {

/// Returns what the cache is to tell of its use, or null if \p CI must go
/// without: it is the repeat, or it could not be repeated.
Reliance *prepareRepeat(clang::CompilerInstance &CI, Store &Layers);

} // namespace ptxlower

#endif // PTXLOWER_TOOLS_PLUGIN_REPEAT_H
