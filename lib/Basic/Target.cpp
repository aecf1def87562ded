//===- Target.cpp - GPU targets and what they admit -----------------------===//

#include "Basic/Target.h"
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
  if (SM == 88 || SM == 110)
    return 90;
  if (Variant == 'f' || SM == 103 || SM == 121)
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

bool Requirement::admitsArchitecture(const Target &T) const {
  if (Only.empty())
    return T.SM >= SM;
  return any_of(Only, [&](StringRef Name) {
    Target Listed = Target::parse(Name).value_or(Target());
    if (Listed.Variant == 'a')
      return T.Variant == 'a' && T.SM == Listed.SM;
    return T.Variant && T.SM / 10 == Listed.SM / 10 && T.SM >= Listed.SM;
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
  if (T.PTX < PTX)
    Flags += (Flags.empty() ? "" : " and") +
             std::string(" --cuda-feature=+ptx") + utostr(PTX);
  return "needs " + describe() + ", but the target is " + T.name() +
         " with PTX " + ptxVersionName(T.PTX) + "; use" + Flags;
}

std::string ptxVersionName(unsigned PTX) {
  return utostr(PTX / 10) + "." + utostr(PTX % 10);
}

ArrayRef<StringRef> knownArchitectures() {
  static constexpr StringRef Names[] = {
      "sm_75",   "sm_80",   "sm_86",  "sm_87",   "sm_88",   "sm_89",
      "sm_90",   "sm_90a",  "sm_100", "sm_100a", "sm_100f", "sm_103",
      "sm_103a", "sm_103f", "sm_110", "sm_110a", "sm_110f", "sm_120",
      "sm_120a", "sm_120f", "sm_121", "sm_121a", "sm_121f"};
  return Names;
}

} // namespace ptxlower
