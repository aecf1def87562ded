//===- SavedTokens.cpp - Rewrites a token that the parser has saved -------===//

// This file reaches private members of clang 22's Preprocessor.

#include "Dialect/Engine.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace ptxlower {

void rewriteToken(Preprocessor &PP, Token &Seen,
                  llvm::function_ref<void()> Rewrite) {
  if (!PP.InCachingLexMode() || !PP.isBacktrackEnabled())
    return Rewrite();
  PP.ExitCachingLexMode();
  Rewrite();
  PP.EnterCachingLexMode();
  PP.CachedTokens.back() = Seen;
  if (PP.isUnannotatedBacktrackEnabled())
    PP.UnannotatedBacktrackTokens.back().first.back() = Seen;
}

} // namespace ptxlower
