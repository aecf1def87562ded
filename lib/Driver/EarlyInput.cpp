//===- EarlyInput.cpp - Lets ptxas start before its input exists ----------===//

#include "Driver/EarlyInput.h"
#include "Support/Files.h"
#include "llvm/Support/FileSystem.h"
#include <csignal>
#include <fcntl.h>
#include <sys/stat.h>
#include <thread>
#include <unistd.h>

using namespace llvm;

namespace ptxlower {

std::string EarlyInput::makePipe(StringRef Whole) {
  Path = Folder.path("input.ptx");
  bool Fails = errorToBool(Folder.create()) || mkfifo(Path.c_str(), 0600) ||
               sys::fs::create_link(Whole, Path + ".link");
  return Fails ? "" : Path;
}

/// ptxas opens its input twice, and seeks in it the second time. So a link to a
/// file takes the pipe's place as soon as the pipe is open.
Error EarlyInput::feed(const Process &Reader, StringRef PTX) {
  int Pipe = -1;
  while ((Pipe = open(Path.c_str(), O_WRONLY | O_NONBLOCK | O_CLOEXEC)) < 0) {
    if (errno != ENXIO)
      return createFileError(Path, errnoAsErrorCode());
    // Then its log has the reason.
    if (!Reader.isRunning())
      return Error::success();
    std::this_thread::sleep_for(std::chrono::microseconds(200));
  }
  fcntl(Pipe, F_SETFL, 0);
  std::error_code Code = sys::fs::rename(Path + ".link", Path);

  // ptxas stops reading at a syntax error, which must not end the host.
  std::thread([&] {
    sigset_t Signals;
    sigfillset(&Signals);
    pthread_sigmask(SIG_BLOCK, &Signals, nullptr);
    std::ignore = writeAll(Pipe, PTX);
    close(Pipe);
  }).join();
  return errorCodeToError(Code);
}

} // namespace ptxlower
