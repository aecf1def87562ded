//===- Runner.h - Runs the jobs of the linked clang -----------------------===//

#ifndef PTXLOWER_DRIVER_CLANG_RUNNER_H
#define PTXLOWER_DRIVER_CLANG_RUNNER_H

#include "Cache/Store.h"
#include "Driver/Clang/Compile.h"
#include "llvm/ADT/StringMap.h"

namespace ptxlower {

/// Keeps what is worth keeping between jobs. Threads may share one.
class Runner {
public:
  explicit Runner(CompilerSettings Settings);

  Verdict run(const Job &J, const Cores &Threads);
  Store &cache() { return Cache; }

private:
  Verdict compile(const Job &J, Store *Layers, Reliance &Relies,
                  bool TracksLocations, const Cores *Threads);
  std::shared_ptr<const clang::CompilerInvocation> cc1(const Job &J,
                                                       Verdict &Into);

  bool ShortLived;
  Store Cache;
  std::mutex Mutex;
  llvm::StringMap<std::shared_ptr<const clang::CompilerInvocation>> Invocations;
};

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_CLANG_RUNNER_H
