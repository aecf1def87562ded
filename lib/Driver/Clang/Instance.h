//===- Instance.h - A CompilerInstance, set up for a job ------------------===//

#ifndef PTXLOWER_DRIVER_CLANG_INSTANCE_H
#define PTXLOWER_DRIVER_CLANG_INSTANCE_H

#include "Cache/ResultCache.h"
#include "Driver/Clang/Compile.h"
#include "Driver/Clang/DiagnosticLog.h"
#include "Driver/Clang/KernelsApart.h"
#include "Driver/Clang/LineInfo.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace ptxlower {

class Instance {
public:
  /// Reads files from the job's memory first, then from the disk.
  Instance(const Job &J, const Resources &With, Verdict &Outcome);

  clang::CompilerInstance &clang() { return CI; }
  const PassOptions &passOptions() const { return Passes; }
  const Dialect &dialect() const { return Language; }
  /// Null if the result of the job is not kept.
  ResultCache *results() const { return Results.get(); }
  llvm::vfs::FileSystem *memory() const { return Memory.get(); }

  /// \p Text is null-terminated, and outlives this.
  void setMainFile(llvm::StringRef Name, llvm::StringRef Text);

  /// Puts the diagnostic options into effect.
  void start();
  /// Starts, and then runs \p Action.
  void run(clang::FrontendAction &Action);
  std::unique_ptr<llvm::raw_pwrite_stream> outputStream();
  void finish();

private:
  bool addFile(const llvm::Twine &Path, llvm::StringRef Contents);
  void mountHeader(const Header &H);
  void mountHeaders();
  void exchangeResults();

  const Job &J;
  Verdict &Outcome;
  Dialect Language;
  PassOptions Passes;
  llvm::SmallString<0> Output;
  std::unique_ptr<ResultCache> Results;
  std::optional<LineInfo> Lines;
  std::optional<KernelsApart> Kernels;
  llvm::IntrusiveRefCntPtr<llvm::vfs::InMemoryFileSystem> Memory;
  std::unique_ptr<DiagnosticLog> Log;
  std::unique_ptr<llvm::MemoryBuffer> MainFile;
  clang::CompilerInstance CI;
};

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_CLANG_INSTANCE_H
