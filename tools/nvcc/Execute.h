//===- Execute.h - Running the steps of a plan ----------------------------===//

#ifndef PTXLOWER_NVCC_EXECUTE_H
#define PTXLOWER_NVCC_EXECUTE_H

#include "Plan.h"

namespace ptxlower::nvcc {

/// From now on, a signal that would end the process stops execute() instead.
void deferSignals();
/// Ends the process by that signal, if one came.
void raiseDeferredSignal();

/// Prints \p Command as nvcc's -v does.
void show(const Words &Command);

/// Returns the status of the first command that fails, or 0. No command still
/// runs by then.
llvm::Expected<int> execute(llvm::ArrayRef<Step> Steps, unsigned Threads,
                            bool Verbose);

} // namespace ptxlower::nvcc

#endif // PTXLOWER_NVCC_EXECUTE_H
