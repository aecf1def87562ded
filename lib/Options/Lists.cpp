//===- Lists.cpp - The values of options that take a list -----------------===//

#include "Options/Lists.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace ptxlower {

Words splitAsShell(StringRef Text) {
  BumpPtrAllocator Storage;
  StringSaver Saver(Storage);
  SmallVector<const char *> Pieces;
  cl::TokenizeGNUCommandLine(Text, Saver, Pieces);
  return {Pieces.begin(), Pieces.end()};
}

/// nvcc splits at each comma that is neither quoted nor escaped. The pieces
/// keep their quotes and backslashes.
static SmallVector<StringRef> splitAtCommas(StringRef List) {
  SmallVector<StringRef> Pieces;
  bool IsQuoted = false;
  size_t Start = 0;
  for (size_t I = 0; I < List.size(); ++I)
    if (List[I] == '\\')
      ++I;
    else if (List[I] == '"')
      IsQuoted = !IsQuoted;
    else if (List[I] == ',' && !IsQuoted)
      Pieces.push_back(List.slice(std::exchange(Start, I + 1), I));
  Pieces.push_back(List.substr(Start));
  erase(Pieces, "");
  return Pieces;
}

Words splitFlags(StringRef List) {
  std::string Joined = join(splitAtCommas(List), " ");
  // nvcc itself takes the quotes off, so they do not hold a space either.
  StringRef Text = Joined;
  if (Text.count('"') == 2 && Text.front() == '"' && Text.back() == '"')
    Text = Text.drop_front().drop_back();
  return splitAsShell(Text);
}

static std::string unescape(StringRef Text, function_ref<bool(char)> Escapes) {
  std::string Plain;
  for (size_t I = 0; I < Text.size(); ++I) {
    I += Text[I] == '\\' && I + 1 < Text.size() && Escapes(Text[I + 1]);
    Plain += Text[I];
  }
  return Plain;
}

Words splitPaths(StringRef List) {
  if (sys::fs::exists(List))
    return {List.str()};
  Words Paths;
  for (StringRef Piece : splitAtCommas(List)) {
    std::string Path = unescape(Piece, [](char) { return true; });
    erase(Path, '"');
    if (!Path.empty())
      Paths.push_back(std::move(Path));
  }
  return Paths;
}

static bool definesMacro(StringRef Piece) {
  StringRef Rest =
      Piece.drop_while([](char C) { return isAlnum(C) || C == '_'; });
  return Rest != Piece && !isDigit(Piece.front()) &&
         (Rest.empty() || Rest.front() == '=' ||
          (Rest.front() == '(' && Rest.contains(")=")));
}

Words splitMacros(StringRef List, bool HasEscapes) {
  SmallVector<StringRef> Pieces = splitAtCommas(List);
  if (!all_of(Pieces, definesMacro))
    Pieces = {List};
  Words Macros;
  for (StringRef Piece : Pieces)
    Macros.push_back(
        unescape(Piece, [&](char C) { return HasEscapes || C == ','; }));
  return Macros;
}

std::string escapeForMake(StringRef Path) {
  std::string Escaped;
  for (char C : Path)
    (Escaped += C == '$' ? "$" : C == ' ' || C == '#' ? "\\" : "") += C;
  return Escaped;
}

} // namespace ptxlower
