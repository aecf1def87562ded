//===- Tokens.h - Helpers for code that rewrites tokens -------------------===//

#ifndef PTXLOWER_DIALECT_LEX_TOKENS_H
#define PTXLOWER_DIALECT_LEX_TOKENS_H

#include "clang/Lex/Preprocessor.h"

namespace ptxlower {

/// Makes \p Tokens the next ones that the parser gets.
inline void enterTokens(clang::Preprocessor &PP,
                        llvm::ArrayRef<clang::Token> Tokens,
                        bool ExpandMacros = false) {
  auto Stream = std::make_unique<clang::Token[]>(Tokens.size());
  llvm::copy(Tokens, Stream.get());
  PP.EnterTokenStream(std::move(Stream), Tokens.size(),
                      /*DisableMacroExpansion=*/!ExpandMacros,
                      /*IsReinject=*/false);
}

/// The parser gets \p Tokens in the place of \p Seen.
inline void replaceToken(clang::Preprocessor &PP, clang::Token &Seen,
                         llvm::ArrayRef<clang::Token> Tokens) {
  Seen = Tokens.front();
  enterTokens(PP, Tokens.drop_front());
}

inline clang::Token takeToken(clang::Preprocessor &PP) {
  clang::Token Next;
  PP.Lex(Next);
  return Next;
}

inline clang::Token punctuator(clang::tok::TokenKind Kind,
                               clang::SourceLocation Place) {
  clang::Token Made;
  Made.startToken();
  Made.setKind(Kind);
  Made.setLocation(Place);
  return Made;
}

/// An identifier or a keyword.
inline clang::Token word(const clang::Preprocessor &PP, llvm::StringRef Name,
                         clang::SourceLocation Place) {
  clang::IdentifierInfo *Identifier = PP.getIdentifierInfo(Name);
  clang::Token Made = punctuator(Identifier->getTokenID(), Place);
  Made.setIdentifierInfo(Identifier);
  return Made;
}

inline bool isWord(const clang::Token &Seen, llvm::StringRef Name) {
  return Seen.is(clang::tok::identifier) &&
         Seen.getIdentifierInfo()->getName() == Name;
}

/// How much deeper in brackets of any kind the next token is.
inline int nesting(const clang::Token &Seen) {
  using namespace clang::tok;
  return Seen.isOneOf(l_paren, l_square, l_brace) -
         Seen.isOneOf(r_paren, r_square, r_brace);
}

} // namespace ptxlower

#endif // PTXLOWER_DIALECT_LEX_TOKENS_H
