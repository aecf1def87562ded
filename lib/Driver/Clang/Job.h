//===- Job.h - One run of the clang that is linked in ---------------------===//

#ifndef PTXLOWER_DRIVER_CLANG_JOB_H
#define PTXLOWER_DRIVER_CLANG_JOB_H

#include "Driver/Toolkit.h"
#include "Options/Settings.h"
#include "ptxlower/Compiler.h"

namespace ptxlower {

/// Where clang's own headers appear to be.
constexpr llvm::StringLiteral ClangFolder = "/<clang>";

/// A header there that undefines __clang__.
constexpr llvm::StringLiteral NotClangHeader = "/<clang>/not_clang.h";

/// Another there, which the host's side takes for its fat binary, and its text.
constexpr llvm::StringLiteral PlaceholderFile = "/<clang>/placeholder.fatbin";
constexpr llvm::StringLiteral PlaceholderText = "ptxlower's placeholder..";

enum class OutputKind : uint8_t { PTX, LLVM, Object, Preprocessed, Nothing };
constexpr llvm::StringRef OutputKindNames[] = {"ptx", "llvm", "object",
                                               "preprocessed", "nothing"};

struct Verdict : Result {
  /// The failure came from a check of builtins, or from a limit on input. No
  /// other compiler is to be asked.
  bool IsFinal = false;
  bool HitCache = false;
  /// The frontend found no error.
  bool HadModule = false;
  /// Its kernels could not be compiled one by one.
  bool NeedsWholeModule = false;
};

/// One input, compiled for one side and one target.
struct Job {
  FrontendSettings Args;
  /// Its text is set, and its options are not read.
  std::shared_ptr<const Request> Input;
  Toolkit Where;
  OutputKind Emit = OutputKind::PTX;
  /// The flags of clang's driver, without the input and the output.
  Words Clang;
  /// Clang names some files of the host's side after the object.
  std::string Output;
  bool IsIR = false;
  /// The log and the PTX's banner have NVRTC's form.
  bool PosesAsNVRTC = false;

  /// Keeps static names apart in a link, unless a flag does.
  std::string UnitID = {};
  /// Such as 8, if the command has another target that shares code with this
  /// one.
  std::optional<unsigned> Generation = {};
  /// If set, clang writes there how long each part took.
  std::string TraceFile = {};
  unsigned TraceGranularity = 0;

  bool isForHost() const {
    return !Clang.empty() && Clang.front() == "--cuda-host-only";
  }
};

/// Fails \p Into with an error that has no source position.
void addError(Result &Into, llvm::Error Failure);

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_CLANG_JOB_H
