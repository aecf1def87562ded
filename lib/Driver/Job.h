//===- Job.h - Step 2: plans a job for each input and target --------------===//

#ifndef PTXLOWER_DRIVER_JOB_H
#define PTXLOWER_DRIVER_JOB_H

#include "Options/Installation.h"
#include "Options/Settings.h"
#include "ptxlower/Compiler.h"

namespace ptxlower {

/// One input, compiled for one target. It refers to the settings and the input
/// that it was planned for.
struct Job {
  const Settings &Args;
  /// Its text is set, and its options are not read.
  const Request &Input;
  Installation Where;
  bool IsIR = false;
  Target GPU;
  /// Names the output among those for other targets.
  std::string TargetName;
  /// The command line of clang's driver.
  std::vector<std::string> Clang;
  /// That of ptxas, less its files, if the output is a cubin.
  std::vector<std::string> Ptxas;
};

llvm::Expected<std::vector<Job>>
planJobs(const Settings &Args, const Installation &Where, const Request &Input);

/// The command line of ptxas, less its files, for the first target of \p Args.
llvm::Expected<std::vector<std::string>>
planAssembly(const Settings &Args, const Installation &Where);

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_JOB_H
