//===- FaultyTemplates.h - Errors in templates that nothing uses ----------===//

#ifndef PTXLOWER_SEMA_FAULTYTEMPLATES_H
#define PTXLOWER_SEMA_FAULTYTEMPLATES_H

#include "clang/Basic/Diagnostic.h"

namespace clang {
class Decl;
class FunctionDecl;
class Sema;
} // namespace clang

namespace ptxlower {

/// NVRTC reads the body of a template only when it is instantiated, so
/// libraries have errors in the others. While this exists, such an error waits
/// for an instantiation.
class FaultyTemplates : public clang::ForwardingDiagnosticConsumer {
public:
  explicit FaultyTemplates(clang::Sema &S);
  ~FaultyTemplates() override;

  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

  /// Forgets the errors of the bodies that the parser has left.
  void settle();
  /// Reports the error of the template that \p D instantiates, if it has one.
  void check(const clang::Decl &D);

private:
  clang::FunctionDecl *openTemplate() const;

  clang::Sema &S;
  clang::DiagnosticConsumer &Client;
  /// The first error in each body.
  std::vector<std::pair<clang::FunctionDecl *, clang::StoredDiagnostic>> Held;
  bool HidesNotes = false;
  bool HasFailed = false;
};

} // namespace ptxlower

#endif // PTXLOWER_SEMA_FAULTYTEMPLATES_H
