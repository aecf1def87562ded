//===- FaultyTemplates.cpp - Errors in templates that nothing uses --------===//

// The faulty body is replaced by an empty one, and an attribute keeps each
// message, so that it survives in a precompiled header.

#include "Dialect/DiagnosticFilter.h"
#include "Dialect/Rules.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace ptxlower {

static constexpr llvm::StringLiteral ErrorMarker = "ptxlower.error: ";
static constexpr llvm::StringLiteral NoteMarker = "ptxlower.note: ";

static std::string markedText(const StoredDiagnostic &Message) {
  return ((Message.getLevel() == DiagnosticsEngine::Note ? NoteMarker
                                                         : ErrorMarker) +
          Message.getMessage())
      .str();
}

/// Returns false if \p Text has no marker.
static bool report(DiagnosticsEngine &Diags, SourceLocation Place,
                   StringRef Text) {
  bool IsNote = Text.consume_front(NoteMarker);
  if (!IsNote && !Text.consume_front(ErrorMarker))
    return false;
  Diags.Report(Place, IsNote ? diag::note_fe_backend_plugin
                             : diag::err_fe_backend_unsupported)
      << Text;
  return true;
}

/// NVRTC, and nvcc's compile for the device, read the body of a template only
/// when it is instantiated, so libraries have errors in the others. While this
/// exists, such an error waits for an instantiation.
class FaultyTemplates : public DiagnosticFilter {
public:
  explicit FaultyTemplates(Sema &S) : DiagnosticFilter(S.Diags), S(S) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

  /// Forgets the errors of the bodies that the parser has left.
  void settle();
  /// Reports the errors of the template that \p D instantiates.
  void check(const Decl &D);

private:
  FunctionDecl *openTemplate() const;

  Sema &S;
  /// The errors in each body, with their notes.
  std::vector<std::pair<FunctionDecl *, StoredDiagnostic>> Held;
  /// The template with the error that a note would belong to.
  FunctionDecl *Latest = nullptr;
  llvm::SmallPtrSet<const FunctionDecl *, 4> Reported;
  bool HasFailed = false;
};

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
    Latest = MayWait ? openTemplate() : nullptr;
    HasFailed |= !Latest && Level >= DiagnosticsEngine::Error;
  }
  if (Latest)
    Held.emplace_back(Latest, StoredDiagnostic(Level, Info));
  else
    Client.HandleDiagnostic(Level, Info);
}

void FaultyTemplates::settle() {
  if (Held.empty() || S.getCurFunctionOrMethodDecl() || openTemplate())
    return;
  for (auto &[Template, Message] : std::exchange(Held, {})) {
    // Clang would drop each use of this one without a word.
    if (Template->isInvalidDecl()) {
      HasFailed = true;
      S.Diags.Report(Message);
      continue;
    }
    Template->setBody(new (S.Context) CompoundStmt(Template->getEndLoc()));
    if (auto *Constructor = dyn_cast<CXXConstructorDecl>(Template))
      Constructor->setNumCtorInitializers(0);
    Template->addAttr(
        AnnotateAttr::CreateImplicit(S.Context, markedText(Message), nullptr, 0,
                                     SourceLocation(Message.getLocation())));
  }
  if (!HasFailed)
    S.Diags.Reset(/*soft=*/true);
}

void FaultyTemplates::check(const Decl &D) {
  const auto *Function = dyn_cast<FunctionDecl>(&D);
  const FunctionDecl *Template =
      Function ? Function->getTemplateInstantiationPattern() : nullptr;
  if (!Template || Reported.contains(Template))
    return;
  SmallVector<std::pair<SourceLocation, std::string>> Messages;
  // It is instantiated before the parser has left the class around it.
  for (auto &[Faulty, Message] : Held)
    if (Faulty == Template)
      Messages.emplace_back(Message.getLocation(), markedText(Message));
  for (const auto *Kept : Template->specific_attrs<AnnotateAttr>())
    Messages.emplace_back(Kept->getLocation(), Kept->getAnnotation());
  for (auto &[Place, Text] : Messages)
    if (report(S.Diags, Place, Text))
      Reported.insert(Template);
  if (Reported.contains(Template))
    S.Diags.Report(Function->getPointOfInstantiation(),
                   diag::note_fe_backend_plugin)
        << "the template is instantiated here";
}

void deferTemplateErrors(RuleContext &C, AtStart) {
  if (C.S.getLangOpts().CUDAIsDevice)
    C.Faulty = &C.keep<FaultyTemplates>(C.S);
}

void deferTemplateErrors(RuleContext &C, AtEnd) {
  if (C.Faulty)
    C.Faulty->settle();
}

void deferTemplateErrors(RuleContext &C, Token &) {
  deferTemplateErrors(C, AtEnd());
}

void deferTemplateErrors(RuleContext &C, const Decl &D) {
  deferTemplateErrors(C, AtEnd());
  if (C.Faulty)
    C.Faulty->check(D);
}

} // namespace ptxlower
