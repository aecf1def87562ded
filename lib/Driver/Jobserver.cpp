//===- Jobserver.cpp - How many steps may run at once ---------------------===//

#include "Driver/Jobserver.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include <fcntl.h>

using namespace llvm;

namespace ptxlower {

template <typename Name> static bool isPipe(Name File) {
  sys::fs::file_status Status;
  return !sys::fs::status(File, Status) &&
         Status.type() == sys::fs::file_type::fifo_file;
}

/// Before 4.4, make names its pipe also to the commands that it closes it for.
/// LLVM's client would warn of that, and would hang on a pipe that blocks.
JobserverClient *findJobserver() {
  std::string Flags = sys::Process::GetEnv("MAKEFLAGS").value_or("");
  StringRef Name =
      StringRef(Flags).rsplit("--jobserver-auth=").second.split(' ').first;
  int In = -1;
  int Out = -1;
  bool IsOpen = Name.consume_front("fifo:")
                    ? isPipe(Name)
                    : to_integer(Name.split(',').first, In) &&
                          to_integer(Name.split(',').second, Out) &&
                          isPipe(In) && isPipe(Out) &&
                          (fcntl(In, F_GETFL) & O_NONBLOCK);
  return IsOpen ? JobserverClient::getInstance() : nullptr;
}

bool Slots::allow(unsigned Steps) {
  if (Steps > Limit)
    return false;
  while (Make && Held.size() < Steps) {
    JobSlot Next = Make->tryAcquire();
    if (!Next.isValid())
      return false;
    Held.push_back(std::move(Next));
  }
  return true;
}

void Slots::keep(unsigned Steps) {
  for (; Held.size() > Steps; Held.pop_back())
    Make->release(std::move(Held.back()));
}

} // namespace ptxlower
