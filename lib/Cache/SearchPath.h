//===- SearchPath.h - Tells search paths apart by what they find ----------===//

#ifndef PTXLOWER_CACHE_SEARCHPATH_H
#define PTXLOWER_CACHE_SEARCHPATH_H

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace clang {
class HeaderSearch;
} // namespace clang

namespace ptxlower {

class SearchPath {
public:
  SearchPath(const clang::HeaderSearch &Search, llvm::vfs::FileSystem *Memory)
      : Search(Search), Memory(Memory) {}

  /// Digests which folder has which of \p Names. A folder that has none of them
  /// leaves no trace, so that an -I flag for other headers makes no difference.
  uint64_t resultFor(llvm::ArrayRef<std::string> Names);

  /// \p Folder as it is spelled, and as it is reached from anywhere.
  std::string identify(llvm::StringRef Folder) const;

private:
  using Listing = std::shared_ptr<const llvm::StringSet<>>;
  Listing list(llvm::StringRef Folder) const;
  /// Null for a folder that cannot be listed, which may still be entered.
  const llvm::StringSet<> *entriesOf(llvm::StringRef Folder);

  const clang::HeaderSearch &Search;
  llvm::vfs::FileSystem *Memory;
  llvm::StringMap<Listing> Listings;
};

} // namespace ptxlower

#endif // PTXLOWER_CACHE_SEARCHPATH_H
