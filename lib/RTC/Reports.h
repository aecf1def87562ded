//===- Reports.h - Files that describe a compile ----------------*- C++ -*-===//

#ifndef PTXLOWER_RTC_REPORTS_H
#define PTXLOWER_RTC_REPORTS_H

#include "RTC/Program.h"
#include <chrono>

namespace ptxlower::rtc {

/// If PTXLOWER_NVRTC_RECORD names a folder, writes what the client sent there,
/// for bench/replay.py. A failure is a warning in the log.
void record(Program &P, llvm::ArrayRef<const char *> Options);

struct Timing {
  const char *Name;
  std::chrono::steady_clock::duration Time;
};

/// Appends the table of --time to the file \p Path, or for "-" to the log.
Status reportTimes(Program &P, llvm::StringRef Path,
                   llvm::ArrayRef<Timing> Phases);

} // namespace ptxlower::rtc

#endif // PTXLOWER_RTC_REPORTS_H
