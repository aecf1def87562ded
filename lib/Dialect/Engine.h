//===- Engine.h - Runs the rules of one dialect ---------------------------===//

#ifndef PTXLOWER_DIALECT_ENGINE_H
#define PTXLOWER_DIALECT_ENGINE_H

#include "Dialect/RuleContext.h"

namespace ptxlower {

/// Makes the attributes behind the rules known to every compile in the process.
void registerRuleAttributes();
void registerSharedAttribute();

/// Lives from the first token of a source to its end. Each function is one of
/// the hooks of Rules.h.
class RuleEngine {
public:
  RuleEngine(clang::Sema &S, const Dialect &Language);

  void see(clang::Token &Seen);
  void declare(clang::Decl &D);
  void complete(clang::TagDecl &Class);
  void prepare(const clang::Decl &D);
  void visit(clang::Stmt &Node, const CodePlace &Place);
  static void define(Dialect::Owner Of, clang::DeclaratorDecl &D);
  void finish();
  static void preprocess(clang::Preprocessor &PP, const Dialect &Language);

  /// The token before the one that see() gets next.
  const clang::Token &lastToken() const { return C.Last; }
  bool isReadingAhead() const { return IsReadingAhead; }

private:
  RuleContext C;
  bool IsReadingAhead = false;
};

/// From now on, \p Engine is told of each declaration.
void watchDeclarations(clang::Sema &S, RuleEngine &Engine);
/// Must be called before Sema reaches the end of the file.
void stopWatchingDeclarations(clang::Sema &S);
/// Whether the user's own `#pragma clang attribute` is in effect.
bool hasAttributePragma(const clang::Sema &S);

/// Runs \p Rewrite on the token that \p PP has just lexed, also where a parser
/// that may go back has already saved it.
void rewriteToken(clang::Preprocessor &PP, clang::Token &Seen,
                  llvm::function_ref<void()> Rewrite);

} // namespace ptxlower

#endif // PTXLOWER_DIALECT_ENGINE_H
