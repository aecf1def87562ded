//===- Signals.h - The signals that end a compile -------------------------===//

#ifndef PTXLOWER_SUPPORT_SIGNALS_H
#define PTXLOWER_SUPPORT_SIGNALS_H

#include <array>
#include <csignal>

namespace ptxlower {

constexpr std::array CrashSignals = {SIGSEGV, SIGBUS,  SIGILL,
                                     SIGFPE,  SIGABRT, SIGTRAP};

/// For a command. From now on, a signal that asks the process to end is only
/// noted, and ends any wait.
void deferSignals();
bool hasDeferredSignal();
/// Gives those signals their effect again, and raises the one that came.
void stopDeferringSignals();

} // namespace ptxlower

#endif // PTXLOWER_SUPPORT_SIGNALS_H
