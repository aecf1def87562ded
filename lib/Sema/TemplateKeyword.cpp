//===- TemplateKeyword.cpp - A `template` that nvcc does not need ---------===//

// nvcc reads `Cast<T>::to<N>(x)` in a template as a call, where C++ demands
// `Cast<T>::template to<N>(x)`. The keyword is supplied where a comparison
// would make no sense.

#include "Sema/Syntax.h"
#include "Sema/Tokens.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace ptxlower {

/// Whether \p Rest goes on as `name<arguments>(`.
static bool isTemplateCall(Lexer &Rest) {
  Token Next;
  auto Lex = [&] {
    Rest.LexFromRawLexer(Next);
    return Next.getKind();
  };
  if (Lex() != tok::raw_identifier ||
      is_contained({"template", "operator"}, Next.getRawIdentifier()) ||
      Lex() != tok::less)
    return false;
  bool HasComma = false;
  for (int Depth = 1; Depth;) {
    tok::TokenKind Kind = Lex();
    HasComma |= Kind == tok::comma;
    Depth += (Kind == tok::less) - (Kind == tok::greater) -
             2 * (Kind == tok::greatergreater);
    if (Depth < 0 || !Next.isOneOf(tok::raw_identifier, tok::numeric_constant,
                                   tok::comma, tok::coloncolon, tok::less,
                                   tok::greater, tok::greatergreater, tok::star,
                                   tok::slash, tok::plus, tok::minus))
      return false;
  }
  // f(T::x < low, y > (high)) has two comparisons.
  return Lex() == tok::l_paren && (!HasComma || Lex() == tok::r_paren);
}

/// Only a class's members can depend on a template's parameters.
static bool mayEndClassName(Sema &S, const Token &Last) {
  if (Last.isNot(tok::identifier))
    return Last.isOneOf(tok::greater, tok::greatergreater);
  auto Visible = S.IdResolver.decls(Last.getIdentifierInfo());
  return Visible.empty() ||
         !isa<NamespaceDecl, NamespaceAliasDecl>(*Visible.begin());
}

void supplyTemplateKeyword(Sema &S, Token &Seen, const RecentTokens &Recent) {
  if (Seen.isNot(tok::coloncolon) || !S.CurContext ||
      !S.CurContext->isDependentContext())
    return;
  const SourceManager &SM = S.getSourceManager();
  auto [File, Offset] = SM.getDecomposedSpellingLoc(Seen.getLocation());
  StringRef Text = SM.getBufferData(File);
  Lexer Rest(SM.getLocForStartOfFile(File), S.getLangOpts(), Text.begin(),
             Text.begin() + Offset + Seen.getLength(), Text.end());
  if (!isTemplateCall(Rest) || SM.isInSystemHeader(Seen.getLocation()) ||
      !mayEndClassName(S, Recent.Last))
    return;
  enterTokens(S.PP, word(S.PP, "template", Seen.getLocation()));
}

/// nvcc also takes `x.template ~Box<T>()`, where C++ forbids the keyword.
void dropTemplateKeyword(Sema &S, Token &Seen, const RecentTokens &Recent) {
  if (Seen.isNot(tok::kw_template) ||
      !Recent.Last.isOneOf(tok::period, tok::arrow))
    return;
  if (Token Next = takeToken(S.PP); Next.is(tok::tilde))
    Seen = Next;
  else
    enterTokens(S.PP, Next);
}

} // namespace ptxlower
