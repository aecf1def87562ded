//===- RuleContext.cpp - What the rules of one compile share --------------===//

#include "Dialect/RuleContext.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace ptxlower {

/// A filter of diagnostics gives the engine back to the one before it.
RuleContext::~RuleContext() {
  while (!Kept.empty())
    Kept.pop_back();
}

std::optional<Token> tokenAfter(const Sema &S, SourceLocation Place) {
  const SourceManager &SM = S.SourceMgr;
  // Inside a macro, what follows in its definition comes next.
  for (SourceLocation Outer; Place.isMacroID(); Place = Outer) {
    unsigned Length = Lexer::MeasureTokenLength(SM.getSpellingLoc(Place), SM,
                                                S.getLangOpts());
    if (!SM.isAtEndOfImmediateMacroExpansion(
            Place.getLocWithOffset(static_cast<int>(Length)), &Outer))
      Outer = SM.getImmediateSpellingLoc(Place);
  }
  return Lexer::findNextToken(Place, SM, S.getLangOpts());
}

} // namespace ptxlower
