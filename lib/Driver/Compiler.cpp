//===- Compiler.cpp - CUDA source or LLVM IR in, PTX out ------------------===//

#include "ptxlower/Compiler.h"
#include "Driver/Clang/Runner.h"
#include "Driver/Executor.h"
#include "Driver/Tools/Tools.h"

using namespace llvm;

namespace ptxlower {

struct Compiler::State : Runner {
  using Runner::Runner;
};

Compiler::Compiler(CompilerSettings Settings)
    : Shared(std::make_unique<State>(Settings)) {}

Compiler::~Compiler() = default;

using Planning =
    function_ref<Expected<Plan>(Settings &, Toolchain &, Workspace &)>;

static Error run(const Words &Options, Planning MakePlan, Runner &Jobs,
                 Verdict &Into) {
  Expected<Settings> Args =
      Settings::parse(Options, Front::Command, Toolkit::releaseAt);
  if (!Args)
    return Args.takeError();
  Toolchain Tools;
  if (Error Failure = Toolkit::find(Args->CudaPath).moveInto(Tools.Kit))
    return Failure;
  Workspace Files = Workspace::inMemory();
  Expected<Plan> P = MakePlan(*Args, Tools, Files);
  if (Error Failure = P ? execute(*P, Files, {&Jobs}, Into) : P.takeError())
    return Failure;
  return Into.Succeeded ? Files.read(P->Outputs.front()).moveInto(Into.Output)
                        : Error::success();
}

static Result run(const Words &Options, Planning MakePlan, Runner &Jobs) {
  Verdict Outcome;
  if (Error Failure = run(Options, MakePlan, Jobs, Outcome))
    addError(Outcome, std::move(Failure));
  return static_cast<Result>(std::move(Outcome));
}

Result Compiler::compile(const Request &Input) const {
  auto MakePlan = [&](Settings &Args, Toolchain &Tools, Workspace &Files) {
    return planRequest(Args, Tools, Files, Input);
  };
  return run(Input.Options, MakePlan, *Shared);
}

Result Compiler::assemble(const std::string &PTX, const Words &Options) const {
  auto MakePlan = [&](Settings &Args, Toolchain &Tools, Workspace &Files) {
    Args.Last = Phase::Cubin;
    return planAssembly(Args, Tools, Files, PTX);
  };
  return run(Options, MakePlan, *Shared);
}

} // namespace ptxlower
