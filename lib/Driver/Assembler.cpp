//===- Assembler.cpp - One run of ptxas -----------------------------------===//

#include "Driver/Assembler.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include <csignal>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <thread>

using namespace llvm;

namespace ptxlower {

static constexpr StringLiteral Input = "input.ptx";

std::vector<std::string> ptxasCommand(const Settings &Args,
                                      const RealTarget &GPU,
                                      const Installation &Where) {
  std::vector<std::string> Command = {Where.ptxas(), "-arch=" + GPU.Name};
  if (Args.Relocatable)
    Command.emplace_back("-c");
  append_range(Command, Args.Ptxas);
  return Command;
}

static std::string contents(StringRef Path) {
  auto Buffer = MemoryBuffer::getFile(Path);
  return Buffer ? (*Buffer)->getBuffer().str() : "";
}

/// writeToOutput would install signal handlers in the host.
static Error writeFile(StringRef Path, StringRef Text) {
  std::error_code Code;
  raw_fd_ostream OS(Path, Code);
  if (!Code) {
    OS << Text;
    OS.close();
    Code = OS.error();
    OS.clear_error();
  }
  return Code ? createFileError(Path, Code) : Error::success();
}

static bool isRunning(pid_t Child) {
  siginfo_t State = {};
  return !waitid(P_PID, Child, &State, WEXITED | WNOHANG | WNOWAIT) &&
         !State.si_pid;
}

Assembler::~Assembler() {
  if (Process.Pid && isRunning(Process.Pid))
    kill(Process.Pid, SIGKILL);
  if (Process.Pid)
    sys::Wait(Process, std::nullopt);
  if (!Folder.empty())
    std::ignore = sys::fs::remove_directories(Folder);
}

std::string Assembler::path(StringRef Name) const {
  return (Folder + "/" + Name).str();
}

Error Assembler::makeFolder() {
  SmallString<128> Made;
  if (std::error_code Code = sys::fs::createUniqueDirectory("ptxlower", Made))
    return createStringError("cannot make a temporary file for ptxas: " +
                             Code.message() + "; check TMPDIR");
  Folder = Made;
  return Error::success();
}

Error Assembler::start() {
  append_values(Command, path(Input), "-o", path("cubin"));
  std::string Log = path("log");
  std::string Reason;
  Process =
      sys::ExecuteNoWait(Command.front(), to_vector_of<StringRef>(Command),
                         std::nullopt, {StringRef(), Log, Log}, 0, &Reason);
  if (!Process.Pid)
    return createStringError("cannot run '" + Command.front() + "': " + Reason +
                             "; --cuda-path selects another toolkit");
  return Error::success();
}

Error Assembler::startEarly() {
  if (Error Failure = makeFolder())
    return Failure;
  // Not every file system has named pipes.
  return mkfifo(path(Input).c_str(), 0600) ? Error::success() : start();
}

/// ptxas opens its input twice, and seeks in it the second time. So a file
/// takes the pipe's place as soon as the pipe is open.
Error Assembler::feed(StringRef PTX) {
  if (Error Failure = writeFile(path("whole"), PTX))
    return Failure;
  int Pipe = -1;
  while ((Pipe = open(path(Input).c_str(), O_WRONLY | O_NONBLOCK | O_CLOEXEC)) <
         0) {
    if (errno != ENXIO)
      return createFileError(path(Input), errnoAsErrorCode());
    // Then its log has the reason.
    if (!isRunning(Process.Pid))
      return Error::success();
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  }
  fcntl(Pipe, F_SETFL, 0);
  std::error_code Code = sys::fs::rename(path("whole"), path(Input));

  // ptxas stops reading at a syntax error, which must not end the host.
  std::thread([&] {
    sigset_t Signals;
    sigfillset(&Signals);
    pthread_sigmask(SIG_BLOCK, &Signals, nullptr);
    raw_fd_ostream OS(Pipe, /*shouldClose=*/true);
    OS << PTX;
    OS.close();
    OS.clear_error();
  }).join();
  return errorCodeToError(Code);
}

Error Assembler::assemble(Result &Outcome) {
  if (Error Failure = Folder.empty() ? makeFolder() : Error::success())
    return Failure;
  if (Error Failure = Process.Pid ? feed(Outcome.Output)
                                  : writeFile(path(Input), Outcome.Output))
    return Failure;
  if (Error Failure = Process.Pid ? Error::success() : start())
    return Failure;

  std::string Reason;
  int Status =
      sys::Wait(std::exchange(Process, {}), std::nullopt, &Reason).ReturnCode;
  if (Status)
    return createStringError("ptxas failed; --emit=ptx shows its input\n" +
                             StringRef(contents(path("log")) + Reason).rtrim());
  Outcome.Log += contents(path("log"));
  Outcome.Output = contents(path("cubin"));
  return Error::success();
}

} // namespace ptxlower
