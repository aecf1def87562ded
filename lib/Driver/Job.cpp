//===- Job.cpp - Step 2: plans a job for each input and target ------------===//

#include "Driver/Job.h"
#include "Driver/Assembler.h"
#include "Driver/Compile.h"
#include "Driver/Input.h"
#include "Support/Recovery.h"

using namespace llvm;

namespace ptxlower {

static constexpr Target DefaultTarget{90};

static bool isIR(const Request &Input, const Settings &Args) {
  StringRef Name = Input.Name;
  return Args.IsIR.value_or(Name.ends_with(".ll") || Name.ends_with(".bc") ||
                            StringRef(*Input.Text).starts_with("BC\xC0\xDE"));
}

static std::vector<std::string> clangCommand(const Settings &Args, Target GPU,
                                             const Installation &Where) {
  // Clang 22 has no family targets; Instance puts the suffix back.
  if (GPU.Variant == 'f')
    GPU.Variant = 0;
  std::vector<std::string> Command = {PTXLOWER_CLANG,
                                      "--driver-mode=g++",
                                      "--cuda-device-only",
                                      "-S",
                                      "-O3",
                                      "--cuda-gpu-arch=" + GPU.name(),
                                      "-fuse-cuid=none",
                                      "-fno-color-diagnostics",
                                      "-Wno-unknown-cuda-version",
                                      "--start-no-unused-arguments",
                                      "--no-cuda-version-check",
                                      "--end-no-unused-arguments"};
  if (Where.Toolkit.empty())
    append_values(Command, "-nocudainc", "-nocudalib", "--cuda-feature=+ptx88");
  else
    Command.push_back("--cuda-path=" + Where.Toolkit);
  append_range(Command, Args.Clang);
  return Command;
}

/// A virtual target alone is assembled for the GPU of the same name.
static std::vector<RealTarget> realTargets(const Architecture &Each) {
  return Each.Real.empty() ? std::vector<RealTarget>{{Each.Virtual.name()}}
                           : Each.Real;
}

Expected<std::vector<Job>> planJobs(const Settings &Args,
                                    const Installation &Where,
                                    const Request &Input) {
  if (Error TooLarge = checkInputSize(Input.Name, Input.Text->size()))
    return TooLarge;
  bool IsIR = isIR(Input, Args);
  bool MakesCubin = Args.Emit == OutputKind::Cubin;
  if (MakesCubin || (!IsIR && Args.NeedsToolkitHeaders))
    if (Error Missing = Where.requireToolkit())
      return Missing;

  std::vector<Architecture> Targets = Args.Targets;
  if (Targets.empty()) {
    std::optional<Target> Stated;
    // If reading the IR crashes, the job will say so.
    if (std::string Ignored; IsIR)
      consumeError(
          runRecoverably([&] { Stated = targetOfIR(*Input.Text); }, Ignored));
    Targets.push_back({Stated.value_or(DefaultTarget), {}});
  }

  std::vector<Job> Jobs;
  for (const Architecture &Each : Targets)
    for (const RealTarget &Real : realTargets(Each)) {
      std::string Name = MakesCubin ? Real.Name : Each.Virtual.name();
      if (none_of(Jobs, [&](const Job &J) { return J.TargetName == Name; }))
        Jobs.push_back({Args, Input, Where, IsIR, Each.Virtual, Name,
                        clangCommand(Args, Each.Virtual, Where),
                        MakesCubin ? ptxasCommand(Args, Real, Where)
                                   : std::vector<std::string>()});
    }
  return Jobs;
}

Expected<std::vector<std::string>> planAssembly(const Settings &Args,
                                                const Installation &Where) {
  if (Error Missing = Where.requireToolkit())
    return Missing;
  Architecture First = Args.Targets.empty() ? Architecture{DefaultTarget, {}}
                                            : Args.Targets.front();
  return ptxasCommand(Args, realTargets(First).front(), Where);
}

} // namespace ptxlower
