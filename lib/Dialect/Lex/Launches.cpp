//===- Launches.cpp - nvcc's spellings of a kernel launch -----------------===//

// Editors that know only C++ put a space into the chevrons, and a size may be a
// braced list.
//
//   k << <{2, 2}, 32>> >();   =>   k<<<::dim3{2, 2}, 32>>>();

#include "Dialect/Lex/Tokens.h"
#include "Dialect/Rules.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace ptxlower {

static bool isSplitOpening(const SourceManager &SM, const Token &Seen) {
  if (Seen.isNot(tok::lessless))
    return false;
  const char *Next = SM.getCharacterData(Seen.getLocation()) + Seen.getLength();
  while (isWhitespace(*Next) || *Next == '\\')
    ++Next;
  return *Next == '<';
}

/// Joins the closing chevrons, and returns whether \p Read ends with them.
static bool closeConfiguration(SmallVectorImpl<Token> &Read) {
  if (Read.size() > 1 && Read.back().is(tok::greater) &&
      Read[Read.size() - 2].is(tok::greatergreater)) {
    Read.pop_back();
    Read.back().setKind(tok::greatergreatergreater);
  }
  return !Read.empty() && Read.back().is(tok::greatergreatergreater);
}

void rewriteLaunch(RuleContext &C, Token &Seen) {
  Sema &S = C.S;
  if (C.Last.is(tok::kw_operator)) {
    // This is operator<< with template arguments.
    if (SourceLocation Place = Seen.getLocation(); Seen.is(tok::lesslessless))
      replaceToken(
          S.PP, Seen,
          {punctuator(tok::lessless, Place), punctuator(tok::less, Place)});
    return;
  }
  bool IsSplit = isSplitOpening(S.SourceMgr, Seen);
  if (!IsSplit && Seen.isNot(tok::lesslessless))
    return;
  Token Next = takeToken(S.PP);
  if (IsSplit) {
    if (Next.isNot(tok::less))
      return enterTokens(S.PP, Next);
    Seen.setKind(tok::lesslessless);
    Next = takeToken(S.PP);
  }

  SmallVector<Token, 16> Read;
  for (int Depth = 0; Depth >= 0 && Next.isNot(tok::eof);
       Next = takeToken(S.PP)) {
    if (Depth == 0) {
      if (Next.is(tok::semi) ||
          (Next.is(tok::l_paren) && closeConfiguration(Read)))
        break;
      if (Next.is(tok::l_brace) && (Read.empty() || Read.back().is(tok::comma)))
        Read.append({punctuator(tok::coloncolon, Next.getLocation()),
                     word(S.PP, "dim3", Next.getLocation())});
    }
    Depth += nesting(Next);
    Read.push_back(Next);
  }
  Read.push_back(Next);
  enterTokens(S.PP, Read);
}

} // namespace ptxlower
