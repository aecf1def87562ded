//===- Executor.cpp - Runs the steps of a plan ----------------------------===//

#include "Driver/Executor.h"
#include "Driver/Clang/Runner.h"
#include "Driver/Cores.h"
#include "Driver/EarlyInput.h"
#include "Driver/ToolResults.h"
#include "Support/Signals.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Object/ELF.h"
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace ptxlower {
namespace {

/// How the process of a job ends.
enum JobStatus : uint8_t { Compiled, Rejected, RejectedForGood };
/// The files of that process.
enum JobFile : uint8_t { OutputFile, LogFile, CauseFile };

struct Task {
  enum : uint8_t {
    Waiting,
    Running,
    Succeeded,
    Failed,
    Superseded
  } State = Waiting;
  /// Its first files are the step's products.
  std::unique_ptr<Process> Child = nullptr;
  std::unique_ptr<EarlyInput> Early = nullptr;
  /// Set while the child is nvcc, which does the whole unit of this step.
  std::optional<Cause> HandedOver = {};
  /// The errors that stand if there turns out to be no nvcc.
  std::string HeldErrors = {};
  ToolSlot Kept = {};
};

class Executor {
public:
  Executor(const Plan &P, Workspace &Files, const Execution &How, Verdict &Into)
      : P(P), Files(Files), How(How), Into(Into), Tasks(P.Steps.size()),
        Cache(How.Guest ? How.Guest->cache()
                        : OwnCache.emplace(/*ShortLived=*/true)),
        Threads(How.Threads, How.Make) {}

  Error run();

private:
  std::optional<size_t> nextReady() const;
  /// These leave the task running, or say whether its step succeeded.
  Expected<bool> start(const Step &S, Task &T);
  Expected<bool> compileHere(const Step &S);
  Expected<bool> runHere(const Step &S, Task &T);
  Expected<bool> collect(const Step &S, Task &T);
  Expected<bool> deliver(const Step &S, ToolResult Made);
  Error spawn(const Step &S, Task &T);
  Error fork(const Step &S, Task &T);
  const Unit *unitOf(const Step &S) const { return P.unitOf(S); }
  bool canHandOver(const Step &S) const {
    return unitOf(S) && !unitOf(S)->Nvcc.empty() && !stops();
  }
  Expected<bool> handOver(const Step &S, Task &T, Cause Why,
                          std::string Errors);
  bool collectNvcc(const Step &S, Task &T);
  void settle(size_t Index, Expected<bool> Outcome);
  void waitForOne();
  bool stops() const {
    return (HasFailed && !P.KeepsGoing) || (!How.Guest && hasDeferredSignal());
  }

  const Plan &P;
  Workspace &Files;
  const Execution &How;
  Verdict &Into;
  std::vector<Task> Tasks;
  std::optional<Store> OwnCache;
  Store &Cache;
  Cores Threads;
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
  if (How.Guest && S.Assembles) {
    if (Error Failure =
            T.Child->addFile(cantFail(Files.read(S.Reads.front().Path)))
                .moveInto(Path))
      return Failure;
    if (IsEarly)
      Path = (T.Early = std::make_unique<EarlyInput>())->makePipe(Path);
    if (Path.empty()) {
      T = {};
      return Error::success();
    }
    Redirect(S.Reads.front(), Path);
  }
  return T.Child->start(Command, How.Guest || !S.Complaint.empty() || T.Kept ||
                                     (S.Assembles && canHandOver(S)));
}

/// A small compile would spend a twentieth of its time on the heap's page
/// faults.
static void useLargePages() {
  constexpr uintptr_t Page = 2 << 20;
  constexpr uintptr_t Spare = 14 << 20;
  char *End = static_cast<char *>(sbrk(0));
  madvise(End - reinterpret_cast<uintptr_t>(End) % Page - Spare, Spare,
          MADV_HUGEPAGE);
}

/// LLVM's options are global, and a process gives its memory back.
Error Executor::fork(const Step &S, Task &T) {
  T.Child = std::make_unique<Process>();
  for (int File = OutputFile; File <= CauseFile; ++File)
    if (Error Failure = T.Child->addFile().takeError())
      return Failure;
  return T.Child->fork([&] {
    stopDeferringSignals();
    useLargePages();
    Verdict Outcome = Runner({/*ShortLived=*/true}).run(*S.Compile, Threads);
    if (How.OnCompiled)
      How.OnCompiled(Outcome);
    if (Error Failure = joinErrors(T.Child->write(OutputFile, Outcome.Output),
                                   T.Child->write(LogFile, Outcome.Log))) {
      logAllUnhandledErrors(
          createFileError(S.Products.front().Path, std::move(Failure)), errs(),
          "ptxlower: error: ");
      return RejectedForGood;
    }
    if (Outcome.Succeeded)
      return Compiled;
    consumeError(T.Child->write(CauseFile,
                                Cause::of(Outcome, *S.Compile->Input).spell()));
    return Outcome.IsFinal ? RejectedForGood : Rejected;
  });
}

Expected<bool> Executor::handOver(const Step &S, Task &T, Cause Why,
                                  std::string Errors) {
  const Unit &U = *unitOf(S);
  for (size_t Index : seq(U.First, U.End))
    Tasks[Index] = {Task::Superseded};
  T = {Task::Running, std::make_unique<Process>(), nullptr, std::move(Why),
       std::move(Errors)};
  Step Nvcc;
  Nvcc.Command = U.Nvcc;
  if (How.OnStart)
    How.OnStart(Nvcc);
  if (Error Failure = T.Child->start(U.Nvcc, /*KeepsLog=*/false,
                                     {HandoverVariable.str() + "=1"}))
    return Failure;
  return true;
}

bool Executor::collectNvcc(const Step &S, Task &T) {
  int Status = T.Child->wait().value_or(0);
  if (WIFEXITED(Status) && WEXITSTATUS(Status) == LeadsBackStatus) {
    errs() << T.HeldErrors;
    return false;
  }
  const Unit &U = *unitOf(S);
  if (How.OnUnit && !stops())
    How.OnUnit(U, T.HandedOver, !Status);
  for (size_t Index : seq(U.First, Status ? U.First : U.End))
    Tasks[Index].State = Task::Succeeded;
  return !Status;
}

Expected<bool> Executor::compileHere(const Step &S) {
  Verdict Outcome = How.Guest->run(*S.Compile, Threads);
  Into.Crashed |= Outcome.Crashed;
  Into.IsFinal |= Outcome.IsFinal;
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
  std::string PTX = cantFail(Files.read(S.Reads.front().Path));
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
  if (T.HandedOver)
    return collectNvcc(S, T);
  std::optional<int> Status = T.Child->wait();
  std::string Log = S.Compile ? T.Child->read(LogFile) : T.Child->log();
  // Only a guest can miss the status, and it runs nothing but ptxas.
  if (Status ? *Status != 0 : !isWholeCubin(T.Child->read(0))) {
    int Code = Status.value_or(0);
    if (WIFSIGNALED(Code) && !stops())
      return createStringError("'" + S.Command.front() + "' ended: " +
                               strsignal(WTERMSIG(Code)) + "\n" + Log);
    if (canHandOver(S) && S.Compile && WEXITSTATUS(Code) == Rejected)
      return handOver(S, T, Cause::parse(T.Child->read(CauseFile)), Log);
    if (canHandOver(S) && S.Assembles)
      return handOver(S, T, {"ptxas refuses its PTX"}, Log);
    if (!S.Complaint.empty())
      return createStringError(S.Complaint + "\n" + Log);
    errs() << Log;
    return false;
  }
  for (size_t Index = 1; Index < S.Products.size(); ++Index)
    if (Error Failure =
            Files.write(S.Products[Index].Path, T.Child->read(Index)))
      return Failure;
  ToolResult Made{S.Products.empty() ? "" : T.Child->read(0), std::move(Log)};
  T.Kept.save(Made);
  return deliver(S, std::move(Made));
}

Expected<bool> Executor::deliver(const Step &S, ToolResult Made) {
  if (How.Guest)
    Into.Log += Made.Log;
  else
    errs() << Made.Log;
  if (!S.Products.empty())
    if (Error Failure =
            Files.write(S.Products.front().Path, std::move(Made.Product)))
      return Failure;
  return true;
}

Expected<bool> Executor::start(const Step &S, Task &T) {
  if (const Unit *U = unitOf(S); U && U->Known)
    return handOver(S, T, *U->Known, "");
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
  T.Kept = ToolSlot(&Cache, S, Files);
  if (std::optional<ToolResult> Known = T.Kept.load()) {
    T.Child.reset();
    return deliver(S, std::move(*Known));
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
  bool WasOurs = !T.HandedOver;
  T = {Succeeded ? Task::Succeeded : Task::Failed};
  HasFailed |= !Succeeded;
  if (Succeeded && How.OnSuccess)
    How.OnSuccess(P.Steps[Index]);
  if (const Unit *U = unitOf(P.Steps[Index]);
      U && WasOurs && Succeeded && Index + 1 == U->End && How.OnUnit)
    How.OnUnit(*U, std::nullopt, /*Succeeded=*/true);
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
    if (How.Guest && S.Assembles && !S.After.empty())
      if (Error Failure = spawn(S, T))
        return Failure;
  Slots Taken(Threads);
  for (;;) {
    unsigned Running =
        count_if(Tasks, [](const Task &T) { return T.State == Task::Running; });
    std::optional<size_t> Next = nextReady();
    if (Next && !stops() && Taken.allow(Running + 1)) {
      settle(*Next, start(P.Steps[*Next], Tasks[*Next]));
    } else if (Running) {
      Taken.keep(Running);
      waitForOne();
    } else {
      break;
    }
  }
  Into.Succeeded =
      all_of(Tasks, [](const Task &T) { return T.State == Task::Succeeded; });
  return Complaints.empty() ? Error::success()
                            : createStringError(join(Complaints, "\n"));
}

Error execute(const Plan &P, Workspace &Files, const Execution &How,
              Verdict &Into) {
  return Executor(P, Files, How, Into).run();
}

} // namespace ptxlower
