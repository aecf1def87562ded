//===- Target.cpp - GPU targets and what they admit -----------------------===//

#include "Basic/Target.h"
#include "Basic/Release.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace ptxlower {

std::optional<Target> Target::parse(StringRef Name, StringRef Features) {
  Target T;
  if (!Name.consume_front("sm_") || Name.consumeInteger(10, T.SM))
    return std::nullopt;
  if (Name == "a" || Name == "f")
    T.Variant = Name.front();
  else if (!Name.empty())
    return std::nullopt;

  for (StringRef Feature : split(Features, ','))
    if (Feature.consume_front("+ptx"))
      Feature.getAsInteger(10, T.PTX);
  if (!T.PTX)
    T.PTX = T.leastPTX();
  return T;
}

std::string Target::name() const {
  return "sm_" + utostr(SM) + std::string(Variant ? 1 : 0, Variant);
}

unsigned Target::leastPTX() const {
#define TARGET(NUMBER, SUFFIXES, FIRST, LAST)                                  \
  if (SM == (NUMBER) && (FIRST) > Release::all().front().Version)              \
    return Release::of(FIRST).PTX;
#include "Basic/Releases.def"
  if (Variant == 'f')
    return 88;
  if (SM == 90 && Variant)
    return 80;
  static constexpr std::pair<unsigned, unsigned> Since[] = {
      {120, 87}, {100, 86}, {89, 78}, {87, 74}, {86, 71},
      {80, 70},  {75, 63},  {72, 61}, {70, 60}, {60, 50}};
  for (auto [FirstSM, Version] : Since)
    if (SM >= FirstSM)
      return Version;
  return 42;
}

unsigned Target::latestNumber() const {
#define RENAMED(NUMBER, LATER)                                                 \
  if (SM == (NUMBER))                                                          \
    return LATER;
#include "Basic/Releases.def"
  return SM;
}

bool Target::continuesFamilyOf(const Target &Older) const {
  return latestNumber() / 10 == Older.latestNumber() / 10 &&
         latestNumber() >= Older.latestNumber();
}

bool Target::sharesCodeWith(const Target &Other) const {
  return !Variant && !Other.Variant && SM >= 80 && SM / 10 == Other.SM / 10;
}

void restate(std::string &PTX, StringRef Start, StringRef Operand) {
  if (size_t At = PTX.find(Start); At != std::string::npos) {
    At += Start.size();
    PTX.replace(At, PTX.find_first_of(",\n", At) - At, Operand);
  }
}

Target Target::inLLVM() const {
  constexpr unsigned LastPTX = 90;
  Target Known{SM, Variant, std::min(PTX, LastPTX)};
#define STAND_IN(NUMBER, OLDER)                                                \
  if (SM == (NUMBER))                                                          \
    return {OLDER, Variant ? 'f' : '\0', Known.PTX};
#include "Basic/Releases.def"
  return Known;
}

bool Requirement::admitsArchitecture(const Target &T) const {
  if (Only.empty())
    return T.SM >= SM;
  return any_of(Only, [&](StringRef Name) {
    Target Listed = Target::parse(Name).value_or(Target());
    if (Listed.Variant == 'a')
      return T.Variant == 'a' && T.latestNumber() == Listed.SM;
    return T.Variant && T.continuesFamilyOf(Listed);
  });
}

bool Requirement::isMetBy(const Target &T) const {
  return admitsArchitecture(T) && T.PTX >= PTX;
}

std::string Requirement::describe() const {
  std::string Text;
  if (!Only.empty())
    Text = join(Only, " or ");
  else if (SM)
    Text = "sm_" + utostr(SM);
  if (PTX)
    Text += (Text.empty() ? "PTX " : " and PTX ") + ptxVersionName(PTX);
  return Text.empty() ? "any target" : Text;
}

std::string Requirement::explainFailure(const Target &T) const {
  std::string Flags;
  if (!admitsArchitecture(T))
    Flags = " the target sm_" + utostr(SM) + (Only.empty() ? "" : "a");
  if (T.PTX < PTX) {
    Release First = Release::firstWith(PTX);
    bool IsToolkits = Release::firstWith(T.PTX).PTX == T.PTX;
    Flags += Flags.empty() ? " " : " and ";
    Flags += IsToolkits ? First.name() + " or later"
                        : "--cuda-feature=+ptx" + utostr(PTX);
  }
  return "needs " + describe() + ", but the target is " + T.name() +
         " with PTX " + ptxVersionName(T.PTX) + "; use" + Flags;
}

std::string ptxVersionName(unsigned PTX) {
  return utostr(PTX / 10) + "." + utostr(PTX % 10);
}

} // namespace ptxlower
