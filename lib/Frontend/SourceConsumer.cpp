//===- SourceConsumer.cpp - Sees a source before CodeGen does -------------===//

#include "Frontend/SourceConsumer.h"
#include "Dialect/Engine.h"
#include "Frontend/DeviceBodies.h"
#include "Sema/Checks.h"
#include "Sema/Declarations.h"
#include "clang/AST/DeclGroup.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/SemaConsumer.h"

using namespace clang;

namespace ptxlower {
namespace {

class Consumer final : public SemaConsumer, CodeVisitor {
public:
  Consumer(Dialect Language, std::optional<Target> Device)
      : Language(std::move(Language)), Device(Device) {}

  void InitializeSema(Sema &Semantics) override {
    S = &Semantics;
    PrecompiledHeader = S->PP.getPreprocessorOpts().ImplicitPCHInclude;
    if (PrecompiledHeader.empty())
      declareBuiltins(*S);
    declareNewBuiltinsOnDemand(*S);
    Rules.emplace(*S, Language);
    if (!Device && Language.Of == Dialect::Nvcc)
      Skipper.emplace(*S);
    // The token is the caller's own result, which is not constant.
    S->PP.setTokenWatcher(
        [this](const Token &Seen) { see(const_cast<Token &>(Seen)); });
  }

  void ForgetSema() override { Rules.reset(); }

  bool shouldSkipFunctionBody(Decl *D) override {
    return !Skipper || (Rules && Skipper->skips(*D, Rules->lastToken()));
  }

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    if (Skipper)
      Skipper->complete(Group);
    for (Decl *D : Group)
      prepare(*D);
    return true;
  }
  void HandleCXXStaticMemberVarInstantiation(VarDecl *D) override {
    prepare(*D);
  }
  void HandleTagDeclDefinition(TagDecl *D) override {
    if (Rules)
      Rules->complete(*D);
  }
  /// A precompiled header's declarations were prepared when it was made.
  void HandleInterestingDecl(DeclGroupRef) override {}

  void HandleTranslationUnit(ASTContext &AST) override {
    if (Rules)
      Rules->finish();
    // Clang takes the exit status from its own client, and may never free Sema.
    ForgetSema();
    checkOrigin(AST);
  }

private:
  void see(Token &Seen) {
    if (!Rules || Rules->isReadingAhead())
      return;
    bool IsQualified = Rules->lastToken().is(tok::coloncolon);
    Rules->see(Seen);
    if (Skipper)
      Skipper->see(Seen);
    if (IsQualified && Seen.is(tok::identifier))
      declareQualifiedBuiltin(*S, *Seen.getIdentifierInfo());
  }

  void prepare(Decl &D) {
    if (!Rules)
      return;
    Rules->prepare(D);
    walk(*S, D, *this);
  }

  bool visit(Stmt &Node, const CodePlace &Place) override {
    Rules->visit(Node, Place);
    return Device && checkBuiltins(*S, *Device, Node, Place);
  }
  void visit(DeclaratorDecl &Defined) override {
    if (const auto *Variable = dyn_cast<VarDecl>(&Defined))
      checkShortPointers(*S, *Variable);
    RuleEngine::define(Language.Of, Defined);
  }

  void checkOrigin(ASTContext &AST) const {
    // Such a header holds clang's own builtins, which would win silently.
    if (!PrecompiledHeader.empty() && S && !hasBuiltinDeclarations(*S))
      AST.getDiagnostics().Report(diag::err_fe_backend_plugin)
          << "precompiled header '" + PrecompiledHeader +
                 "' was not made with this version of ptxlower; rebuild it "
                 "with the plugin";
    // Such a source has clang's CUDA wrapper, and none of the corrections to
    // it.
    auto Declares = [&](StringRef Name) {
      return !AST.getTranslationUnitDecl()
                  ->lookup(&AST.Idents.get(Name))
                  .empty();
    };
    if (PrecompiledHeader.empty() && Declares("__cuda_builtin_threadIdx_t") &&
        Declares("__nv_fast_sinf") && !Declares("__ptxlower_sqrtf"))
      AST.getDiagnostics().Report(diag::err_fe_backend_plugin)
          << "this source was preprocessed without ptxlower; add the plugin to "
             "the -E command too";
  }

  Dialect Language;
  std::optional<Target> Device;
  std::string PrecompiledHeader;
  Sema *S = nullptr;
  std::optional<RuleEngine> Rules;
  std::optional<BodySkipper> Skipper;
};

} // namespace

std::unique_ptr<ASTConsumer> consumeSource(const Dialect &Language,
                                           std::optional<Target> Device) {
  return std::make_unique<Consumer>(Language, Device);
}

} // namespace ptxlower
