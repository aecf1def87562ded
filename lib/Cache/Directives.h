//===- Directives.h - Reads the directives at the top of a file -----------===//

#ifndef PTXLOWER_CACHE_DIRECTIVES_H
#define PTXLOWER_CACHE_DIRECTIVES_H

#include "clang/Lex/Lexer.h"

namespace ptxlower {

/// For lines of code, there are no words.
struct Directive {
  /// The tokens after the '#', without comments.
  llvm::SmallVector<llvm::StringRef, 8> Words;
  /// From the '#' to the last token, and the same lines in full.
  llvm::StringRef Text;
  llvm::StringRef Lines;
  unsigned Line = 0;

  llvm::StringRef name() const { return Words.front(); }
  bool startsWith(llvm::ArrayRef<llvm::StringRef> Prefix) const {
    return llvm::ArrayRef(Words).take_front(Prefix.size()) == Prefix;
  }
  /// For an #include of a literal name, that name with its delimiters.
  llvm::StringRef includedName() const;
  /// For `#ifndef X` and its equivalents, X.
  llvm::StringRef testedGuard() const;
};

class DirectiveReader {
public:
  /// \p Source is null-terminated.
  DirectiveReader(llvm::StringRef Source, const clang::LangOptions &Language);

  /// Returns nothing at the first line of code, and at a comment that clang
  /// might warn of, which therefore must not be skipped.
  std::optional<Directive> next();

  /// Reads whole declarations, up to the next directive between two of them.
  /// Returns nothing if there is none, or if they would mean something else in
  /// a file of their own.
  std::optional<Directive> nextCode();
  /// Goes back or forth to the start of a line, or the end of a directive.
  void seek(size_t Offset);
  /// Reads on to the next #include, and returns its line.
  std::optional<unsigned> findInclude();
  size_t offset() const { return spelling().begin() - Source.begin(); }

private:
  unsigned lineOf(const char *Place);
  llvm::StringRef spelling() const;
  void advance();

  llvm::StringRef Source;
  clang::Lexer Lex;
  clang::Token Current;
  bool MustStop = false;
  unsigned Line = 1;
  const char *Counted;
};

} // namespace ptxlower

#endif // PTXLOWER_CACHE_DIRECTIVES_H
