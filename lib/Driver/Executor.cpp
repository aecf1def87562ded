//===- Executor.cpp - Runs the steps of a plan ----------------------------===//

#include "Driver/Executor.h"
#include "Driver/Clang/Runner.h"
#include "Driver/EarlyInput.h"
#include "Support/Signals.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ELF.h"
#include <sys/wait.h>

using namespace llvm;

namespace ptxlower {
namespace {

struct Task {
  enum : uint8_t { Waiting, Running, Succeeded, Failed } State = Waiting;
  /// Its first files are the step's products.
  std::unique_ptr<Process> Child;
  std::unique_ptr<EarlyInput> Early;
};

class Executor {
public:
  Executor(const Plan &P, Workspace &Files, const Execution &How, Result &Into)
      : P(P), Files(Files), How(How), Into(Into), Tasks(P.Steps.size()) {}

  Error run();

private:
  std::optional<size_t> nextReady() const;
  /// These leave the task running, or say whether its step succeeded.
  Expected<bool> start(const Step &S, Task &T);
  Expected<bool> compileHere(const Step &S);
  Expected<bool> runHere(const Step &S, Task &T);
  Expected<bool> collect(const Step &S, Task &T);
  Error spawn(const Step &S, Task &T);
  Error fork(const Step &S, Task &T);
  void settle(size_t Index, Expected<bool> Outcome);
  void waitForOne();
  bool stops() const {
    return (HasFailed && !P.KeepsGoing) || (!How.Guest && hasDeferredSignal());
  }

  const Plan &P;
  Workspace &Files;
  const Execution &How;
  Result &Into;
  std::vector<Task> Tasks;
  Words Complaints;
  bool HasFailed = false;
};

} // namespace

std::optional<size_t> Executor::nextReady() const {
  for (auto [Index, S] : enumerate(P.Steps))
    if (Tasks[Index].State == Task::Waiting &&
        all_of(S.After, [&](size_t Earlier) {
          return Tasks[Earlier].State == Task::Succeeded;
        }))
      return Index;
  return std::nullopt;
}

/// A guest's step with a source is only started if it can wait for that.
Error Executor::spawn(const Step &S, Task &T) {
  bool IsEarly = T.State == Task::Waiting;
  T.Child = std::make_unique<Process>();
  Words Command = S.Command;
  auto Redirect = [&](const Step::File &Named, StringRef Path) {
    std::string &Word = Command[Named.Word];
    Word = (StringRef(Word).drop_back(Named.Path.size()) + Path).str();
  };
  std::string Path;
  for (const Step::File &Product : S.Products) {
    if (Error Failure = T.Child->addFile().moveInto(Path))
      return Failure;
    Redirect(Product, Path);
  }
  if (How.Guest && S.Source) {
    if (Error Failure = T.Child->addFile(cantFail(Files.read(S.Source->Path)))
                            .moveInto(Path))
      return Failure;
    if (IsEarly)
      Path = (T.Early = std::make_unique<EarlyInput>())->makePipe(Path);
    if (Path.empty()) {
      T = {};
      return Error::success();
    }
    Redirect(*S.Source, Path);
  }
  return T.Child->start(Command, How.Guest || !S.Complaint.empty());
}

/// LLVM's options are global, and a process gives its memory back.
Error Executor::fork(const Step &S, Task &T) {
  T.Child = std::make_unique<Process>();
  if (Error Failure = T.Child->addFile().takeError())
    return Failure;
  return T.Child->fork([&] {
    stopDeferringSignals();
    Result Outcome = Runner({/*ShortLived=*/true}).run(*S.Compile);
    if (Error Failure = T.Child->write(0, Outcome.Output))
      addError(Outcome,
               createFileError(S.Products.front().Path, std::move(Failure)));
    errs() << Outcome.Log;
    return Outcome.Succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
  });
}

Expected<bool> Executor::compileHere(const Step &S) {
  Result Outcome = How.Guest->run(*S.Compile);
  Into.Crashed |= Outcome.Crashed;
  Into.Log += Outcome.Log;
  append_range(Into.Diagnostics, Outcome.Diagnostics);
  if (!Outcome.Succeeded)
    return false;
  if (Error Failure =
          Files.write(S.Products.front().Path, std::move(Outcome.Output)))
    return Failure;
  return true;
}

Expected<bool> Executor::runHere(const Step &S, Task &T) {
  if (!T.Early) {
    if (Error Failure = spawn(S, T))
      return Failure;
    return collect(S, T);
  }
  std::string PTX = cantFail(Files.read(S.Source->Path));
  if (Error Failure = T.Child->write(S.Products.size(), PTX))
    return Failure;
  if (Error Failure = T.Early->feed(*T.Child, PTX))
    return Failure;
  return collect(S, T);
}

/// Both of its tables of headers come after the contents.
static bool isWholeCubin(StringRef Bytes) {
  auto File = expectedToOptional(object::ELF64LEFile::create(Bytes));
  return File && expectedToOptional(File->sections()) &&
         expectedToOptional(File->program_headers());
}

Expected<bool> Executor::collect(const Step &S, Task &T) {
  std::optional<int> Status = T.Child->wait();
  std::string Log = T.Child->log();
  // Only a guest can miss the status, and it runs nothing but ptxas.
  if (Status ? *Status != 0 : !isWholeCubin(T.Child->read(0))) {
    if (Status && WIFSIGNALED(*Status) && !stops())
      return createStringError("'" + S.Command.front() + "' ended: " +
                               strsignal(WTERMSIG(*Status)) + "\n" + Log);
    if (S.Complaint.empty())
      return false;
    return createStringError(S.Complaint + "\n" + Log);
  }
  if (How.Guest)
    Into.Log += Log;
  else
    errs() << Log;
  for (auto [Index, Product] : enumerate(S.Products))
    if (Error Failure = Files.write(Product.Path, T.Child->read(Index)))
      return Failure;
  return true;
}

Expected<bool> Executor::start(const Step &S, Task &T) {
  T.State = Task::Running;
  if (How.OnStart)
    How.OnStart(S);
  if (S.Make) {
    Expected<std::string> Made = S.Make(Files);
    if (Error Failure =
            Made ? Files.write(S.Products.front().Path, std::move(*Made))
                 : Made.takeError())
      return Failure;
    return true;
  }
  if (How.Guest)
    return S.Compile ? compileHere(S) : runHere(S, T);
  if (Error Failure = S.Compile ? fork(S, T) : spawn(S, T))
    return Failure;
  return true;
}

void Executor::settle(size_t Index, Expected<bool> Outcome) {
  Task &T = Tasks[Index];
  bool Succeeded = Outcome && *Outcome;
  if (!Outcome)
    Complaints.push_back(
        StringRef(toString(Outcome.takeError())).rtrim().str());
  if (Succeeded && T.Child && T.Child->id())
    return;
  T = {Succeeded ? Task::Succeeded : Task::Failed, nullptr, nullptr};
  HasFailed |= !Succeeded;
  if (Succeeded && How.OnSuccess)
    How.OnSuccess(P.Steps[Index]);
}

void Executor::waitForOne() {
  if (stops())
    for (const Task &T : Tasks)
      if (T.State == Task::Running)
        kill(T.Child->id(), SIGTERM);
  siginfo_t Ended = {};
  if (waitid(P_ALL, 0, &Ended, WEXITED | WNOWAIT))
    return;
  for (auto [Index, T] : enumerate(Tasks))
    if (T.State == Task::Running && T.Child->id() == Ended.si_pid)
      return settle(Index, collect(P.Steps[Index], T));
  // A shell that replaced itself with this program may have left it a child.
  waitpid(Ended.si_pid, nullptr, 0);
}

Error Executor::run() {
  if (Error Failure = Files.create())
    return Failure;
  for (auto [S, T] : zip(P.Steps, Tasks))
    if (How.Guest && S.Source && !S.After.empty())
      if (Error Failure = spawn(S, T))
        return Failure;
  for (;;) {
    unsigned Running =
        count_if(Tasks, [](const Task &T) { return T.State == Task::Running; });
    std::optional<size_t> Next = nextReady();
    if (Next && !stops() && Running < How.Threads)
      settle(*Next, start(P.Steps[*Next], Tasks[*Next]));
    else if (Running)
      waitForOne();
    else
      break;
  }
  Into.Succeeded =
      all_of(Tasks, [](const Task &T) { return T.State == Task::Succeeded; });
  return Complaints.empty() ? Error::success()
                            : createStringError(join(Complaints, "\n"));
}

Error execute(const Plan &P, Workspace &Files, const Execution &How,
              Result &Into) {
  return Executor(P, Files, How, Into).run();
}

} // namespace ptxlower
