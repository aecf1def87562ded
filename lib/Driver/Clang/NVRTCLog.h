//===- NVRTCLog.h - Prints messages in NVRTC's form -----------------------===//

#ifndef PTXLOWER_DRIVER_CLANG_NVRTCLOG_H
#define PTXLOWER_DRIVER_CLANG_NVRTCLOG_H

#include "Driver/Clang/DiagnosticLog.h"

namespace ptxlower {

/// Clients parse this log, so it has NVRTC's form and, for a missing header,
/// its words.
class NVRTCLog : public DiagnosticLog {
public:
  using DiagnosticLog::DiagnosticLog;

  static bool isMissingHeader(const Diagnostic &Entry);

private:
  void print(clang::DiagnosticsEngine::Level Level,
             const clang::Diagnostic &Info, const Diagnostic &Entry,
             clang::SourceLocation Place) override;
};

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_CLANG_NVRTCLOG_H
