//===- Process.cpp - A child process, with files in memory ----------------===//

#include "Support/Process.h"
#include "Support/Files.h"
#include "Support/Signals.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/MemoryBuffer.h"
#include <csignal>
#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace ptxlower {

Process::~Process() {
  if (isRunning())
    kill(Child, SIGKILL);
  if (Child)
    wait();
  for_each(Files, close);
}

Expected<std::string> Process::addFile(StringRef Contents) {
  int Made = memfd_create("ptxlower", MFD_CLOEXEC);
  // A daemon may have closed the standard streams, whose numbers are spoken
  // for.
  int File = Made < 0 ? Made : fcntl(Made, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  std::error_code Code = errnoAsErrorCode();
  close(Made);
  if (File < 0)
    return createStringError("cannot make a file in memory: " + Code.message());
  Files.push_back(File);
  if (Error Failure = write(Files.size() - 1, Contents))
    return Failure;
  return "/proc/self/fd/" + std::to_string(File);
}

Error Process::write(size_t Index, StringRef Contents) const {
  return errorCodeToError(writeAll(Files[Index], Contents));
}

std::string Process::read(size_t Index) const {
  struct stat Status = {};
  fstat(Files[Index], &Status);
  auto Buffer =
      MemoryBuffer::getOpenFileSlice(Files[Index], "", Status.st_size, 0);
  return Buffer ? (*Buffer)->getBuffer().str() : "";
}

static SmallVector<char *> pointers(const Words &Texts) {
  return map_to_vector(Texts, [](const std::string &Text) {
    return const_cast<char *>(Text.c_str());
  });
}

Error Process::start(const Words &Command, bool KeepsLog, Words Variables) {
  if (Error Failure = KeepsLog ? addFile().takeError() : Error::success())
    return Failure;
  HasLog = KeepsLog;
  posix_spawn_file_actions_t Actions;
  posix_spawn_file_actions_init(&Actions);
  // Only this child inherits the files: a copy and back clears FD_CLOEXEC.
  for (int File : Files) {
    posix_spawn_file_actions_adddup2(&Actions, File, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&Actions, STDIN_FILENO, File);
  }
  if (KeepsLog)
    for (int Stream : {STDOUT_FILENO, STDERR_FILENO})
      posix_spawn_file_actions_adddup2(&Actions, Files.back(), Stream);

  SmallVector<char *> Arguments = pointers(Command);
  SmallVector<char *> Environment = pointers(Variables);
  for (char **Each = environ; *Each; ++Each)
    if (none_of(Variables, [&](StringRef Own) {
          return Own.split('=').first == StringRef(*Each).split('=').first;
        }))
      Environment.push_back(*Each);
  Arguments.push_back(nullptr);
  Environment.push_back(nullptr);
  int Code = posix_spawnp(&Child, Arguments.front(), &Actions, nullptr,
                          Arguments.data(), Environment.data());
  posix_spawn_file_actions_destroy(&Actions);
  if (!Code)
    return Error::success();
  Child = 0;
  return createStringError("cannot run '" + Command.front() +
                           "': " + sys::StrError(Code));
}

Error Process::fork(function_ref<int()> Work) {
  pid_t Forked = ::fork();
  if (Forked < 0)
    return createStringError("cannot start a process: " + sys::StrError());
  if (!Forked)
    _exit(Work());
  Child = Forked;
  return Error::success();
}

bool Process::isRunning() const {
  siginfo_t State = {};
  return Child && !waitid(P_PID, Child, &State, WEXITED | WNOHANG | WNOWAIT) &&
         !State.si_pid;
}

std::optional<int> Process::wait() {
  int Status = 0;
  pid_t Ended = sys::RetryAfterSignal(-1, waitpid, Child, &Status, 0);
  Child = 0;
  return Ended < 0 ? std::nullopt : std::optional(Status);
}

std::optional<int> Process::waitOrInterrupt() {
  siginfo_t State = {};
  while (!hasDeferredSignal() &&
         waitid(P_PID, Child, &State, WEXITED | WNOWAIT) && errno == EINTR)
    ;
  if (hasDeferredSignal())
    kill(Child, SIGTERM);
  return wait();
}

int exitCode(std::optional<int> Status) {
  constexpr int SignalBase = 128;
  int Known = Status.value_or(0);
  return WIFSIGNALED(Known) ? SignalBase + WTERMSIG(Known) : WEXITSTATUS(Known);
}

Expected<std::string> outputOf(const Words &Command, Words Variables) {
  Process Child;
  if (Error Failure =
          Child.start(Command, /*KeepsLog=*/true, std::move(Variables)))
    return Failure;
  if (Child.wait().value_or(0))
    return createStringError("'" + Command.front() +
                             "' failed: " + StringRef(Child.log()).trim());
  return Child.log();
}

} // namespace ptxlower
