//===- KernelsApart.h - Compiles a module's large kernels one by one ------===//

#ifndef PTXLOWER_DRIVER_CLANG_KERNELSAPART_H
#define PTXLOWER_DRIVER_CLANG_KERNELSAPART_H

#include "Driver/Clang/KernelPart.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace ptxlower {

class Cores;
class ResultCache;

/// They can then run side by side, and be found in the cache. Neither changes
/// the output.
class KernelsApart {
public:
  /// Whether a kernel's compile gives nothing but its PTX.
  static bool suits(const clang::CompilerInstance &CI);

  /// Hooks into \p Passes. \p Results may be null.
  KernelsApart(clang::CompilerInstance &CI, PassOptions &Passes,
               ResultCache *Results, const Cores &Threads);

  /// The module has to be compiled again, as a whole.
  bool hasFailed() const { return HasFailed; }
  /// Completes the PTX of the module that the kernels were taken from.
  std::string complete(llvm::StringRef PTX) const {
    return KernelPart::insert(Parts, PTX);
  }

private:
  bool take(llvm::Function &Kernel, const PassOptions &Given);
  std::optional<KernelCode> compile(const KernelPart &Part) const;
  std::vector<std::optional<KernelCode>> compileAll() const;
  bool finish(llvm::Module &Rest);

  clang::CompilerInstance &CI;
  ResultCache *Results;
  const Cores &Threads;
  PassOptions Options;
  /// Of what stays in the module.
  AddressFacts Addresses;
  std::vector<KernelPart> Parts;
  bool HasFailed = false;
};

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_CLANG_KERNELSAPART_H
