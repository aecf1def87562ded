//===- Instance.h - A CompilerInstance, set up for a job ------------------===//

#ifndef PTXLOWER_DRIVER_INSTANCE_H
#define PTXLOWER_DRIVER_INSTANCE_H

#include "Driver/DiagnosticLog.h"
#include "Driver/Job.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace ptxlower {

class Instance {
public:
  /// Reads files from the job's memory first, then from the disk.
  explicit Instance(const Job &J);

  clang::CompilerInstance &clang() { return CI; }
  /// Null if the job has no files in memory.
  llvm::vfs::FileSystem *memory() const {
    return J.Args.RuntimeDialect || !J.Input.Headers.empty() ? Memory.get()
                                                             : nullptr;
  }

  /// \p Text is null-terminated, and outlives this.
  void setMainFile(llvm::StringRef Name, llvm::StringRef Text);

  /// Puts the diagnostic options into effect.
  void start();
  /// Starts, and then runs \p Action.
  void run(clang::FrontendAction &Action);
  std::unique_ptr<llvm::raw_pwrite_stream> outputStream();
  Result finish();

private:
  void addFile(const llvm::Twine &Path, llvm::StringRef Contents);
  void mountHeaders();

  const Job &J;
  Result Outcome;
  llvm::SmallString<0> Output;
  llvm::IntrusiveRefCntPtr<llvm::vfs::InMemoryFileSystem> Memory;
  std::unique_ptr<DiagnosticLog> Log;
  std::unique_ptr<llvm::MemoryBuffer> MainFile;
  clang::CompilerInstance CI;
};

/// Puts back the "f" of a family target, once clang has made its TargetInfo.
void selectFamilyTarget(clang::CompilerInstance &CI, const Target &GPU);

/// Adds the driver's own passes. Call it before attach() or attachPasses().
void attachFinishingPasses(clang::CompilerInstance &CI, const Job &J);

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_INSTANCE_H
