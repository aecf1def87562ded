//===- MacroSuffixes.cpp - A macro that touches a string literal ----------===//

// To clang, a name with an underscore there is a suffix. nvcc expands it.
//
//   extern "C"__global__ void k();   =>   extern "C" __global__ void k();

#include "Dialect/Lex/Tokens.h"
#include "Dialect/Rules.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace ptxlower {

void splitMacroSuffix(RuleContext &C, Token &Seen) {
  Sema &S = C.S;
  if (Seen.isNot(tok::string_literal) || !Seen.hasUDSuffix() ||
      Seen.needsCleaning())
    return;
  StringRef Suffix =
      StringRef(Seen.getLiteralData(), Seen.getLength()).rsplit('"').second;
  if (!Suffix.starts_with("__") || !S.PP.isMacroDefined(Suffix))
    return;
  Seen.setLength(Seen.getLength() - Suffix.size());
  Seen.clearFlag(Token::HasUDSuffix);
  enterTokens(S.PP, word(S.PP, Suffix, Seen.getEndLoc()),
              /*ExpandMacros=*/true);
}

} // namespace ptxlower
