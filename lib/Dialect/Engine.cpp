//===- Engine.cpp - Runs the rules of one dialect -------------------------===//

#include "Dialect/Engine.h"
#include "Dialect/Rules.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace ptxlower {

static constexpr unsigned Nvcc = Dialect::Nvcc;
static constexpr unsigned NVRTC = Dialect::NVRTC;
static constexpr unsigned All = Dialect::Clang | Nvcc | NVRTC;

/// Names no overload of another hook, since those are not defined.
template <Hook Which, typename... Types>
static void runRules(Dialect::Owner Of, Types &&...Arguments) {
#define RULE(NAME, FUNCTION, HOOKS, DIALECTS, TEXT)                            \
  if constexpr (((HOOKS) & Which) != 0) {                                      \
    if constexpr (Which == Functions) {                                        \
      if (((DIALECTS) & Of) && FUNCTION(Arguments...))                         \
        return;                                                                \
    } else if ((DIALECTS) & Of) {                                              \
      FUNCTION(Arguments...);                                                  \
    }                                                                          \
  }
#include "Dialect/Rules.def"
}

RuleEngine::RuleEngine(Sema &S, const Dialect &Language) : C(S, Language) {
  watchDeclarations(S, *this);
  runRules<Starts>(Language.Of, C, AtStart());
}

/// What a rule reads ahead comes by again.
void RuleEngine::see(Token &Seen) {
  Preprocessor &PP = C.S.PP;
  llvm::SaveAndRestore Reading(IsReadingAhead, true);
  rewriteToken(PP, Seen, [&] { runRules<Tokens>(C.Language.Of, C, Seen); });
  C.BeforeLast = std::exchange(C.Last, Seen);
  if (Seen.is(tok::eof) && !PP.getCurrentFileLexer())
    stopWatchingDeclarations(C.S);
}

void RuleEngine::declare(Decl &D) {
  if (auto *Function = dyn_cast<FunctionDecl>(&D))
    runRules<Functions>(C.Language.Of, C, *Function);
  else
    runRules<Globals>(C.Language.Of, C, cast<VarDecl>(D));
}

void RuleEngine::complete(TagDecl &Class) {
  runRules<Classes>(C.Language.Of, C, Class);
}

void RuleEngine::prepare(const Decl &D) {
  runRules<TopLevel>(C.Language.Of, C, D);
}

void RuleEngine::visit(Stmt &Node, const CodePlace &Place) {
  runRules<Nodes>(C.Language.Of, C, Node, Place);
}

void RuleEngine::define(Dialect::Owner Of, DeclaratorDecl &D) {
  runRules<Definitions>(Of, D);
}

void RuleEngine::preprocess(Preprocessor &PP, const Dialect &Language) {
  runRules<Preprocessing>(Language.Of, PP, Language);
}

void RuleEngine::finish() { runRules<Ends>(C.Language.Of, C, AtEnd()); }

} // namespace ptxlower
