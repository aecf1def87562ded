//===- Watcher.h - Records what a layer's headers depend on ---------------===//

#ifndef PTXLOWER_CACHE_WATCHER_H
#define PTXLOWER_CACHE_WATCHER_H

#include "Cache/LayerSource.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace ptxlower {

class Watcher {
public:
  /// Follows the preprocessor of \p CI, which compiles \p Source into \p Into.
  /// The result lives as long as that preprocessor.
  static Watcher &attach(clang::CompilerInstance &CI, const LayerSource &Source,
                         const Chain &Below, llvm::vfs::FileSystem *Memory,
                         Layer &Into);

  /// Completes the layer's conditions. It also undefines the macros of the
  /// command line, which each compile defines for itself.
  virtual void finish() = 0;
  /// Clang reads the literals in a lower layer's macros from its headers again.
  /// This marks the layer as stale if one of those had changed by then.
  virtual void checkLowerLayers() = 0;

protected:
  ~Watcher() = default;
};

} // namespace ptxlower

#endif // PTXLOWER_CACHE_WATCHER_H
