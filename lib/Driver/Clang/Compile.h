//===- Compile.h - The parts of running a job -----------------------------===//

#ifndef PTXLOWER_DRIVER_CLANG_COMPILE_H
#define PTXLOWER_DRIVER_CLANG_COMPILE_H

#include "Driver/Clang/Job.h"

namespace clang {
class CompilerInvocation;
} // namespace clang

namespace ptxlower {

class Cores;
class Reliance;
class Store;

/// What a job runs with.
struct Resources {
  /// The frontend's command line, which does not depend on the input.
  const clang::CompilerInvocation &CC1;
  /// Null for an uncached compile.
  Store *Cache;
  Reliance &Relies;
  bool ShortLived;
  /// Positions in the module cost time, and only the passes' errors need them.
  bool TracksLocations;
  /// For the kernels, or null if the module is to stay whole.
  const Cores *Threads;
};

/// Has clang's driver make the frontend's command line. It is null if \p Into
/// got an error.
std::shared_ptr<const clang::CompilerInvocation> buildCC1(const Job &J,
                                                          Verdict &Into);

/// These add their messages and their output to \p Into.
void compileSource(const Job &J, const Resources &With, Verdict &Into);
void compileIR(const Job &J, const Resources &With, Verdict &Into);

/// The target that the functions of an IR module ask for, if any.
std::optional<Target> targetOfIR(llvm::StringRef Source, const Release &CUDA);

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_CLANG_COMPILE_H
