//===- ResultCache.h - Spares a compile the work of an earlier one --------===//

// There are three chances, and the first that holds ends the work:
//
// 1. Before parsing: no file has other code than in the last compile.
// 2. On the device, before kernels are instantiated: only the bodies of host
//    functions have, and they ask for the same kernels.
// 3. Before optimizing: some compile has had the same module, perhaps for
//    another target of the same generation.
//
// Failing those, the module's large kernels are looked up one by one.

#ifndef PTXLOWER_CACHE_RESULTCACHE_H
#define PTXLOWER_CACHE_RESULTCACHE_H

#include "Cache/Chain.h"
#include "Cache/Demand.h"
#include "Cache/Inputs.h"
#include "ptxlower/Compiler.h"

namespace llvm {
class Module;
} // namespace llvm

namespace ptxlower {

class Outliner;
class Store;

/// The last compile of a source under some flags.
struct Recipe {
  Inputs Read;
  /// The key of its output.
  std::string Module;
  std::string Log;
  std::vector<Diagnostic> Diagnostics;
  /// Its rule for make.
  std::string Rule;
  /// Of its Demand, and of its log up to then.
  std::string Kernels;
  /// How often the frontend has run for this source.
  uint32_t Parses = 0;
  bool IsMostlyKernels = false;
};

class ResultCache {
public:
  struct Keys {
    /// All that the compile is given, but for its files' contents.
    std::string Source;
    /// All that the optimizer and the backend are given, but for the module.
    std::string Backend;
    /// The same without the target, if others may have the same code.
    std::string Generation;
  };

  /// The compile of \p Source adds its messages to \p Messages.
  ResultCache(Store &Kept, Keys Flags, const Request &Source, Result &Messages,
              bool Remarks);

  /// The compile must read the disk through this.
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> disk() { return Disk; }

  /// Returns whether the compile need not start.
  bool recall(clang::CompilerInstance &CI, llvm::vfs::FileSystem *Memory);
  /// False if the flags rule this cache out.
  bool isActive() const { return Outlines; }

  /// Whether building or proving a layer is likely to pay.
  bool wantsLayers() const;
  void useLayers(const Preamble &P, const Chain &Layers);
  /// Whether a compile has had the module with that fingerprint.
  bool knows(llvm::StringRef Module) const;
  /// A layer is being proven, which takes the whole module.
  void insistOnModule() { IsEdit = false; }
  /// Says something of a cache, but not in the log that is kept.
  void remark(llvm::StringRef Cache, llvm::StringRef Text);

  /// The result must come before CodeGen in the MultiplexConsumer.
  std::unique_ptr<clang::ASTConsumer> watch(EmissionQueue &Queue);
  /// Takes the module as the frontend made it, and empties it if it is known.
  void see(llvm::Module &M);
  /// The same after the first passes, for the module of another target.
  void seeLowered(llvm::Module &M);
  bool sharesTargets() const { return !Flags.Generation.empty(); }

  /// For the code of a single kernel, under the fingerprint of its IR.
  std::optional<std::string> loadKernel(llvm::StringRef Kernel) const;
  void saveKernel(llvm::StringRef Kernel, llvm::StringRef Code) const;

  /// Takes the compile's output and its rule for make, or gives the known ones.
  void finish(bool Succeeded, llvm::SmallVectorImpl<char> &Output,
              std::string &Rule);

private:
  class Watcher;
  bool load(const std::string &Module, llvm::StringRef Because);
  bool hasDeviceCode(const EmissionQueue &Queue,
                     llvm::ArrayRef<const clang::NamedDecl *> Postponed);
  std::string keyOfKernel(llvm::StringRef Kernel) const;
  void outlineInputs();
  void save(llvm::StringRef Output);

  Store &Kept;
  Keys Flags;
  const Request &Source;
  Result &Messages;
  bool WantsRemarks;
  llvm::IntrusiveRefCntPtr<InputRecorder> Disk;
  clang::CompilerInstance *CI = nullptr;
  llvm::vfs::FileSystem *Memory = nullptr;
  Outliner *Outlines = nullptr;

  std::optional<Recipe> Last;
  /// Only the contents of files differ from the last compile.
  bool IsEdit = false;
  Recipe Next;
  Demand Wanted;
  Result Remarks;
  std::optional<std::string> Known;
  /// Under this key, other targets find the key of the output.
  std::string SharedKey;
  size_t BytesBeforeKernels = 0;
  size_t MessagesBeforeBackend = 0;
  /// A layer has some of the source's own declarations.
  bool SourceIsInLayer = false;
  bool RepeatsLastLog = false;
  bool IsRepeatable = true;
};

} // namespace ptxlower

#endif // PTXLOWER_CACHE_RESULTCACHE_H
