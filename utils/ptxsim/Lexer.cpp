//===- Lexer.cpp - Splits PTX into tokens ---------------------------------===//

#include "Lexer.h"
#include "Fault.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace ptxsim {

static bool isWordCharacter(char C) {
  return isAlnum(C) || C == '_' || C == '$' || C == '%' || C == '.';
}

StringRef Lexer::next() {
  const char *Start = Rest.begin();
  for (Rest = Rest.ltrim(); Rest.starts_with("//") || Rest.starts_with("/*");
       Rest = Rest.ltrim())
    Rest = Rest[1] == '/'
               ? Rest.drop_until([](char C) { return C == '\n'; })
               : Rest.substr(std::min(Rest.find("*/", 2), Rest.size()) + 2);
  Line += std::count(Start, Rest.begin(), '\n');

  size_t Length = 0;
  while (Length < Rest.size()) {
    if (Length && Rest.substr(Length).starts_with("::"))
      Length += 2;
    else if (isWordCharacter(Rest[Length]))
      ++Length;
    else
      break;
  }
  if (Rest.starts_with("\""))
    Length = std::min(Rest.find('"', 1), Rest.size()) + 1;
  StringRef Next = Rest.take_front(std::max<size_t>(Length, 1));
  Rest = Rest.substr(Next.size());
  return std::exchange(Token, Next);
}

bool Lexer::take(StringRef Wanted) {
  if (Token != Wanted)
    return false;
  next();
  return true;
}

void Lexer::unexpected(StringRef Wanted) const {
  fail(Status::InvalidPTX,
       "expected " + Wanted + ", but found " +
           (Token.empty() ? "the end" : "'" + Token.str() + "'"));
}

void Lexer::expect(StringRef Wanted) {
  if (!take(Wanted))
    unexpected("'" + Wanted.str() + "'");
}

StringRef Lexer::word() {
  if (Token.empty() || !isWordCharacter(Token.front()))
    unexpected("a name");
  return next();
}

uint64_t Lexer::integer() {
  uint64_t Number = 0;
  if (Token.rtrim('U').getAsInteger(0, Number))
    unexpected("a number");
  next();
  return Number;
}

void Lexer::skipLine() {
  for (unsigned Current = Line; Line == Current && !Token.empty();)
    next();
}

} // namespace ptxsim
