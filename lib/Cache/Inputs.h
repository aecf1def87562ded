//===- Inputs.h - All that one compile has learnt from the disk -----------===//

#ifndef PTXLOWER_CACHE_INPUTS_H
#define PTXLOWER_CACHE_INPUTS_H

#include "Cache/Layer.h"
#include "llvm/ADT/StringMap.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace ptxlower {

struct Inputs {
  /// The first is the source, which the compile was given as text.
  std::vector<Dependency> Files;
  /// Digests which of their paths lead to the same file.
  uint64_t Aliases = 0;
  /// As in the layers that the compile used.
  struct Search {
    std::vector<std::string> Names;
    uint64_t Result = 0;
  };
  std::vector<Search> Searches;

  /// Returns the files whose code has changed, as they are now, or nothing if
  /// more has changed than files.
  std::optional<std::vector<Dependency>>
  findEdits(clang::CompilerInstance &CI, llvm::StringRef Source,
            llvm::vfs::FileSystem *Memory) const;
};

inline auto fields(Inputs::Search &V) { return std::tie(V.Names, V.Result); }
inline auto fields(Inputs &V) {
  return std::tie(V.Files, V.Aliases, V.Searches);
}

/// The disk, for one compile. It notes each answer that it gives.
class InputRecorder : public llvm::vfs::ProxyFileSystem {
public:
  InputRecorder(llvm::StringRef SourceName, llvm::StringRef Source);

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override;
  bool exists(const llvm::Twine &Path) override { return bool(status(Path)); }
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override;

  /// The compile will not read what \p L has read.
  void addLayer(const Layer &L, llvm::vfs::FileSystem *Memory);

  /// Nothing if a file has changed meanwhile, or could not be read again.
  std::optional<Inputs> finish();

private:
  class File;
  Dependency &note(llvm::StringRef Path, Dependency::Kind What);
  void noteContents(const Dependency &Read);

  Inputs Seen;
  llvm::StringMap<size_t> Known;
  int64_t Started = currentTime();
  bool IsRepeatable = true;
};

} // namespace ptxlower

#endif // PTXLOWER_CACHE_INPUTS_H
