//===- RuntimeLog.h - Prints messages in NVRTC's form -----------*- C++ -*-===//

#ifndef PTXLOWER_DRIVER_RUNTIMELOG_H
#define PTXLOWER_DRIVER_RUNTIMELOG_H

#include "Driver/DiagnosticLog.h"

namespace ptxlower {

/// Clients parse this log, so it has NVRTC's form and, for a missing header,
/// its words.
class RuntimeLog : public DiagnosticLog {
public:
  using DiagnosticLog::DiagnosticLog;

private:
  void print(clang::DiagnosticsEngine::Level Level,
             const clang::Diagnostic &Info, const Diagnostic &Entry,
             clang::SourceLocation Place) override;
};

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_RUNTIMELOG_H
