//===- Outline.cpp - What is left of a file without its comments ----------===//

#include "Cache/Outline.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace ptxlower {

/// Whether clang might warn of the space and comments between two tokens.
static bool isSuspect(StringRef Gap) {
  for (StringRef Rest = Gap; Rest.contains("/*");) {
    Rest = Rest.split("/*").second;
    size_t End = Rest.find("*/");
    if (End == StringRef::npos || Rest.find("/*") < End)
      return true;
    Rest = Rest.substr(End + 2);
  }
  for (StringRef Rest = Gap; Rest.contains('\\');)
    if (Rest = Rest.split('\\').second.ltrim(" \t\r"); Rest.starts_with("\n"))
      return true;
  const llvm::UTF8 *Begin = Gap.bytes_begin();
  return Gap.contains("??") || Gap.contains('\0') ||
         !llvm::isLegalUTF8String(&Begin, Gap.bytes_end());
}

/// As clang does, which also ends a line at a carriage return of its own.
static unsigned countLines(StringRef Text) {
  return Text.count('\n') + Text.count('\r') - Text.count("\r\n");
}

namespace {

class Tokens {
public:
  // Raw location 0 is invalid, so offsets count from 1.
  Tokens(StringRef Text, const LangOptions &Language)
      : Lex(SourceLocation::getFromRawEncoding(1), Language, Text.begin(),
            Text.begin(), Text.end()) {}

  /// Returns false for the end of the text.
  bool advance() {
    Lex.LexFromRawLexer(Next);
    Begin = Next.getLocation().getRawEncoding() - 1;
    if (Next.isAtStartOfLine())
      IsInDirective = Next.is(tok::hash);
    return Next.isNot(tok::eof);
  }

  Token Next = {};
  unsigned Begin = 0;
  bool IsInDirective = false;

private:
  Lexer Lex;
};

} // namespace

std::vector<Body>
findBlocks(StringRef Text, const LangOptions &Language,
           llvm::function_ref<bool(uint32_t, unsigned)> Opens) {
  std::vector<Body> Blocks;
  uint32_t Number = 0;
  unsigned Depth = 0;
  for (Tokens T(Text, Language); T.advance();) {
    if (T.IsInDirective)
      continue;
    if (Depth) {
      Depth += T.Next.is(tok::l_brace) - T.Next.is(tok::r_brace);
      Blocks.back().Close = T.Begin;
    } else if (T.Next.is(tok::l_brace) && Opens(Number++, T.Begin)) {
      Depth = 1;
      Blocks.push_back({T.Begin, T.Begin});
    }
  }
  return Blocks;
}

uint64_t Outline::digestShown(StringRef Text) const {
  if (Shown.empty() || countLines(Text) != Text.count('\n'))
    return Shown.empty() ? 0 : llvm::xxh3_64bits(Text);
  std::string Lines;
  uint32_t Number = 0;
  for (StringRef Line : llvm::split(Text, '\n'))
    if (llvm::binary_search(Shown, ++Number))
      (Lines += Line) += '\n';
  return llvm::xxh3_64bits(Lines);
}

bool Outline::fits(StringRef Text, const LangOptions &Language) const {
  auto IsSkipped = [&](uint32_t Number, unsigned) {
    return llvm::binary_search(Skipped, Number);
  };
  return Code && ShownText == digestShown(Text) &&
         Code == digestCode(Text, Language, LastLine,
                            findBlocks(Text, Language, IsSkipped));
}

static void append(std::string &Code, uint32_t Number) {
  Code.append(reinterpret_cast<const char *>(&Number), sizeof(Number));
}

uint64_t digestCode(StringRef Text, const LangOptions &Language,
                    uint32_t LastLine, ArrayRef<Body> Omitted) {
  std::string Code = LastLine == Outline::EveryPosition ? "placed" : "";
  // Of the token before.
  unsigned Last = 0;
  unsigned End = 0;
  size_t LineStart = 0;
  unsigned Line = 1;
  for (Tokens T(Text, Language);;) {
    bool WasInDirective = T.IsInDirective;
    bool IsToken = T.advance();
    StringRef Gap = Text.slice(End, T.Begin);
    StringRef Spelling = Text.substr(T.Begin, T.Next.getLength());
    if (size_t Break = Text.slice(Last, T.Begin).find_last_of("\r\n");
        Break != StringRef::npos)
      LineStart = Last + Break + 1;
    Last = T.Begin;
    End = T.Begin + Spelling.size();
    unsigned Own = Line <= LastLine ? Line + countLines(Gap) : Line;
    Line = Own <= LastLine ? Own + countLines(Spelling) : Own;

    if (!Omitted.empty() && T.Begin > Omitted.front().Open && IsToken &&
        !T.IsInDirective) {
      if (T.Begin >= Omitted.front().Close)
        append(Code, Omitted.consume_front().Effects);
      continue;
    }
    // In the name of a header, two slashes start no comment.
    if ((WasInDirective && Gap.starts_with("/")) ||
        (!Gap.empty() && Gap != " " && isSuspect(Gap)))
      Code += Gap;
    if (!IsToken)
      return llvm::xxh3_64bits(Code + Text.take_back().str()) | 1;
    // There are warnings about indentation.
    StringRef Before = Text.take_front(T.Begin);
    if (T.Next.isAtStartOfLine())
      (Code += '\n') += Before.substr(Before.rtrim(" \t").size());
    else if (!Gap.empty())
      Code += ' ';
    if (Own <= LastLine)
      append(Code, Own);
    if (LastLine == Outline::EveryPosition)
      append(Code, T.Begin - LineStart);
    Code += Spelling;
  }
}

} // namespace ptxlower
