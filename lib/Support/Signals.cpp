//===- Signals.cpp - The signals that end a compile -----------------------===//

#include "Support/Signals.h"

namespace ptxlower {

static constexpr std::array Requests = {SIGHUP, SIGINT, SIGPIPE, SIGTERM};
static volatile std::sig_atomic_t Deferred = 0;

/// One that is ignored, as under nohup, stays so.
static void handleRequests(void (*Handler)(int)) {
  struct sigaction New = {};
  New.sa_handler = Handler;
  for (int Signal : Requests)
    if (struct sigaction Old = {};
        !sigaction(Signal, nullptr, &Old) && Old.sa_handler != SIG_IGN)
      sigaction(Signal, &New, nullptr);
}

void deferSignals() {
  handleRequests([](int Signal) { Deferred = Signal; });
}

bool hasDeferredSignal() { return Deferred; }

void stopDeferringSignals() {
  handleRequests(SIG_DFL);
  if (Deferred)
    std::raise(Deferred);
}

} // namespace ptxlower
