//===- Job.h - One input, compiled for one target -------------------------===//

#ifndef PTXLOWER_DRIVER_JOB_H
#define PTXLOWER_DRIVER_JOB_H

#include "Driver/Arguments.h"
#include "ptxlower/Compiler.h"

namespace clang {
class CompilerInvocation;
} // namespace clang

namespace ptxlower {

class Store;

/// Where the headers of a Request appear to be.
constexpr llvm::StringLiteral MemoryHeaderFolder = "/<memory>/";

/// The frontend's command line, which does not depend on the input.
struct FrontendCommand {
  std::vector<std::string> Words;
  std::shared_ptr<const clang::CompilerInvocation> Parsed;
};

struct Job {
  const Request &Input;
  const Arguments &Args;
  /// Null-terminated.
  llvm::StringRef Source;
  Target GPU;
  const FrontendCommand &CC1;
  bool ShortLived;
  /// Null for an uncached compile.
  Store *Cache;
};

/// Has clang's driver turn \p Args into a frontend command line. It is null if
/// \p Into got an error.
std::shared_ptr<const FrontendCommand> buildCC1(const Arguments &Args,
                                                const Target &GPU,
                                                llvm::StringRef Toolkit,
                                                Result &Into);

Result compileSource(const Job &J);
Result compileIR(const Job &J);

/// The target that the functions of an IR module ask for, if any.
std::optional<Target> targetOfIR(llvm::StringRef Source);

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_JOB_H
