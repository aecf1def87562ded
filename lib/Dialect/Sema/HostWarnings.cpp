//===- HostWarnings.cpp - Keeps the host's warnings to host code ----------===//

#include "Dialect/DiagnosticFilter.h"
#include "Dialect/Rules.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace ptxlower {

namespace {

/// The host's compile parses device functions without __CUDA_ARCH__, which is
/// not the code that runs, and nvcc's host compiler never sees them. While this
/// exists, warnings inside them are left to the device's compile.
class HostWarnings : public DiagnosticFilter {
public:
  explicit HostWarnings(Sema &S) : DiagnosticFilter(S.Diags), S(S) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

private:
  Sema &S;
  bool IsHidden = false;
};

} // namespace

static bool isDeviceOnly(const FunctionDecl *F) {
  return F && !F->hasAttr<CUDAHostAttr>() &&
         (F->hasAttr<CUDADeviceAttr>() || F->hasAttr<CUDAGlobalAttr>());
}

static bool holds(const SourceManager &SM, const Stmt &Body,
                  SourceLocation Place) {
  FileIDAndOffset Inner = SM.getDecomposedExpansionLoc(Place);
  return SM.getDecomposedExpansionLoc(Body.getBeginLoc()) <= Inner &&
         Inner <= SM.getDecomposedExpansionLoc(Body.getEndLoc());
}

static bool isInDeviceCode(Sema &S, const clang::Diagnostic &Info) {
  // The lexer reads past a function's end before Sema leaves it.
  if (Info.getID() < diag::DIAG_START_SEMA || !S.CurContext)
    return false;
  // This comes at the end of the file, when the function may be in a layer.
  if (Info.getID() == diag::warn_unused_local_typedef)
    return false;
  for (DeclContext *Scope = S.CurContext; Scope; Scope = Scope->getParent())
    if (isDeviceOnly(dyn_cast<FunctionDecl>(Scope)))
      return true;
  // Clang analyzes control flow when it has just left the function.
  return any_of(S.CurContext->noload_decls(), [&](const Decl *D) {
    const FunctionDecl *F = D->getAsFunction();
    return isDeviceOnly(F) && !F->isFromASTFile() &&
           F->doesThisDeclarationHaveABody() && F->getBody() &&
           holds(S.SourceMgr, *F->getBody(), Info.getLocation());
  });
}

void HostWarnings::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                    const clang::Diagnostic &Info) {
  if (Level != DiagnosticsEngine::Note)
    IsHidden = Level == DiagnosticsEngine::Warning && isInDeviceCode(S, Info);
  if (!IsHidden)
    Client.HandleDiagnostic(Level, Info);
}

void hideDeviceWarnings(RuleContext &C, AtStart) {
  if (!C.S.getLangOpts().CUDAIsDevice)
    C.keep<HostWarnings>(C.S);
}

} // namespace ptxlower
