//===- Instance.h - A CompilerInstance, set up for a job ------------------===//

#ifndef PTXLOWER_DRIVER_INSTANCE_H
#define PTXLOWER_DRIVER_INSTANCE_H

#include "Driver/Compile.h"
#include "Driver/DiagnosticLog.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace ptxlower {

class Instance {
public:
  /// Reads files from the job's memory first, then from the disk.
  Instance(const Job &J, const Resources &With, Result &Outcome);

  clang::CompilerInstance &clang() { return CI; }
  const PassOptions &passOptions() const { return Passes; }
  /// Null if the job has no files in memory.
  llvm::vfs::FileSystem *memory() const {
    return HasFilesInMemory ? Memory.get() : nullptr;
  }

  /// \p Text is null-terminated, and outlives this.
  void setMainFile(llvm::StringRef Name, llvm::StringRef Text);

  /// Puts the diagnostic options into effect.
  void start();
  /// Starts, and then runs \p Action.
  void run(clang::FrontendAction &Action);
  std::unique_ptr<llvm::raw_pwrite_stream> outputStream();
  void finish();

private:
  void addFile(const llvm::Twine &Path, llvm::StringRef Contents);
  void mountMissingHeaders();
  void mountHeaders();

  const Job &J;
  Result &Outcome;
  PassOptions Passes;
  llvm::SmallString<0> Output;
  llvm::IntrusiveRefCntPtr<llvm::vfs::InMemoryFileSystem> Memory;
  bool HasFilesInMemory = false;
  std::unique_ptr<DiagnosticLog> Log;
  std::unique_ptr<llvm::MemoryBuffer> MainFile;
  clang::CompilerInstance CI;
};

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_INSTANCE_H
