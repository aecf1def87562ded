//===- WarningPragmas.cpp - nvcc's pragmas for its warnings ---------------===//

#include "Basic/Warnings.h"
#include "Dialect/Lex/Tokens.h"
#include "Dialect/Rules.h"
#include "clang/Basic/DiagnosticLex.h"

using namespace clang;

namespace ptxlower {

namespace {

/// `#pragma nv_diag_suppress 177, set_but_not_used` and its kin.
class SeverityPragma : public PragmaHandler {
public:
  /// Without a severity, the pragma restores that of the command line.
  SeverityPragma(StringRef Name, std::optional<diag::Severity> Severity)
      : PragmaHandler(Name), Severity(Severity) {}

  void HandlePragma(Preprocessor &PP, PragmaIntroducer, Token &Name) override {
    DiagnosticsEngine &Engine = PP.getDiagnostics();
    constexpr auto Flavor = diag::Flavor::WarningOrError;
    for (Token Next = takeToken(PP); Next.isNot(tok::eod); Next = takeToken(PP))
      for (StringRef Group : warningGroups(PP.getSpelling(Next))) {
        SmallVector<diag::kind> Members;
        Engine.getDiagnosticIDs()->getDiagnosticsInGroup(Flavor, Group,
                                                         Members);
        for (diag::kind Each : Members)
          Engine.setSeverity(Each, Severity.value_or(initial(Engine, Each)),
                             Name.getLocation());
      }
  }

private:
  static diag::Severity initial(const DiagnosticsEngine &Engine,
                                diag::kind Warning) {
    SourceLocation Start = Engine.getSourceManager().getLocForStartOfFile(
        Engine.getSourceManager().getMainFileID());
    DiagnosticsEngine::Level Level = Engine.getDiagnosticLevel(Warning, Start);
    return Level == DiagnosticsEngine::Ignored   ? diag::Severity::Ignored
           : Level == DiagnosticsEngine::Warning ? diag::Severity::Warning
                                                 : diag::Severity::Error;
  }

  std::optional<diag::Severity> Severity;
};

/// `#pragma nv_diagnostic push` or `pop`. The header cache follows the
/// callbacks.
struct StackPragma : PragmaHandler {
  StackPragma() : PragmaHandler("nv_diagnostic") {}

  void HandlePragma(Preprocessor &PP, PragmaIntroducer, Token &Name) override {
    SourceLocation Place = Name.getLocation();
    Token Action = takeToken(PP);
    if (isWord(Action, "push")) {
      PP.getDiagnostics().pushMappings(Place);
      PP.getPPCallbacks()->PragmaDiagnosticPush(Place, getName());
    } else if (isWord(Action, "pop") &&
               PP.getDiagnostics().popMappings(Place)) {
      PP.getPPCallbacks()->PragmaDiagnosticPop(Place, getName());
    }
  }
};

/// Ignoring it would give the objects of the two compilers different rules.
struct ConventionPragma : PragmaHandler {
  ConventionPragma() : PragmaHandler("nv_abi") {}

  void HandlePragma(Preprocessor &PP, PragmaIntroducer, Token &Name) override {
    PP.Diag(Name, diag::err_pragma_message) << "only nvcc has '#pragma nv_abi'";
  }
};

} // namespace

void addWarningPragmas(RuleContext &C, AtStart) {
  Preprocessor &PP = C.S.PP;
  PP.AddPragmaHandler(
      new SeverityPragma("nv_diag_suppress", diag::Severity::Ignored));
  PP.AddPragmaHandler(
      new SeverityPragma("nv_diag_warning", diag::Severity::Warning));
  PP.AddPragmaHandler(
      new SeverityPragma("nv_diag_error", diag::Severity::Error));
  PP.AddPragmaHandler(new SeverityPragma("nv_diag_default", std::nullopt));
  PP.AddPragmaHandler(new StackPragma);
  PP.AddPragmaHandler(new ConventionPragma);
}

} // namespace ptxlower
