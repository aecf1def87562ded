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

Expected<Architecture> Architecture::parse(StringRef Written) {
  StringRef Rest = Written;
  bool IsVirtual = Rest.consume_front("compute_");
  std::string Name = (IsVirtual ? "sm_" : "") + Rest.str();
  if (!is_contained(knownArchitectures(), Name))
    return createStringError("unknown target '" + Written +
                             "'; the nearest that CUDA 13 has is '" +
                             nearestTarget(Name) + "'");
  Architecture Result{*Target::parse(Name), {}};
  if (!IsVirtual)
    Result.Real.push_back({Name});
  return Result;
}

static bool runsOn(const Target &Virtual, const Target &Real) {
  if (Virtual.Variant == 'a')
    return Real.Variant == 'a' && Real.SM == Virtual.SM;
  return Real.SM >= Virtual.SM &&
         (!Virtual.Variant || Real.SM / 10 == Virtual.SM / 10);
}

Error Architecture::setCode(StringRef List) {
  Real.clear();
  for (StringRef Name : split(List.trim("[]\"\\"), ',')) {
    Expected<Architecture> Code = parse(Name);
    if (!Code)
      return Code.takeError();
    if (!runsOn(Virtual, Code->Virtual))
      return createStringError("PTX for 'compute_" + Virtual.name().substr(3) +
                               "' cannot be compiled for '" + Name + "'");
    append_range(Real, Code->Real);
  }
  return Error::success();
}

std::pair<StringRef, StringRef> Architecture::splitGencode(StringRef Value) {
  return {Value.split("arch=").second.split(',').first.trim("\"\\"),
          Value.split("code=").second.split(",arch=").first};
}

Expected<Architecture> Architecture::parseGencode(StringRef Value) {
  auto [Virtual, Code] = splitGencode(Value);
  if (Virtual.empty())
    return createStringError("'-gencode' needs 'arch=compute_NN'");
  Expected<Architecture> Result = parse(Virtual);
  if (Result && !Code.empty())
    if (Error Failure = Result->setCode(Code))
      return Failure;
  return Result;
}

} // namespace ptxlower
