//===- DeviceShared.cpp - __device__ before __shared__ --------------------===//

#include "Dialect/Lex/Tokens.h"
#include "Dialect/Rules.h"

using namespace clang;

namespace ptxlower {

/// In `__device__ __shared__`, the first says nothing, and clang refuses it on
/// a local variable. It becomes an empty list of attributes.
void dropDeviceBeforeShared(RuleContext &C, Token &Seen) {
  Sema &S = C.S;
  if (C.Last.isNot(tok::l_paren) || !isWord(Seen, "device") ||
      C.isInToolchain(Seen.getLocation()))
    return;
  SmallVector<Token, 8> Read;
  auto Takes = [&](tok::TokenKind Kind) {
    return Read.emplace_back(takeToken(S.PP)).is(Kind);
  };
  static constexpr tok::TokenKind Between[] = {
      tok::r_paren, tok::r_paren, tok::kw___attribute,
      tok::l_paren, tok::l_paren, tok::identifier};
  if (llvm::all_of(Between, Takes) && isWord(Read.back(), "shared"))
    replaceToken(S.PP, Seen, Read);
  else
    enterTokens(S.PP, Read);
}

} // namespace ptxlower
