//===- CarryOut.cpp - Runs a plan for either command ----------------------===//

#include "Commands.h"
#include "Driver/Executor.h"
#include "Support/Signals.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Threading.h"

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

Expected<int> carryOut(const Plan &P, const Settings &Args, Workspace &Files) {
  auto Show = [](const Step &S) { show(S.Command); };
  if (Args.IsDryRun) {
    for_each(P.Steps, Show);
    return EXIT_SUCCESS;
  }
  Execution How;
  How.Threads = hardware_concurrency(Args.Threads).compute_thread_count();
  if (Args.Verbose)
    How.OnStart = Show;
  // So that the intermediate files are removed first.
  deferSignals();
  Result Outcome;
  if (Error Failure = execute(P, Files, How, Outcome))
    return Failure;
  // ptxas and nvlink fail with 255, which xargs takes for a reason to stop.
  return Outcome.Succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}

} // namespace ptxlower
