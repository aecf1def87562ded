//===- Compiler.cpp - CUDA source or LLVM IR in, PTX out ------------------===//

#include "ptxlower/Compiler.h"
#include "Driver/Assembler.h"
#include "Driver/DiagnosticLog.h"
#include "Driver/Input.h"
#include "Driver/Runner.h"

using namespace llvm;

namespace ptxlower {

struct Compiler::State : Runner {
  using Runner::Runner;
};

Compiler::Compiler(CompilerSettings Settings)
    : Shared(std::make_unique<State>(Settings)) {}

Compiler::~Compiler() = default;

/// Does the steps that all calls start with, and then \p Work.
static Result withOptions(
    const std::vector<std::string> &Options,
    function_ref<Expected<Result>(const Settings &, const Installation &)>
        Work) {
  Expected<Settings> Args = Settings::parse(Options);
  Expected<Installation> Where =
      Args ? Installation::find(Args->CudaPath) : Args.takeError();
  Result Outcome;
  if (Error Failure =
          Where ? Work(*Args, *Where).moveInto(Outcome) : Where.takeError())
    addError(Outcome, std::move(Failure));
  return Outcome;
}

Result Compiler::compile(const Request &Input) const {
  auto Work = [&](const Settings &Args,
                  const Installation &Where) -> Expected<Result> {
    std::optional<Request> Read;
    if (!Input.Text)
      if (Error Unreadable =
              readInput(Input.Name).moveInto(Read.emplace(Input).Text))
        return Unreadable;
    Expected<std::vector<Job>> Jobs =
        planJobs(Args, Where, Read ? *Read : Input);
    if (!Jobs)
      return Jobs.takeError();
    if (Jobs->size() > 1 || !Args.Inputs.empty() || !Args.Output.empty() ||
        Args.Asks != Query::None)
      return createStringError("the options of one compile take no input, no "
                               "-o, no query, and at most one target");
    return Shared->run(Jobs->front());
  };
  return withOptions(Input.Options, Work);
}

Result Compiler::assemble(const std::string &PTX,
                          const std::vector<std::string> &Options) const {
  auto Work = [&](const Settings &Args,
                  const Installation &Where) -> Expected<Result> {
    Expected<std::vector<std::string>> Ptxas = planAssembly(Args, Where);
    Result Outcome;
    Outcome.Succeeded = true;
    Outcome.Output = PTX;
    if (Error Failure =
            Ptxas ? Assembler(*Ptxas).assemble(Outcome) : Ptxas.takeError())
      return Failure;
    return Outcome;
  };
  return withOptions(Options, Work);
}

} // namespace ptxlower
