//===- Lexer.h - Splits PTX into tokens -----------------------------------===//

#ifndef PTXLOWER_PTXSIM_LEXER_H
#define PTXLOWER_PTXSIM_LEXER_H

#include "llvm/ADT/StringRef.h"

namespace ptxsim {

/// A token is a word, a string, or one other character. A word may hold dots
/// and "::", so an instruction is one word. At the end, the token is empty.
class Lexer {
public:
  explicit Lexer(llvm::StringRef Text) : Rest(Text) { next(); }

  llvm::StringRef peek() const { return Token; }
  unsigned line() const { return Line; }
  /// Returns the token that was current.
  llvm::StringRef next();
  bool take(llvm::StringRef Wanted);
  void expect(llvm::StringRef Wanted);
  llvm::StringRef word();
  uint64_t integer();
  void skipLine();
  [[noreturn]] void unexpected(llvm::StringRef Wanted) const;

private:
  llvm::StringRef Rest;
  llvm::StringRef Token;
  unsigned Line = 1;
};

} // namespace ptxsim

#endif // PTXLOWER_PTXSIM_LEXER_H
