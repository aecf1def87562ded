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
static std::string nearestTarget(StringRef Name, const Release &CUDA) {
  unsigned Number = 0;
  StringRef Digits = Name.drop_until(isDigit);
  bool LacksNumber = Digits.consumeInteger(10, Number);
  auto Distance = [&](const Target &Known) {
    return std::pair(LacksNumber ? 0 : AbsoluteDifference(Known.SM, Number),
                     Name.edit_distance(Known.name()));
  };
  std::vector<Target> All = CUDA.targets();
  return min_element(All,
                     [&](const Target &A, const Target &B) {
                       return Distance(A) < Distance(B);
                     })
      ->name();
}

Expected<Target> TargetList::parse(StringRef Written) const {
  StringRef Rest = Written;
  bool IsVirtual = Rest.consume_front("compute_");
  std::string Name = (IsVirtual ? "sm_" : "") + Rest.str();
  std::optional<Target> Named = Target::parse(Name);
  if (!Named || Named->name() != Name || !CUDA.has(*Named))
    return createStringError("unknown target '" + Written +
                             "'; the nearest that " + CUDA.name() +
                             " has is '" + nearestTarget(Name, CUDA) + "'");
  return *Named;
}

std::vector<Target> plainArchitectures(const Release &CUDA) {
  std::vector<Target> Plain = CUDA.targets();
  erase_if(Plain, [](const Target &T) { return T.Variant; });
  return Plain;
}

std::pair<StringRef, StringRef> splitGencode(StringRef Value) {
  return {Value.split("arch=").second.split(',').first.trim("\"\\"),
          Value.split("code=").second.split(",arch=").first};
}

static bool runsOn(const Target &Virtual, const Target &Real) {
  if (Virtual.Variant == 'a')
    return Real.Variant == 'a' && Real.SM == Virtual.SM;
  return Virtual.Variant ? Real.continuesFamilyOf(Virtual)
                         : Real.SM >= Virtual.SM;
}

Error TargetList::add(StringRef Virtual, StringRef Codes) {
  Architecture New;
  if (Error Failure = parse(Virtual).moveInto(New.Virtual))
    return Failure;
  auto Known = find_if(*this, [&](const Architecture &Each) {
    return Each.name() == New.name();
  });
  Architecture &Entry = Known != end() ? *Known : emplace_back(New);
  for (StringRef Code : split(Codes.trim("[]\"\\"), ',')) {
    Expected<Target> GPU = parse(Code);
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
  Expected<Target> Named = parse(Name);
  if (!Named)
    return Named.takeError();
  return add(Name, Architecture{*Named}.name() + "," + Name.str());
}

Error TargetList::addGPU(StringRef Number) {
  return add("compute_" + Number.str(), "sm_" + Number.str());
}

void TargetList::addAll(bool OnlyMajor) {
  std::vector<Target> All = plainArchitectures(CUDA);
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
