//===- FaultyTemplates.h - Errors in templates that nothing uses ----------===//

#ifndef PTXLOWER_SEMA_FAULTYTEMPLATES_H
#define PTXLOWER_SEMA_FAULTYTEMPLATES_H

#include "Sema/DiagnosticFilter.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace clang {
class Decl;
class FunctionDecl;
class Sema;
} // namespace clang

namespace ptxlower {

/// NVRTC, and nvcc's compile for the device, read the body of a template only
/// when it is instantiated, so libraries have errors in the others. While this
/// exists, such an error waits for an instantiation, if ptxlower stands in for
/// one of the two.
class FaultyTemplates : public DiagnosticFilter {
public:
  FaultyTemplates(clang::Sema &S, bool IsRuntimeDialect);

  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

  /// Forgets the errors of the bodies that the parser has left.
  void settle();
  /// Reports the errors of the template that \p D instantiates.
  void check(const clang::Decl &D);

private:
  clang::FunctionDecl *openTemplate() const;

  clang::Sema &S;
  bool IsRuntimeDialect;
  /// The errors in each body, with their notes.
  std::vector<std::pair<clang::FunctionDecl *, clang::StoredDiagnostic>> Held;
  /// The template with the error that a note would belong to.
  clang::FunctionDecl *Latest = nullptr;
  llvm::SmallPtrSet<const clang::FunctionDecl *, 4> Reported;
  bool HasFailed = false;
};

} // namespace ptxlower

#endif // PTXLOWER_SEMA_FAULTYTEMPLATES_H
