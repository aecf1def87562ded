//===- TemplateKeyword.cpp - A `template` that nvcc does not need ---------===//

// nvcc reads `Cast<T>::to<N>(x)` in a template as a call, where C++ demands
// `Cast<T>::template to<N>(x)`. The keyword is supplied only where the
// other reading is no expression, or a chain like `a < b > c`, which clang
// refuses too.

#include "Dialect/Lex/Tokens.h"
#include "Dialect/Rules.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace ptxlower {

/// Reads on from the name in \p Read, and tells whether `<arguments>(` follows.
static bool readTemplateCall(Preprocessor &PP, SmallVectorImpl<Token> &Read) {
  auto Take = [&] { return Read.emplace_back(takeToken(PP)); };
  if (Take().isNot(tok::less))
    return false;
  bool HasComma = false;
  for (int Depth = 1; Depth;) {
    Token Next = Take();
    HasComma |= Next.is(tok::comma);
    Depth += Next.is(tok::less) - Next.is(tok::greater) -
             2 * Next.is(tok::greatergreater);
    // No operator here binds less tightly than a comparison, but the comma.
    bool IsWord =
        Next.is(tok::identifier) ||
        (!Next.isAnnotation() && tok::getKeywordSpelling(Next.getKind()));
    if (Depth < 0 ||
        (!IsWord &&
         !Next.isOneOf(tok::numeric_constant, tok::comma, tok::coloncolon,
                       tok::less, tok::greater, tok::greatergreater, tok::star,
                       tok::slash, tok::plus, tok::minus)))
      return false;
  }
  // f(T::x < low, y > (high)) has two comparisons.
  return Take().is(tok::l_paren) && (!HasComma || Take().is(tok::r_paren));
}

/// Only a class's members can depend on a template's parameters.
static bool mayEndClassName(Sema &S, const Token &Last) {
  if (Last.isNot(tok::identifier))
    return Last.isOneOf(tok::greater, tok::greatergreater);
  auto Visible = S.IdResolver.decls(Last.getIdentifierInfo());
  return Visible.empty() ||
         !isa<NamespaceDecl, NamespaceAliasDecl>(*Visible.begin());
}

void supplyTemplateKeyword(RuleContext &C, Token &Seen) {
  if (Seen.isOneOf(tok::kw_friend, tok::l_brace, tok::semi))
    C.IsInFriend = Seen.is(tok::kw_friend);
  // The parser stores the body of a member while it is still in the class.
  const DeclContext *Scope = C.S.CurContext;
  if (C.Last.isNot(tok::coloncolon) || Seen.isNot(tok::identifier) || !Scope ||
      (!Scope->isDependentContext() && !Scope->isRecord()) || C.IsInFriend ||
      C.isInToolchain(Seen.getLocation()) ||
      !mayEndClassName(C.S, C.BeforeLast))
    return;
  SmallVector<Token, 16> Read = {Seen};
  if (readTemplateCall(C.S.PP, Read))
    Read.insert(Read.begin(), word(C.S.PP, "template", Seen.getLocation()));
  replaceToken(C.S.PP, Seen, Read);
}

/// nvcc also takes `x.template ~Box<T>()`, where C++ forbids the keyword.
void dropTemplateKeyword(RuleContext &C, Token &Seen) {
  Sema &S = C.S;
  if (Seen.isNot(tok::kw_template) || !C.Last.isOneOf(tok::period, tok::arrow))
    return;
  if (Token Next = takeToken(S.PP); Next.is(tok::tilde))
    Seen = Next;
  else
    enterTokens(S.PP, Next);
}

} // namespace ptxlower
