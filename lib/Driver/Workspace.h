//===- Workspace.h - The intermediate files of one command ----------------===//

#ifndef PTXLOWER_DRIVER_WORKSPACE_H
#define PTXLOWER_DRIVER_WORKSPACE_H

#include "Basic/Words.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"

namespace ptxlower {

class Workspace {
public:
  /// In a temporary folder, or in \p Kept, where they then stay.
  static Workspace onDisk(const std::optional<std::string> &Kept = {}) {
    return {Kept, /*InMemory=*/false};
  }
  /// For the libraries, whose host may have no folder to write to.
  static Workspace inMemory() { return {std::nullopt, /*InMemory=*/true}; }
  Workspace(const Workspace &) = delete;
  ~Workspace();

  /// For a file that only read() and write() touch.
  std::string path(const llvm::Twine &Name);
  /// For one that a program makes by itself, which is always on disk.
  std::string pathOnDisk(const llvm::Twine &Name);
  /// For one that has to lie in the folder of \p Output.
  std::string beside(llvm::StringRef Output);

  /// Makes the folder, if any of those paths needs it.
  llvm::Error create();
  /// These also take any other path.
  llvm::Expected<std::string> read(llvm::StringRef Path) const;
  llvm::Error write(llvm::StringRef Path, std::string Contents);

private:
  Workspace(const std::optional<std::string> &Kept, bool InMemory);

  std::string Folder;
  bool IsKept;
  bool InMemory;
  bool NeedsFolder = false;
  bool OwnsFolder = false;
  llvm::StringMap<std::string> Memory;
  Words Elsewhere;
};

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_WORKSPACE_H
