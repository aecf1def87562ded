//===- HeaderCache.h - Attaches ptxlower to a compile, with the cache -----===//

#ifndef PTXLOWER_CACHE_HEADERCACHE_H
#define PTXLOWER_CACHE_HEADERCACHE_H

#include "Options/PassOptions.h"

namespace clang {
class ASTConsumer;
class CompilerInstance;
} // namespace clang
namespace llvm::vfs {
class FileSystem;
} // namespace llvm::vfs

namespace ptxlower {

class Store;

struct CacheUse {
  /// Null for an uncached compile.
  Store *Layers = nullptr;
  /// Report a hit, or the reason for a miss.
  bool Remarks = false;
  /// The files of the compile that are not on disk, if any.
  llvm::vfs::FileSystem *Memory = nullptr;
};

/// Does what attach() does, and starts the compile from precompiled layers. The
/// result must precede CodeGen in the MultiplexConsumer of \p CI.
std::unique_ptr<clang::ASTConsumer> attachWithCache(clang::CompilerInstance &CI,
                                                    const PassOptions &Options,
                                                    CacheUse Use);

} // namespace ptxlower

#endif // PTXLOWER_CACHE_HEADERCACHE_H
