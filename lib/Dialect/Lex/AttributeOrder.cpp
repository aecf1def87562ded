//===- AttributeOrder.cpp - A standard attribute after a space ------------===//

// Clang takes the two kinds of attribute in either order only at global scope.
//
//   __constant__ alignas(16) float t[4];   =>   alignas(16) __constant__ float
//   t[4];

#include "Dialect/Lex/Tokens.h"
#include "Dialect/Rules.h"

using namespace clang;

namespace ptxlower {

/// Reads on to the end of the brackets that start at or after the last token of
/// \p Read, and then takes one token more.
static void readBrackets(Preprocessor &PP, SmallVectorImpl<Token> &Read) {
  if (!nesting(Read.back()))
    Read.push_back(takeToken(PP));
  for (int Depth = nesting(Read.back());
       Depth > 0 && Read.back().isNot(tok::eof);)
    Depth += nesting(Read.emplace_back(takeToken(PP)));
  if (Read.back().isNot(tok::eof))
    Read.push_back(takeToken(PP));
}

void putStandardAttributesFirst(RuleContext &C, Token &Seen) {
  if (Seen.isNot(tok::kw___attribute) ||
      !C.Last.isOneOf(tok::semi, tok::l_brace, tok::r_brace) ||
      C.isInToolchain(Seen.getLocation()))
    return;
  SmallVector<Token, 32> Read = {Seen};
  while (Read.back().is(tok::kw___attribute))
    readBrackets(C.S.PP, Read);
  size_t Standard = Read.size() - 1;
  // No declaration goes on with a bracket but for an attribute.
  while (Read.back().isOneOf(tok::kw_alignas, tok::l_square))
    readBrackets(C.S.PP, Read);
  std::rotate(Read.begin(), Read.begin() + Standard, Read.end() - 1);
  replaceToken(C.S.PP, Seen, Read);
}

} // namespace ptxlower
