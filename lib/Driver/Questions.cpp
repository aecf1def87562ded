//===- Questions.cpp - Asks a program about itself, but only once ---------===//

#include "Driver/Questions.h"
#include "Cache/Store.h"
#include "Support/Process.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/Magic.h"

using namespace llvm;

namespace ptxlower {

Expected<std::string> ask(const Words &Command, const Words &Variables,
                          StringRef Circumstances,
                          function_ref<bool(StringRef)> StillHolds) {
  constexpr StringLiteral Kind = ".answer";
  // A script may run any other program tomorrow.
  file_magic Type = file_magic::unknown;
  std::ignore = identify_magic(Command.front(), Type);
  uint64_t Stamp = Type == file_magic::unknown ? 0 : stampOf(Command.front());
  std::string Key =
      join_items('\n', utostr(Stamp), join(Command, "\n"), Circumstances);
  Store Cache(/*ShortLived=*/true);
  if (std::optional<std::string> Known = Cache.readNote(Kind, Key);
      Known && StillHolds(*Known))
    return *Known;
  Expected<std::string> Answer = outputOf(Command, Variables);
  if (Answer && Stamp && StillHolds(*Answer))
    Cache.writeNote(Kind, Key, *Answer);
  return Answer;
}

} // namespace ptxlower
