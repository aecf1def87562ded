//===- CarryOut.cpp - Runs a plan for either command ----------------------===//

#include "Commands.h"
#include "Driver/Cores.h"
#include "Driver/Executor.h"
#include "Support/Signals.h"
#include "Timeline.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace ptxlower {

void show(const Words &Command) {
  if (Command.empty())
    return;
  std::string Line = "#$";
  raw_string_ostream OS(Line);
  for (StringRef Word : Command)
    sys::printArg(OS << ' ', Word,
                  Word.empty() || Word.find_first_of("#&'()*;<>?[]`{|}") !=
                                      StringRef::npos);
  errs() << Line << '\n';
}

void reportHandover(StringRef Input, const Settings &Args, const Cause &Why,
                    bool Succeeded) {
  raw_ostream &OS = WithColor::note(errs(), "ptxlower-nvcc");
  if (!Succeeded) {
    OS << "'" << Input << "' fails with nvcc too, and those are its errors\n";
    return;
  }
  OS << "nvcc compiled '" << Input << "': " << Why.Reason << '\n';
  HandoverRecord(Input, join(Args.ForOneInput, " ")).remember(Why);
  noteEvent(Event::HandedOver, Input.str() + ": " + Why.Reason);
}

static Error reportTimes(const Timeline &Times, const Plan &P,
                         const Settings &Args) {
  if (!Args.TimesFile.empty())
    if (Error Failure = Times.appendTable(Args.TimesFile))
      return Failure;
  if (Args.TraceFile.empty() || P.Outputs.empty())
    return Error::success();
  StringRef Name = Args.TraceFile == "-" ? P.Outputs.front() : Args.TraceFile;
  Name.consume_back(".json");
  return Times.writeTrace(Name.str() + ".json");
}

Expected<int> carryOut(const Plan &P, const Settings &Args, Workspace &Files) {
  auto Show = [](const Step &S) { show(S.Command); };
  if (Args.IsDryRun) {
    for (auto [Index, S] : enumerate(P.Steps)) {
      auto U = find_if(P.Units, [&, At = Index](const Unit &Each) {
        return Each.Known && Each.First <= At && At < Each.End;
      });
      if (U == P.Units.end())
        Show(S);
      else if (Index == U->First)
        show(U->Nvcc);
    }
    return EXIT_SUCCESS;
  }
  Execution How;
  if (!Args.Threads || Args.AsksJobserver)
    How.Make = findJobserver();
  How.Threads = hardware_concurrency(Args.Threads.value_or(How.Make ? 0 : 1))
                    .compute_thread_count();
  Timeline Times(P);
  How.OnStart = [&](const Step &S) {
    if (Args.Verbose)
      Show(S);
    Times.start(S);
  };
  How.OnSuccess = [&](const Step &S) { Times.end(S); };
  How.OnCompiled = [](const Verdict &Outcome) {
    noteEvent(Outcome.HitCache ? Event::Hit : Event::Miss);
  };
  How.OnUnit = [&](const Unit &U, const std::optional<Cause> &Why,
                   bool Succeeded) {
    if (Why)
      return reportHandover(U.Input, Args, *Why, Succeeded);
    HandoverRecord(U.Input, join(Args.ForOneInput, " ")).forget();
    noteEvent(Event::Compiled);
  };
  // So that the intermediate files are removed first.
  deferSignals();
  Verdict Outcome;
  if (Error Failure = execute(P, Files, How, Outcome))
    return Failure;
  if (Outcome.Succeeded)
    if (Error Failure = reportTimes(Times, P, Args))
      return Failure;
  // ptxas and nvlink fail with 255, which xargs takes for a reason to stop.
  return Outcome.Succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}

} // namespace ptxlower
