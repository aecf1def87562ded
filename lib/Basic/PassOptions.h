//===- PassOptions.h - What the passes can be told ------------------------===//

#ifndef PTXLOWER_BASIC_PASSOPTIONS_H
#define PTXLOWER_BASIC_PASSOPTIONS_H

#include "Basic/Target.h"
#include "llvm/Support/MemoryBufferRef.h"
#include <functional>
#include <vector>

namespace llvm {
class Function;
class Module;
} // namespace llvm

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

/// For single precision, as nvcc's --prec-div and --use_fast_math select it.
enum class Division : uint8_t { IEEE, FullRange, Approximate };

struct MathOptions {
  /// If unset, clang's own flags decide.
  std::optional<bool> FlushDenormals;
  std::optional<bool> FuseMultiplyAdd;
  Division Divide = Division::IEEE;
  bool ApproximateSquareRoot = false;
  /// sinf becomes __sinf, and so on.
  bool FastFunctions = false;
};

/// What infer-global-pointers knows of code that is in several modules.
struct AddressFacts {
  /// A kernel may leave an address in memory that is not global, for another.
  bool Leak = false;
  /// A pointer that is read from memory was taken for global.
  bool AreTrusted = false;
};

struct PassOptions {
  MathOptions Math;
  /// For kernels that state no limit of their own; 0 means none.
  unsigned MaxRegisters = 0;
  /// Each pointer parameter of a kernel is __restrict__.
  bool RestrictsKernels = false;
  /// No other module calls this one's functions.
  bool IsWholeProgram = false;
  /// The full names of tuning passes that do not run.
  std::vector<llvm::StringRef> Disabled;
  /// Plain atomic builtins have system scope, as in upstream clang.
  bool UnscopedIsSystem = false;
  /// Atomics stay LLVM instructions instead of becoming inline PTX.
  bool KeepIR = false;
  /// Remarks say what slows a kernel down.
  bool ExplainsKernels = false;

  /// A kernel of another file is launched by the name that nvcc gives it.
  bool CallsNvccNames = false;

  /// Each file launches its own copy of a kernel template.
  bool HasStaticTemplateStubs = true;
  /// Whether a shared library keeps its kernels and variables to itself. If
  /// unset, it exports them, but uses no other library's in their place.
  std::optional<bool> HidesDeviceEntities;

  // No flag sets the rest.

  /// The object's device code is for clang's linker wrapper, and not nvlink.
  bool NeedsClangLinker = false;
  /// The device code will not be linked with any other.
  bool IsClosed = false;
  /// The IR comes straight from clang.
  bool IsFromSource = false;
  /// The IR is a kernel as OnInlined saw it, and the optimizer goes on from
  /// there.
  bool IsInlined = false;
  /// Clang writes a plain conversion as a saturating one, which it never folds.
  bool MarksConversions = false;
  /// Errors get their lines even without debug information.
  bool TracksLocations = true;
  /// Debug locations exist only for error messages, and are dropped at the end.
  bool DropLocations = false;
  /// The output is IR, where clang's numbers for source positions mean nothing.
  bool DropCookies = false;
  /// Tells apart the host's modules for one source under different flags.
  std::string UnitID;
  /// If unset, each function's attributes give the target. It may be one that
  /// LLVM lacks.
  std::optional<Target> ForcedTarget;
  /// Returns the bitcode of libdevice, if the module is to be linked with it.
  std::function<llvm::MemoryBufferRef()> Libdevice;
  /// If set, the module is a part of the program, and adds its own facts.
  AddressFacts *Addresses = nullptr;
  /// Sees the module as the frontend made it.
  std::function<void(llvm::Module &)> OnModule;
  /// Sees it again once all that depends on the target's number is lowered.
  std::function<void(llvm::Module &)> OnLowered;
  /// Sees each kernel when its calls have been inlined, and returns whether it
  /// changed that.
  std::function<bool(llvm::Function &, const PassOptions &)> OnInlined;
  /// Sees the module as the backend gets it.
  std::function<void(llvm::Module &)> OnOptimized;
  /// Tells a position in the user's own code from one in a library's.
  std::function<bool(const SourceFrame &)> IsUsers;
  /// If unset, errors go to the LLVMContext.
  ErrorHandler OnError;
};

} // namespace ptxlower

#endif // PTXLOWER_BASIC_PASSOPTIONS_H
