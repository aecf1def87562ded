//===- RuleContext.h - What the rules of one compile share ----------------===//

#ifndef PTXLOWER_DIALECT_RULECONTEXT_H
#define PTXLOWER_DIALECT_RULECONTEXT_H

#include "Basic/Dialect.h"
#include "Dialect/DiagnosticFilter.h"
#include "Dialect/ToolchainHeaders.h"
#include "Sema/Walker.h"
#include "clang/Sema/Sema.h"

namespace ptxlower {

class FaultyTemplates;

class RuleContext {
public:
  RuleContext(clang::Sema &S, const Dialect &Language)
      : S(S), Language(Language), Toolchain(S.PP) {}
  ~RuleContext();

  bool isInToolchain(clang::SourceLocation Place) {
    return Toolchain.hold(Place);
  }

  /// Keeps an object until the end of the source.
  template <typename T, typename... Types> T &keep(Types &&...Arguments) {
    auto Made = std::make_shared<T>(std::forward<Types>(Arguments)...);
    Kept.push_back(Made);
    return *Made;
  }

  clang::Sema &S;
  const Dialect &Language;
  /// The two tokens before the current one.
  clang::Token Last = {};
  clang::Token BeforeLast = {};

  // Each of these is one rule's own.
  FaultyTemplates *Faulty = nullptr;
  llvm::DenseMap<const clang::FunctionDecl *, unsigned> DeviceLambdas;
  bool IsInFriend = false;
  llvm::SmallVector<clang::FunctionDecl *> DeviceFunctions;
  llvm::SmallPtrSet<const clang::Decl *, 4> PosingAsImplicit;
  std::unique_ptr<DiagnosticFilter> CrossCallFilter;
  llvm::SetVector<clang::Stmt **> SharedCalls;

private:
  ToolchainHeaders Toolchain;
  llvm::SmallVector<std::shared_ptr<void>> Kept;
};

/// The token after the one at \p Place, which the parser has yet to read.
std::optional<clang::Token> tokenAfter(const clang::Sema &S,
                                       clang::SourceLocation Place);

} // namespace ptxlower

#endif // PTXLOWER_DIALECT_RULECONTEXT_H
