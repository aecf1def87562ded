//===- Cores.cpp - How much of a command may run at once ------------------===//

#include "Driver/Cores.h"
#include "Support/Signals.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/ThreadPool.h"
#include <fcntl.h>
#include <sys/mman.h>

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

Cores::Cores(unsigned Limit, JobserverClient *Make) : Make(Make) {
  if (Limit < 2)
    return;
  // LLVM's client first hands out the slot that the command was started in.
  if (Make)
    Make->tryAcquire();
  if (void *Shared = mmap(nullptr, sizeof(*Spare), PROT_READ | PROT_WRITE,
                          MAP_SHARED | MAP_ANONYMOUS, -1, 0);
      Shared != MAP_FAILED)
    Spare = new (Shared) std::atomic<int>(static_cast<int>(Limit) - 1);
}

Cores::~Cores() {
  if (Spare)
    munmap(Spare, sizeof(*Spare));
}

void Cores::forEach(size_t Count, function_ref<void(size_t)> Work) const {
  if (!Spare || Count < 2) {
    for_each(seq(Count), Work);
    return;
  }
  // make would miss the slots of a process that a signal ends.
  deferSignals();
  Slots Taken(*this);
  std::mutex Mutex;
  std::condition_variable OneEnded;
  unsigned Running = 0;
  StdThreadPool Pool(hardware_concurrency(Count));
  std::unique_lock Lock(Mutex);
  for (size_t Next = 0; Running || (Next < Count && !hasDeferredSignal());) {
    if (Next == Count || hasDeferredSignal() || !Taken.allow(Running + 1)) {
      Taken.keep(Running);
      OneEnded.wait(Lock);
      continue;
    }
    ++Running;
    Pool.async([&, Number = Next++] {
      Work(Number);
      std::scoped_lock Ending(Mutex);
      --Running;
      OneEnded.notify_one();
    });
  }
  Taken.keep(1);
  stopDeferringSignals();
}

bool Slots::allow(unsigned Threads) {
  while (Held.size() + 1 < Threads) {
    if (!From.Spare)
      return false;
    bool IsFree = --*From.Spare >= 0;
    JobSlot Next = IsFree && From.Make ? From.Make->tryAcquire() : JobSlot();
    if (!IsFree || (From.Make && !Next.isValid())) {
      ++*From.Spare;
      return false;
    }
    Held.push_back(std::move(Next));
  }
  return true;
}

void Slots::keep(unsigned Threads) {
  for (; Held.size() >= Threads; Held.pop_back()) {
    if (From.Make)
      From.Make->release(std::move(Held.back()));
    ++*From.Spare;
  }
}

} // namespace ptxlower
