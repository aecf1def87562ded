//===- DiagnosticFilter.h - Stands before the client of diagnostics -------===//

#ifndef PTXLOWER_DIALECT_DIAGNOSTICFILTER_H
#define PTXLOWER_DIALECT_DIAGNOSTICFILTER_H

#include "clang/Basic/Diagnostic.h"

namespace ptxlower {

/// Is the engine's client while it exists, and then gives the old one back.
class DiagnosticFilter : public clang::ForwardingDiagnosticConsumer {
public:
  explicit DiagnosticFilter(clang::DiagnosticsEngine &Engine)
      : ForwardingDiagnosticConsumer(*Engine.getClient()),
        Client(*Engine.getClient()), Engine(Engine),
        Owned(Engine.takeClient()) {
    Engine.setClient(this, /*ShouldOwnClient=*/false);
  }
  ~DiagnosticFilter() override {
    Engine.setClient(&Client, /*ShouldOwnClient=*/Owned.release() != nullptr);
  }

protected:
  clang::DiagnosticConsumer &Client;
  clang::DiagnosticsEngine &Engine;

private:
  /// Null if the engine did not own its client.
  std::unique_ptr<clang::DiagnosticConsumer> Owned;
};

} // namespace ptxlower

#endif // PTXLOWER_DIALECT_DIAGNOSTICFILTER_H
