//===- UnrollPragmas.cpp - A #pragma unroll that nvcc passes over ---------===//

// nvcc ignores the pragma if no loop follows, if another such pragma follows,
// or if its count is negative. Clang reports an error for each.

#include "Dialect/Lex/Tokens.h"
#include "Dialect/Rules.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace ptxlower {

static PragmaLoopHintInfo *unrollPragma(const Token &Seen) {
  if (Seen.isNot(tok::annot_pragma_loop_hint))
    return nullptr;
  auto *Pragma = static_cast<PragmaLoopHintInfo *>(Seen.getAnnotationValue());
  return isWord(Pragma->PragmaName, "unroll") ? Pragma : nullptr;
}

/// Attributes and the pragmas of other loop hints may come first.
static bool mayStartLoop(const Token &Next) {
  return Next.isOneOf(tok::kw_for, tok::kw_while, tok::kw_do, tok::l_square,
                      tok::kw___attribute, tok::annot_pragma_loop_hint);
}

/// A template's count is not known yet, so `N` becomes `(N) > 0 ? (N) : 0`.
static void clampCount(Preprocessor &PP, PragmaLoopHintInfo &Pragma) {
  ArrayRef<Token> Count = Pragma.Toks.take_until(
      [](const Token &Each) { return Each.isOneOf(tok::eof, tok::semi); });
  if (Count.empty() || (Count.size() == 1 && Count.front().isLiteral()))
    return;
  SourceLocation Place = Count.front().getLocation();
  Token Zero = punctuator(tok::numeric_constant, Place);
  PP.CreateString("0", Zero, Place, Place);
  SmallVector<Token> Clamped;
  for (tok::TokenKind Operator : {tok::greater, tok::colon}) {
    Clamped.push_back(punctuator(tok::l_paren, Place));
    llvm::append_range(Clamped, Count);
    Clamped.append(
        {punctuator(tok::r_paren, Place), punctuator(Operator, Place), Zero});
    if (Operator == tok::greater)
      Clamped.push_back(punctuator(tok::question, Place));
  }
  Clamped.push_back(Pragma.Toks.back());
  for (Token &Each : Clamped)
    Each.setFlag(Token::IsReinjected);
  Pragma.Toks = ArrayRef(Clamped).copy(PP.getPreprocessorAllocator());
}

void rewriteUnrollPragma(RuleContext &C, Token &Seen) {
  Sema &S = C.S;
  while (PragmaLoopHintInfo *Pragma = unrollPragma(Seen)) {
    Token Next = takeToken(S.PP);
    if (mayStartLoop(Next) && !unrollPragma(Next)) {
      clampCount(S.PP, *Pragma);
      return enterTokens(S.PP, Next);
    }
    Seen = Next;
  }
}

} // namespace ptxlower
