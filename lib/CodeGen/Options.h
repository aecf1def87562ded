//===- Options.h - What the passes can be told ----------------------------===//

#ifndef PTXLOWER_CODEGEN_OPTIONS_H
#define PTXLOWER_CODEGEN_OPTIONS_H

#include "Builtins/Target.h"
#include "llvm/Support/MemoryBufferRef.h"
#include <functional>

namespace ptxlower {

/// A position in the source, and the function that holds it.
struct SourceFrame {
  std::string File;
  unsigned Line = 0;
  unsigned Column = 0;
  std::string Function;
};

/// Takes an error and the calls that lead to it, innermost first.
using ErrorHandler =
    std::function<void(llvm::StringRef Message, llvm::ArrayRef<SourceFrame>)>;

struct PassOptions {
  /// Plain atomic builtins have system scope, as in upstream clang.
  bool UnscopedIsSystem = false;
  /// Atomics stay LLVM instructions instead of becoming inline PTX.
  bool KeepIR = false;
  /// Debug locations exist only for error messages, and are dropped at the end.
  bool DropLocations = false;
  /// The output is IR, where clang's numbers for source positions mean nothing.
  bool DropCookies = false;
  /// If unset, each function's attributes give the target.
  std::optional<Target> ForcedTarget;
  /// Returns the bitcode of libdevice, if the module is to be linked with it.
  std::function<llvm::MemoryBufferRef()> Libdevice;
  /// If unset, errors go to the LLVMContext.
  ErrorHandler OnError;

  /// Applies a plugin argument. Returns false for one that does not exist.
  bool parse(llvm::StringRef Argument) {
    if (Argument == "keep-ir")
      KeepIR = true;
    else if (Argument == "unscoped=system" || Argument == "unscoped=device")
      UnscopedIsSystem = Argument.ends_with("system");
    else
      return false;
    return true;
  }
};

} // namespace ptxlower

#endif // PTXLOWER_CODEGEN_OPTIONS_H
