//===- HeaderCache.h - Keeps precompiled headers on disk and in memory ----===//

#ifndef PTXLOWER_DRIVER_HEADERCACHE_H
#define PTXLOWER_DRIVER_HEADERCACHE_H

#include "Driver/CacheEntry.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <list>
#include <mutex>

namespace ptxlower {

/// An entry is two files: a manifest named after the key, and the header, which
/// is the manifest's last dependency. So damage to either is just a miss.
class HeaderCache {
public:
  /// Reads PTXLOWER_CACHE_DIR and PTXLOWER_CACHE_SIZE.
  explicit HeaderCache(bool ShortLived);

  /// A valid entry for \p Key, made by \p Build if need be. Null if building
  /// one would be wasted.
  std::shared_ptr<const CacheEntry> get(llvm::StringRef Key,
                                        llvm::function_ref<CacheEntry()> Build);

private:
  using EntryRef = std::shared_ptr<const CacheEntry>;

  EntryRef recall(llvm::StringRef Name);
  EntryRef remember(llvm::StringRef Name, CacheEntry Entry);
  std::optional<CacheEntry> load(const std::string &Name) const;
  void store(const std::string &Name, const CacheEntry &Entry) const;
  bool isWritable() const;

  bool ShortLived;
  std::string Folder;
  uint64_t MaxBytes;
  std::mutex Mutex;
  /// Most recently used first.
  std::list<std::pair<std::string, EntryRef>> Recent;
};

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_HEADERCACHE_H
