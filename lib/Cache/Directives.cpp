//===- Directives.cpp - Reads the directives at the top of a file ---------===//

#include "Cache/Directives.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

using namespace clang;

namespace ptxlower {

StringRef Directive::includedName() const {
  if (name() != "include" || Words.size() < 2)
    return "";
  StringRef Name(Words[1].begin(), Text.end() - Words[1].begin());
  char Close = Name.front() == '<' ? '>' : '"';
  bool IsLiteral = (Name.front() == '<' || Name.front() == '"') &&
                   Name.size() > 2 && Name.find(Close, 1) == Name.size() - 1;
  return IsLiteral && !Text.contains('\\') ? Name : "";
}

StringRef Directive::testedGuard() const {
  if (name() == "ifndef" && Words.size() == 2)
    return Words[1];
  if (startsWith({"if", "!", "defined", "("}) && Words.size() == 6)
    return Words[4];
  return startsWith({"if", "!", "defined"}) && Words.size() == 4 ? Words[3]
                                                                 : "";
}

// Raw location 0 is invalid, so offsets count from 1.
DirectiveReader::DirectiveReader(StringRef Source, const LangOptions &Language)
    : Source(Source), Lex(SourceLocation::getFromRawEncoding(1), Language,
                          Source.begin(), Source.begin(), Source.end()),
      Counted(Source.begin()) {
  Lex.SetCommentRetentionState(true);
  advance();
}

StringRef DirectiveReader::spelling() const {
  return Source.substr(Current.getLocation().getRawEncoding() - 1,
                       Current.getLength());
}

static bool isSuspect(StringRef Comment) {
  const llvm::UTF8 *Begin = Comment.bytes_begin();
  return (Comment.starts_with("/*") && Comment.drop_front(2).contains("/*")) ||
         (Comment.starts_with("//") && Comment.contains('\n')) ||
         Comment.contains("??") ||
         !llvm::isLegalUTF8String(&Begin, Comment.bytes_end());
}

void DirectiveReader::advance() {
  Lex.LexFromRawLexer(Current);
  MustStop |= Current.is(tok::comment) && isSuspect(spelling());
}

void DirectiveReader::seek(size_t Offset) {
  Lex.seek(Offset, /*IsAtStartOfLine=*/true);
  MustStop = false;
  Line = 1;
  Counted = Source.begin();
  advance();
}

std::optional<unsigned> DirectiveReader::findInclude() {
  while (Current.isNot(tok::eof)) {
    bool IsDirective = Current.is(tok::hash) && Current.isAtStartOfLine();
    advance();
    if (IsDirective && spelling() == "include")
      return lineOf(spelling().begin());
  }
  return std::nullopt;
}

unsigned DirectiveReader::lineOf(const char *Place) {
  Line += StringRef(Counted, Place - Counted).count('\n');
  Counted = Place;
  return Line;
}

std::optional<Directive> DirectiveReader::next() {
  while (Current.is(tok::comment))
    advance();
  // After a comment on the same line, the '#' is not at its start.
  if (Current.isNot(tok::hash) || !Current.isAtStartOfLine())
    return std::nullopt;

  Directive Result;
  const char *Hash = spelling().begin();
  const char *End = Hash;
  for (advance(); Current.isNot(tok::eof) && !Current.isAtStartOfLine();
       advance()) {
    End = spelling().end();
    if (Current.isNot(tok::comment))
      Result.Words.push_back(spelling());
  }
  MustStop |=
      Result.Words.empty() || StringRef(Counted, End - Counted).contains('\0');
  if (MustStop)
    return std::nullopt;

  Result.Line = lineOf(Hash);
  Result.Text = StringRef(Hash, Result.Words.back().end() - Hash);
  const char *Begin =
      StringRef(Source.begin(), Hash - Source.begin()).rtrim(" \t").end();
  StringRef Rest = Source.substr(End - Source.begin());
  Result.Lines = StringRef(Begin, Rest.ltrim(" \t").begin() - Begin);
  return Result;
}

std::optional<Directive> DirectiveReader::nextCode() {
  const char *First = spelling().begin();
  const char *End = First;
  if (!Current.isAtStartOfLine())
    return std::nullopt;
  Directive Result;
  Result.Line = lineOf(First);
  int Brackets = 0;
  int Conditionals = 0;
  bool IsBetween = false;
  while (Current.isNot(tok::eof) && !MustStop) {
    if (Current.is(tok::hash)) {
      if (IsBetween && !Conditionals) {
        const char *Begin = StringRef(Source.begin(), First - Source.begin())
                                .rtrim(" \t")
                                .end();
        Result.Text = Result.Lines = StringRef(Begin, End - Begin);
        return Result;
      }
      std::optional<Directive> Inner = next();
      if (!Inner || Inner->Text.contains("__has_") ||
          !(Inner->startsWith({"pragma", "unroll"}) ||
            llvm::is_contained(
                {"if", "ifdef", "ifndef", "elif", "else", "endif"},
                Inner->name())))
        break;
      Conditionals +=
          Inner->name().starts_with("if") - (Inner->name() == "endif");
      End = Inner->Lines.end();
      continue;
    }
    // These know their place in the file.
    if (llvm::is_contained(
            {"__builtin_FILE", "__builtin_LINE", "source_location"},
            spelling()))
      break;
    if (Current.isNot(tok::comment)) {
      Brackets += Current.isOneOf(tok::l_brace, tok::l_paren) -
                  Current.isOneOf(tok::r_brace, tok::r_paren);
      IsBetween = !Brackets && Current.isOneOf(tok::semi, tok::r_brace);
      End = spelling().end();
    }
    advance();
  }
  return std::nullopt;
}

} // namespace ptxlower
