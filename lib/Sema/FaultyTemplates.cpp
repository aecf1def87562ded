//===- FaultyTemplates.cpp - Errors in templates that nothing uses --------===//

// The faulty body is replaced by an empty one, and an attribute keeps the
// message, so that it survives in a precompiled header.

#include "Sema/FaultyTemplates.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace ptxlower {

static constexpr llvm::StringLiteral Marker = "ptxlower.error: ";

FaultyTemplates::FaultyTemplates(Sema &S)
    : ForwardingDiagnosticConsumer(*S.Diags.getClient()), S(S),
      Client(*S.Diags.getClient()) {
  S.Diags.setClient(this, /*ShouldOwnClient=*/false);
}

FaultyTemplates::~FaultyTemplates() {
  S.Diags.setClient(&Client, /*ShouldOwnClient=*/false);
}

FunctionDecl *FaultyTemplates::openTemplate() const {
  FunctionDecl *Outermost = nullptr;
  for (DeclContext *Scope = S.CurContext; Scope;
       Scope = Scope->getLexicalParent())
    if (auto *Function = dyn_cast<FunctionDecl>(Scope))
      Outermost = Function;
  return Outermost && Outermost->isDependentContext() &&
                 Outermost->willHaveBody() && !isLambdaCallOperator(Outermost)
             ? Outermost
             : nullptr;
}

void FaultyTemplates::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                       const clang::Diagnostic &Info) {
  if (Level != DiagnosticsEngine::Note) {
    // The errors between these are the preprocessor's, which sees every line.
    bool IsAboutCode = Info.getID() < diag::DIAG_START_DRIVER ||
                       Info.getID() >= diag::DIAG_START_PARSE;
    bool MayWait = Level == DiagnosticsEngine::Error && IsAboutCode &&
                   !HasFailed && !S.inTemplateInstantiation();
    FunctionDecl *Template = MayWait ? openTemplate() : nullptr;
    if (Template && (Held.empty() || Held.back().first != Template))
      Held.emplace_back(Template, StoredDiagnostic(Level, Info));
    HidesNotes = Template;
    HasFailed |= !Template && Level >= DiagnosticsEngine::Error;
  }
  if (!HidesNotes)
    Client.HandleDiagnostic(Level, Info);
}

void FaultyTemplates::settle() {
  if (Held.empty() || S.getCurFunctionOrMethodDecl() || openTemplate())
    return;
  for (auto &[Template, Error] : std::exchange(Held, {})) {
    // Clang would drop each use of this one without a word.
    if (Template->isInvalidDecl()) {
      HasFailed = true;
      S.Diags.Report(Error);
      continue;
    }
    SourceLocation Place = Error.getLocation();
    Template->setBody(new (S.Context) CompoundStmt(Template->getEndLoc()));
    if (auto *Constructor = dyn_cast<CXXConstructorDecl>(Template))
      Constructor->setNumCtorInitializers(0);
    Template->addAttr(AnnotateAttr::CreateImplicit(
        S.Context, (Marker + Error.getMessage()).str(), nullptr, 0, Place));
  }
  if (!HasFailed)
    S.Diags.Reset(/*soft=*/true);
}

void FaultyTemplates::check(const Decl &D) {
  const auto *Function = dyn_cast<FunctionDecl>(&D);
  const FunctionDecl *Template =
      Function ? Function->getTemplateInstantiationPattern() : nullptr;
  if (!Template)
    return;
  // It is instantiated before the parser has left the class around it.
  for (auto &[Faulty, Error] : Held)
    if (Faulty == Template)
      S.Diags.Report(Error.getLocation(), diag::err_fe_backend_plugin)
          << Error.getMessage();
  for (const auto *Note : Template->specific_attrs<AnnotateAttr>())
    if (StringRef Message = Note->getAnnotation();
        Message.consume_front(Marker)) {
      S.Diags.Report(Note->getLocation(), diag::err_fe_backend_plugin)
          << Message;
      S.Diags.Report(Function->getPointOfInstantiation(),
                     diag::note_fe_backend_plugin)
          << "the template is instantiated here";
    }
}

} // namespace ptxlower
