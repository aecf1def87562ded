//===- Rules.h - Declares the function behind each rule -------------------===//

#ifndef PTXLOWER_DIALECT_RULES_H
#define PTXLOWER_DIALECT_RULES_H

#include "Dialect/RuleContext.h"

namespace ptxlower {

enum Hook : uint16_t {
  /// Before the first token, and after the last declaration.
  Starts = 1,
  Ends = 2,
  /// The token that the parser is about to get. A rule may change it, read
  /// ahead, and put others after it.
  Tokens = 4,
  /// A function, before clang looks for its earlier declaration. A rule returns
  /// true to keep the later ones from seeing it.
  Functions = 8,
  /// A global variable, before its initializer.
  Globals = 16,
  /// A class that has just been completed.
  Classes = 32,
  /// Whatever goes to CodeGen next.
  TopLevel = 64,
  /// Each statement and expression in that, but not in a template. A second
  /// visit must change nothing.
  Nodes = 128,
  /// A function with a body, or a variable outside one. This runs again when
  /// the header cache loads it, so there is no context.
  Definitions = 256,
  /// A new preprocessor, which may be all that runs.
  Preprocessing = 512
};

struct AtStart {};
struct AtEnd {};

// A rule defines the overloads of its own hooks.
#define RULE(NAME, FUNCTION, ...)                                              \
  void FUNCTION(RuleContext &, AtStart);                                       \
  void FUNCTION(RuleContext &, AtEnd);                                         \
  void FUNCTION(RuleContext &, clang::Token &);                                \
  bool FUNCTION(RuleContext &, clang::FunctionDecl &);                         \
  void FUNCTION(RuleContext &, clang::VarDecl &);                              \
  void FUNCTION(RuleContext &, clang::TagDecl &);                              \
  void FUNCTION(RuleContext &, const clang::Decl &);                           \
  void FUNCTION(RuleContext &, clang::Stmt &, const CodePlace &);              \
  void FUNCTION(clang::Preprocessor &, const Dialect &);                       \
  void FUNCTION(clang::DeclaratorDecl &);
#include "Dialect/Rules.def"

} // namespace ptxlower

#endif // PTXLOWER_DIALECT_RULES_H
