//===- CacheEntry.h - A precompiled header and what it was made from ------===//

#ifndef PTXLOWER_DRIVER_CACHEENTRY_H
#define PTXLOWER_DRIVER_CACHEENTRY_H

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MemoryBuffer.h"
#include <vector>

namespace ptxlower {

enum class PathKind : uint8_t { Missing, Folder, File, Contents };

/// Nanoseconds, on the clock of file times.
int64_t currentTime();

/// One fact about the file system that an entry rests on.
struct Dependency {
  std::string Path;
  PathKind Kind = PathKind::Missing;
  /// Of the contents.
  uint64_t Hash = 0;
  /// Digests inode, size and change time, which no edit can keep. While it
  /// matches, the contents need not be read. 0 never matches.
  uint64_t Stamp = 0;
  /// For a missing path, the length of the part that exists. The stamp is then
  /// that folder's, and answers for all that the folder lacks.
  uint32_t FolderLength = 0;

  /// \p Contents were read from the file, no earlier than \p ReadAfter.
  void recordContents(llvm::StringRef Contents, int64_t ReadAfter);
  /// The path was found missing, no earlier than \p SoughtAfter.
  void recordAbsence(int64_t SoughtAfter);
};

/// Compares dependencies with the file system as it is now.
class DependencyChecker {
public:
  enum class Verdict : uint8_t { Holds, Restamped, Broken };

  /// Puts a better stamp, if it finds one, in \p NewStamp.
  Verdict check(const Dependency &D, uint64_t &NewStamp);

private:
  uint64_t folderStamp(llvm::StringRef Folder);

  llvm::StringMap<uint64_t> FolderStamps;
};

struct CacheEntry {
  /// Null records that these headers cannot be precompiled.
  std::shared_ptr<llvm::MemoryBuffer> Header;
  std::vector<Dependency> Dependencies;
};

/// The manifest of an entry: a checksum, then each dependency.
std::string serializeDependencies(llvm::ArrayRef<Dependency> Dependencies);
std::optional<std::vector<Dependency>>
parseDependencies(llvm::StringRef Manifest);

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_CACHEENTRY_H
