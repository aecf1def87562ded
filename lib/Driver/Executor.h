//===- Executor.h - Runs the steps of a plan ------------------------------===//

#ifndef PTXLOWER_DRIVER_EXECUTOR_H
#define PTXLOWER_DRIVER_EXECUTOR_H

#include "Driver/Plan.h"

namespace llvm {
class JobserverClient;
} // namespace llvm

namespace ptxlower {

class Runner;

struct Execution {
  /// A library is a guest in its process. It gives the runner for its jobs, has
  /// one step run at a time, and gets all messages in the result. Without this,
  /// each job gets a process, and messages are printed as they come.
  Runner *Guest = nullptr;
  unsigned Threads = 1;
  /// If set, each thread but the first needs one of its slots.
  llvm::JobserverClient *Make = nullptr;
  /// Called as each step starts, and after it has succeeded.
  std::function<void(const Step &)> OnStart = nullptr;
  std::function<void(const Step &)> OnSuccess = nullptr;
  /// Called in a job's own process.
  std::function<void(const Verdict &)> OnCompiled = nullptr;
  /// Called once a unit's output exists, or nvcc has failed too. There is a
  /// cause if the unit was handed over.
  std::function<void(const Unit &, const std::optional<Cause> &,
                     bool Succeeded)>
      OnUnit = nullptr;
};

/// No step still runs when this returns. The error is for a failure that no
/// step has reported; \p Into says whether all succeeded.
llvm::Error execute(const Plan &P, Workspace &Files, const Execution &How,
                    Verdict &Into);

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_EXECUTOR_H
