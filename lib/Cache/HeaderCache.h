//===- HeaderCache.h - Attaches ptxlower to a compile, with the cache -----===//

#ifndef PTXLOWER_CACHE_HEADERCACHE_H
#define PTXLOWER_CACHE_HEADERCACHE_H

#include "Basic/Dialect.h"
#include "Basic/PassOptions.h"
#include "Cache/Store.h"

namespace clang {
class ASTConsumer;
class CompilerInstance;
} // namespace clang
namespace llvm::vfs {
class FileSystem;
} // namespace llvm::vfs

namespace ptxlower {

class ResultCache;

/// What a compile has taken from the cache. If it fails or crashes while the
/// cache is involved, it is to be repeated without. If it then succeeds, the
/// suspect layer is to be dropped.
class Reliance {
public:
  virtual ~Reliance() = default;

  bool isInvolved() const { return IsInvolved; }
  /// A slot of the store, or empty.
  const std::string &suspect() const { return Suspect; }
  void involve(std::string Slot) {
    IsInvolved = true;
    Suspect = std::move(Slot);
    changed();
  }
  void withdraw() { IsInvolved = false; }

  bool IsHit = false;
  /// What the first try said of the cache, for the log of the second.
  std::string Remark;
  /// Kept here so that a crash does not leave other compiles waiting.
  std::optional<Store::Claim> Building;

private:
  virtual void changed() {}

  bool IsInvolved = false;
  std::string Suspect;
};

struct CacheUse {
  /// Null for an uncached compile. Any other needs both.
  Store *Layers = nullptr;
  Reliance *Relies = nullptr;
  /// Report a hit, or the reason for a miss.
  bool Remarks = false;
  /// The files of the compile that are not on disk, if any.
  llvm::vfs::FileSystem *Memory = nullptr;
  /// Null if the compile's result is not kept.
  ResultCache *Results = nullptr;
};

/// Has clang say what became of the compile in the \p Cache of that name.
void remarkOn(clang::CompilerInstance &CI, llvm::StringRef Cache,
              llvm::StringRef Text);

/// Does what attach() does, and starts the compile from precompiled layers. The
/// result must precede CodeGen in the MultiplexConsumer of \p CI. It is null if
/// the cache has the output already.
std::unique_ptr<clang::ASTConsumer> attachWithCache(clang::CompilerInstance &CI,
                                                    const Dialect &Language,
                                                    PassOptions Options,
                                                    CacheUse Use);

} // namespace ptxlower

#endif // PTXLOWER_CACHE_HEADERCACHE_H
