//===- Recovery.cpp - Survives a failure inside clang or LLVM -------------===//

// llvm::CrashRecoveryContext does not serve: its handlers cannot run after a
// stack overflow, and they take the host program's own signals away for good.

#include "Support/Recovery.h"
#include "Support/Signals.h"
#include "llvm/Support/PrettyStackTrace.h"
#include <atomic>
#include <csetjmp>
#include <mutex>
#include <sys/mman.h>
#include <ucontext.h>

using namespace llvm;

namespace ptxlower {
namespace {

struct Attempt {
  function_ref<void()> Work;
  std::string &Log;
  const char *Guard = nullptr;
  sigjmp_buf Exit = {};
  // The signal handler may not allocate, so it leaves only these.
  int Signal = 0;
  bool Overflowed = false;
  bool Exited = false;
  std::string FatalError = {};
};

constexpr size_t MiB = 1 << 20;
constexpr size_t StackSize = 128 * MiB;
constexpr size_t GuardSize = MiB;
constexpr size_t SignalStackSize = MiB / 4;
constexpr size_t StacksSize = SignalStackSize + GuardSize + StackSize;

// Signal handlers have no other way to find their state.
thread_local Attempt *Current = nullptr;
thread_local const siginfo_t *PassedOn = nullptr;
thread_local const void *PassingFrame = nullptr;
std::array<struct sigaction, CrashSignals.size()> HostActions;

std::atomic<char *> SpareStacks = nullptr;

} // namespace

static void onSignal(int Signal, siginfo_t *Info, void *Context) {
  if (Attempt *A = Current) {
    const char *Address = static_cast<const char *>(Info->si_addr);
    A->Signal = Signal;
    A->Overflowed = Address >= A->Guard && Address < A->Guard + GuardSize;
    siglongjmp(A->Exit, 1);
  }
  // The host's own fault: do what it would have done.
  struct sigaction Host =
      HostActions[find(CrashSignals, Signal) - CrashSignals.begin()];
  // A handler that the host installed during a compile may pass it back to
  // here. That call is deeper in the stack; a handler that jumped away leaves
  // no such.
  if (PassedOn == Info && __builtin_frame_address(0) < PassingFrame)
    Host = {};
  PassedOn = Info;
  PassingFrame = __builtin_frame_address(0);
  if (Host.sa_flags & SA_SIGINFO) {
    Host.sa_sigaction(Signal, Info, Context);
  } else if (Host.sa_handler != SIG_DFL && Host.sa_handler != SIG_IGN) {
    Host.sa_handler(Signal);
  } else {
    sigaction(Signal, &Host, nullptr);
    raise(Signal);
  }
  PassedOn = nullptr;
}

std::string *currentLog() { return Current ? &Current->Log : nullptr; }

void abandonWork() {
  if (!Current)
    return;
  Current->Exited = true;
  siglongjmp(Current->Exit, 1);
}

static void onFatalError(void *, const char *Reason, bool) {
  if (!Current)
    return;
  Current->FatalError = Reason;
  siglongjmp(Current->Exit, 1);
}

/// The handlers stand only while some thread compiles.
static void countAttempt(int Change) {
  static std::mutex Mutex;
  static int Running = 0;
  std::scoped_lock Lock(Mutex);
  if (Running == 0) {
    struct sigaction Action = {};
    Action.sa_sigaction = onSignal;
    Action.sa_flags = SA_SIGINFO | SA_ONSTACK;
    for (auto [Signal, Host] : zip(CrashSignals, HostActions))
      sigaction(Signal, &Action, &Host);
    install_fatal_error_handler(onFatalError);
  }
  Running += Change;
  if (Running == 0) {
    // A handler that the host has installed meanwhile stays.
    for (auto [Signal, Host] : zip(CrashSignals, HostActions))
      if (struct sigaction Now = {};
          sigaction(Signal, nullptr, &Now) == 0 && Now.sa_sigaction == onSignal)
        sigaction(Signal, &Host, nullptr);
    remove_fatal_error_handler();
  }
}

static Error describe(const Attempt &A) {
  if (A.Exited)
    return make_error<ExitRequest>();
  if (A.Overflowed)
    return make_error<DeepInput>(
        "the input is nested too deeply: it needs more than " +
        Twine(StackSize / MiB) +
        " MiB of stack; split the deepest expression or statement");
  if (A.Signal)
    return createStringError("internal compiler error (" +
                             Twine(strsignal(A.Signal)) +
                             "); please report it with this input");
  StringRef Reason = StringRef(A.FatalError).split('\n').first;
  if (Reason.consume_front("Cannot select: "))
    return createStringError("the target has no instruction for " + Reason +
                             "; select a later one with --cuda-gpu-arch");
  return createStringError("cannot generate code: " + Reason);
}

/// Returns the signal stack, the guard and the work's stack, in this order.
static char *acquireStacks() {
  if (char *Spare = SpareStacks.exchange(nullptr))
    return Spare;
  void *Base = mmap(nullptr, StacksSize, PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
  if (Base == MAP_FAILED)
    return nullptr;
  mprotect(static_cast<char *>(Base) + SignalStackSize, GuardSize, PROT_NONE);
  return static_cast<char *>(Base);
}

/// Keeps the pages that most compiles touch, for the next one.
static void releaseStacks(char *Base) {
  madvise(Base, StacksSize - MiB, MADV_DONTNEED);
  if (char *Surplus = SpareStacks.exchange(Base))
    munmap(Surplus, StacksSize);
}

/// Returns false if the work was abandoned.
static bool runOnStack(Attempt &A, char *Stack) {
  ucontext_t Caller;
  ucontext_t Callee;
  getcontext(&Callee);
  Callee.uc_stack = {Stack, 0, StackSize};
  Callee.uc_link = &Caller;
  makecontext(&Callee, [] { Current->Work(); }, 0);
  if (sigsetjmp(A.Exit, /*savemask=*/1))
    return false;
  swapcontext(&Caller, &Callee);
  return true;
}

Error runRecoverably(function_ref<void()> Work, std::string &Log) {
  char *Base = acquireStacks();
  if (!Base)
    return createStringError("cannot allocate a stack: " +
                             errnoAsErrorCode().message());
  char *Guard = Base + SignalStackSize;

  stack_t SignalStack = {Base, 0, SignalStackSize};
  stack_t HostStack;
  sigaltstack(&SignalStack, &HostStack);
  const void *Trace = SavePrettyStackState();
  Attempt A{Work, Log, Guard};
  countAttempt(+1);
  Current = &A;
  bool Finished = runOnStack(A, Guard + GuardSize);
  Current = nullptr;
  countAttempt(-1);
  RestorePrettyStackState(Trace);
  sigaltstack(&HostStack, nullptr);
  releaseStacks(Base);
  return Finished ? Error::success() : describe(A);
}

} // namespace ptxlower
