//===- Architecture.cpp - Virtual and real targets ------------------------===//

#include "Options/Architecture.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace ptxlower {

StringRef nearest(StringRef Word, ArrayRef<StringRef> Candidates) {
  return *min_element(Candidates, [&](StringRef A, StringRef B) {
    return Word.edit_distance(A) < Word.edit_distance(B);
  });
}

/// Of two targets, the one whose number is closer; else the closer spelling.
static StringRef nearestTarget(StringRef Name) {
  unsigned Number = 0;
  if (StringRef Digits = Name.drop_until(isDigit);
      Digits.consumeInteger(10, Number))
    return nearest(Name, knownArchitectures());
  auto Distance = [&](StringRef Known) {
    return std::pair(
        AbsoluteDifference(Target::parse(Known).value_or(Target()).SM, Number),
        Name.edit_distance(Known));
  };
  return *min_element(knownArchitectures(), [&](StringRef A, StringRef B) {
    return Distance(A) < Distance(B);
  });
}

Expected<Target> parseTarget(StringRef Written) {
  StringRef Rest = Written;
  bool IsVirtual = Rest.consume_front("compute_");
  std::string Name = (IsVirtual ? "sm_" : "") + Rest.str();
  if (!is_contained(knownArchitectures(), Name))
    return createStringError("unknown target '" + Written +
                             "'; the nearest that CUDA 13 has is '" +
                             nearestTarget(Name) + "'");
  return *Target::parse(Name);
}

std::vector<Target> plainArchitectures() {
  std::vector<Target> Plain;
  for (StringRef Name : knownArchitectures())
    if (Target T = Target::parse(Name).value_or(Target()); !T.Variant)
      Plain.push_back(T);
  return Plain;
}

std::pair<StringRef, StringRef> splitGencode(StringRef Value) {
  return {Value.split("arch=").second.split(',').first.trim("\"\\"),
          Value.split("code=").second.split(",arch=").first};
}

static bool runsOn(const Target &Virtual, const Target &Real) {
  if (Virtual.Variant == 'a')
    return Real.Variant == 'a' && Real.SM == Virtual.SM;
  return Real.SM >= Virtual.SM &&
         (!Virtual.Variant || Real.SM / 10 == Virtual.SM / 10);
}

Error TargetList::add(StringRef Virtual, StringRef Codes) {
  Architecture New;
  if (Error Failure = parseTarget(Virtual).moveInto(New.Virtual))
    return Failure;
  auto Known = find_if(*this, [&](const Architecture &Each) {
    return Each.name() == New.name();
  });
  Architecture &Entry = Known != end() ? *Known : emplace_back(New);
  for (StringRef Code : split(Codes.trim("[]\"\\"), ',')) {
    Expected<Target> GPU = parseTarget(Code);
    if (!GPU)
      return GPU.takeError();
    bool IsPTX = Code.starts_with("compute_");
    if (IsPTX ? Code != New.name() : !runsOn(New.Virtual, *GPU))
      return createStringError("PTX for '" + New.name() +
                               "' cannot be compiled for '" + Code + "'");
    Entry.KeepsPTX |= IsPTX;
    if (IsPTX)
      continue;
    if (New.Virtual.Variant == 'f' && !GPU->Variant)
      GPU->Variant = 'f';
    // A fat binary holds one cubin for each GPU, and the last wins.
    for (Architecture &Each : *this)
      llvm::erase(Each.Real, GPU->name());
    Entry.Real.push_back(GPU->name());
  }
  return Error::success();
}

Error TargetList::addName(StringRef Name) {
  Expected<Target> Named = parseTarget(Name);
  if (!Named)
    return Named.takeError();
  return add(Name, Architecture{*Named}.name() + "," + Name.str());
}

Error TargetList::addGPU(StringRef Number) {
  return add("compute_" + Number.str(), "sm_" + Number.str());
}

void TargetList::addAll(bool OnlyMajor) {
  std::vector<Target> All = plainArchitectures();
  for (const Target &T : All)
    if (T.SM == All.back().SM / 10 * 10)
      cantFail(addName(T.name()));
    else if (!OnlyMajor || T.SM % 10 == 0 || &T == &All.front())
      cantFail(addGPU(utostr(T.SM)));
}

void TargetList::sort() {
  llvm::sort(*this, [](const Architecture &A, const Architecture &B) {
    return std::pair(A.Virtual.SM, A.Virtual.Variant) <
           std::pair(B.Virtual.SM, B.Virtual.Variant);
  });
}

} // namespace ptxlower
