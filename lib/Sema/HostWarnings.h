//===- HostWarnings.h - Keeps the host's warnings to host code ------------===//

#ifndef PTXLOWER_SEMA_HOSTWARNINGS_H
#define PTXLOWER_SEMA_HOSTWARNINGS_H

#include "Sema/DiagnosticFilter.h"

namespace clang {
class Sema;
} // namespace clang

namespace ptxlower {

/// The host's compile parses device functions without __CUDA_ARCH__, which is
/// not the code that runs, and nvcc's host compiler never sees them. While this
/// exists, warnings inside them are left to the device's compile.
class HostWarnings : public DiagnosticFilter {
public:
  explicit HostWarnings(clang::Sema &S);

  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

private:
  clang::Sema &S;
  bool IsHidden = false;
};

} // namespace ptxlower

#endif // PTXLOWER_SEMA_HOSTWARNINGS_H
