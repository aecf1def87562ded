//===- LLVMOptions.h - Confines LLVM's options to one compile -------------===//

#ifndef PTXLOWER_DRIVER_CLANG_LLVMOPTIONS_H
#define PTXLOWER_DRIVER_CLANG_LLVMOPTIONS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <shared_mutex>

namespace clang {
class CompilerInvocation;
} // namespace clang

namespace ptxlower {

/// LLVM's options are global, in this library's own copy of LLVM. Compiles that
/// keep the defaults run side by side. One that sets an option runs alone, and
/// the defaults are back when this object is destroyed.
class LLVMOptions {
public:
  LLVMOptions() = default;
  ~LLVMOptions();
  LLVMOptions(const LLVMOptions &) = delete;
  LLVMOptions &operator=(const LLVMOptions &) = delete;

  llvm::Error apply(const clang::CompilerInvocation &CC1);

private:
  std::shared_lock<std::shared_mutex> Shared;
  std::unique_lock<std::shared_mutex> Alone;
};

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_CLANG_LLVMOPTIONS_H
