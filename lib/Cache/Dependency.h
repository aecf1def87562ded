//===- Dependency.h - One fact about a file that a layer rests on ---------===//

#ifndef PTXLOWER_CACHE_DEPENDENCY_H
#define PTXLOWER_CACHE_DEPENDENCY_H

#include "Cache/Outline.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace ptxlower {

/// Nanoseconds, on the clock of file times.
int64_t currentTime();

/// Changes whenever the file or folder does. It is 0 if that cannot be
/// promised.
uint64_t stampOf(llvm::StringRef Path);

struct Dependency {
  /// Target is where the path leads, through any links, and what is there.
  /// Where a file is Missing, a folder may be, but not where it is Absent.
  enum class Kind : uint8_t {
    Missing,
    Present,
    Contents,
    Target,
    Absent,
    Folder
  };

  std::string Path;
  Kind What = Kind::Missing;
  /// Of the contents.
  uint64_t Hash = 0;
  /// Digests inode, size and change time, which no edit can keep. While it
  /// matches, the contents need not be read. 0 never matches.
  uint64_t Stamp = 0;
  /// The first of the layer's steps that needed the file.
  uint32_t Step = 0;
  /// Whether including the file again does nothing.
  bool IsGuarded = false;
  bool IsSystem = false;
  Outline Shape = {};

  /// \p Contents were read from the file, no earlier than \p ReadAfter.
  void recordContents(llvm::StringRef Contents, int64_t ReadAfter);
  void recordTarget(llvm::vfs::FileSystem *Memory);

  /// The same fact as it is now. Files in \p Memory, if given, hide the disk's.
  struct State {
    Kind What;
    uint64_t Hash;
    uint64_t Stamp;
    /// Tells the files of the disk apart; 0 for anything else.
    uint64_t Node = 0;
  };
  State inspect(llvm::vfs::FileSystem *Memory) const;
  bool agreesWith(const State &Now) const {
    return Now.What == What && Now.Hash == Hash;
  }
};

inline auto fields(Dependency &V) {
  return std::tie(V.Path, V.What, V.Hash, V.Stamp, V.Step, V.IsGuarded,
                  V.IsSystem, V.Shape.LastLine, V.Shape.Code, V.Shape.Skipped,
                  V.Shape.Shown, V.Shape.ShownText, V.Shape.DeviceCode);
}

} // namespace ptxlower

#endif // PTXLOWER_CACHE_DEPENDENCY_H
