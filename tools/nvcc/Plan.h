//===- Plan.h - The steps of one command ----------------------------------===//

#ifndef PTXLOWER_NVCC_PLAN_H
#define PTXLOWER_NVCC_PLAN_H

#include "Targets.h"

namespace ptxlower::nvcc {

struct Step {
  Words Command;
  /// If set, this runs in place of a command.
  std::function<llvm::Error()> Action = nullptr;
  /// It may run beside the steps before it, back to the last that may not, once
  /// the step at this index has ended.
  std::optional<size_t> After = std::nullopt;
  bool IsParallel = false;
};

struct Plan {
  std::vector<Step> Steps;
  /// The files that remain, unless a step fails.
  Words Outputs;
  /// For --run.
  Words Program;
};

/// Intermediate files go into the folder \p Scratch.
llvm::Expected<Plan> makePlan(const Request &R, const Toolchain &Tools,
                              llvm::ArrayRef<DeviceTarget> Targets,
                              llvm::StringRef Scratch);

} // namespace ptxlower::nvcc

#endif // PTXLOWER_NVCC_PLAN_H
