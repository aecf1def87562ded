//===- Execute.cpp - Running the steps of a plan --------------------------===//

#include "Execute.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Program.h"
#include <csignal>
#include <sys/wait.h>

using namespace llvm;

namespace ptxlower::nvcc {

static volatile std::sig_atomic_t Deferred = 0;

void deferSignals() {
  // Without SA_RESTART, the signal also ends a wait.
  struct sigaction Handler = {};
  Handler.sa_handler = [](int Signal) { Deferred = Signal; };
  for (int Signal : {SIGHUP, SIGINT, SIGPIPE, SIGTERM})
    if (std::signal(Signal, SIG_IGN) != SIG_IGN)
      sigaction(Signal, &Handler, nullptr);
}

void raiseDeferredSignal() {
  if (!Deferred)
    return;
  std::signal(Deferred, SIG_DFL);
  std::raise(Deferred);
}

void show(const Words &Command) {
  std::string Line = "#$";
  raw_string_ostream OS(Line);
  for (StringRef Word : Command)
    sys::printArg(OS << ' ', Word,
                  Word.find_first_of("#&'()*;<>?[]`{|}") != StringRef::npos);
  errs() << Line << '\n';
}

namespace {

class Executor {
public:
  Executor(ArrayRef<Step> Steps, bool Verbose)
      : Steps(Steps), States(Steps.size()), Verbose(Verbose) {}

  Expected<int> run(unsigned Threads);

private:
  enum State : uint8_t { Waiting, Started, Ended };

  std::optional<size_t> nextReady() const;
  Error start(size_t Index);
  void waitForOne();

  ArrayRef<Step> Steps;
  std::vector<State> States;
  DenseMap<pid_t, size_t> Running;
  bool Verbose;
  int Status = 0;
};

} // namespace

std::optional<size_t> Executor::nextReady() const {
  bool AllEnded = true;
  for (auto [Index, S] : enumerate(Steps)) {
    if (States[Index] == Waiting &&
        (S.IsParallel ? !S.After || States[*S.After] == Ended : AllEnded))
      return Index;
    if (States[Index] != Ended && !S.IsParallel)
      break;
    AllEnded &= States[Index] == Ended;
  }
  return std::nullopt;
}

Error Executor::start(size_t Index) {
  const Step &S = Steps[Index];
  States[Index] = S.Action ? Ended : Started;
  if (S.Action)
    return S.Action();
  if (Verbose)
    show(S.Command);
  ErrorOr<std::string> Program = sys::findProgramByName(S.Command.front());
  std::string Reason = "it is not on PATH";
  SmallVector<StringRef> Arguments(S.Command.begin(), S.Command.end());
  pid_t Child = Program ? sys::ExecuteNoWait(*Program, Arguments, std::nullopt,
                                             {}, 0, &Reason)
                              .Pid
                        : 0;
  if (!Child)
    return createStringError("cannot run '" + S.Command.front() +
                             "': " + Reason);
  Running[Child] = Index;
  return Error::success();
}

void Executor::waitForOne() {
  if (Deferred || Status)
    for (pid_t Child : Running.keys())
      kill(Child, SIGTERM);
  int Outcome = 0;
  auto Found = Running.find(wait(&Outcome));
  if (Found == Running.end())
    return;
  if (WIFSIGNALED(Outcome) && !Deferred && !Status)
    warn("'" + Steps[Found->second].Command.front() +
         "' ended: " + strsignal(WTERMSIG(Outcome)));
  // ptxas and nvlink fail with 255, which xargs takes for a reason to stop.
  if (Outcome)
    Status = 1;
  States[Found->second] = Ended;
  Running.erase(Found);
}

Expected<int> Executor::run(unsigned Threads) {
  Error Failure = Error::success();
  for (;;) {
    std::optional<size_t> Next = nextReady();
    if (Next && !Failure && !Status && !Deferred && Running.size() < Threads)
      Failure = start(*Next);
    else if (!Running.empty())
      waitForOne();
    else
      break;
  }
  if (Failure)
    return Failure;
  return Deferred ? 1 : Status;
}

Expected<int> execute(ArrayRef<Step> Steps, unsigned Threads, bool Verbose) {
  return Executor(Steps, Verbose).run(Threads);
}

} // namespace ptxlower::nvcc
