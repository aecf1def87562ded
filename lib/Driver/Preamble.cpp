//===- Preamble.cpp - The includes at the top of a source file ------------===//

#include "Driver/Preamble.h"
#include "Driver/Job.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace ptxlower {

/// In-memory headers tend to differ from call to call.
static bool namesMemoryHeader(StringRef Directive, const Request &Input) {
  return llvm::any_of(Input.Headers, [&](const Header &H) {
    return Directive.contains('"' + H.Name + '"') ||
           Directive.contains('<' + H.Name + '>');
  });
}

/// Whether clang might warn of the comments in \p Gap, which the preamble
/// drops: for a "/*" in a comment, a backslash or trigraph at a line's end, or
/// a NUL.
static bool hasSuspectComment(StringRef Gap) {
  return Gap.count("/*") > Gap.count("*/") || Gap.contains("??") ||
         Gap.contains('\0') ||
         llvm::any_of(llvm::split(Gap, '\n'), [](StringRef Line) {
           return Line.rtrim().ends_with("\\");
         });
}

/// \p Name is the first token after #include.
static bool mayLieBesideSource(const Token &Name, StringRef Source) {
  if (Name.isNot(tok::string_literal))
    return Name.isNot(tok::less);
  SmallString<128> Path(llvm::sys::path::parent_path(Source));
  llvm::sys::path::append(
      Path, StringRef(Name.getLiteralData(), Name.getLength()).trim('"'));
  return Name.needsCleaning() || llvm::sys::fs::exists(Path);
}

Preamble scanPreamble(const Job &J, const LangOptions &Language) {
  // Raw location 0 is invalid, so offsets count from 1.
  Lexer Lex(SourceLocation::getFromRawEncoding(1), Language, J.Source.begin(),
            J.Source.begin(), J.Source.end());
  auto Offset = [](const Token &T) {
    return T.getLocation().getRawEncoding() - 1;
  };

  Preamble Complete;
  Preamble Scanned;
  bool HasNewInclude = false;
  int Depth = 0;
  Token Next;
  Lex.LexFromRawLexer(Next);
  while (Next.is(tok::hash)) {
    unsigned Begin = Offset(Next);
    SmallVector<Token> Tokens;
    for (Lex.LexFromRawLexer(Next);
         Next.isNot(tok::eof) && !Next.isAtStartOfLine();
         Lex.LexFromRawLexer(Next))
      Tokens.push_back(Next);
    if (Tokens.empty() || Tokens.front().isNot(tok::raw_identifier))
      break;

    StringRef Name = Tokens.front().getRawIdentifier();
    unsigned PreviousEnd = std::exchange(
        Scanned.Size, Offset(Tokens.back()) + Tokens.back().getLength());
    StringRef Directive = J.Source.slice(Begin, Scanned.Size);
    if (Name == "include" && Tokens.size() > 1 &&
        !namesMemoryHeader(Directive, J.Input))
      HasNewInclude = true;
    else if (is_contained({"if", "ifdef", "ifndef"}, Name))
      ++Depth;
    else if (Name == "endif")
      --Depth;
    else if (!is_contained({"define", "undef", "else", "elif"}, Name))
      break;
    if (Depth < 0 || Directive.contains("__LINE__") ||
        Directive.contains("__FILE") ||
        hasSuspectComment(J.Source.slice(PreviousEnd, Begin)))
      break;

    Scanned.Text += Directive.str() + "\n";
    Scanned.UsesFolder |= Name == "include"
                              ? mayLieBesideSource(Tokens[1], J.Input.Name)
                              : Directive.contains("__has_");
    if (Depth == 0 && std::exchange(HasNewInclude, false))
      Complete = Scanned;
  }
  return Complete;
}

} // namespace ptxlower
