//===- Release.cpp - What one release of CUDA has -------------------------===//

#include "Basic/Release.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace ptxlower {

ArrayRef<Release> Release::all() {
  static constexpr Release Rows[] = {
#define RELEASE(...) {__VA_ARGS__},
#include "Basic/Releases.def"
  };
  return Rows;
}

Release Release::of(unsigned Version) {
  Release Found = all().front();
  for (const Release &Each : all())
    if (Each.Version <= Version)
      Found = Each;
  Found.Version = Version;
  return Found;
}

Release Release::firstWith(unsigned PTX) {
  return *find_if(all().drop_back(),
                  [&](const Release &Each) { return Each.PTX >= PTX; });
}

std::string Release::name() const {
  return "CUDA " + utostr(major()) + "." + utostr(Version % 1000 / 10);
}

static bool spans(unsigned First, unsigned Last, unsigned Version) {
  return First <= Version && (!Last || Version <= Last);
}

std::vector<Target> Release::targets() const {
  std::vector<Target> Found;
  auto Add = [&](unsigned SM, StringRef Suffixes) {
    Found.push_back({SM});
    for (char Suffix : Suffixes)
      if (Target T{SM, Suffix}; T.leastPTX() <= PTX)
        Found.push_back(T);
  };
#define TARGET(NUMBER, SUFFIXES, FIRST, LAST)                                  \
  if (spans(FIRST, LAST, Version))                                             \
    Add(NUMBER, SUFFIXES);
#include "Basic/Releases.def"
  return Found;
}

bool Release::has(const Target &T) const {
  return any_of(targets(), [&](const Target &Each) {
    return Each.SM == T.SM && Each.Variant == T.Variant;
  });
}

std::vector<StringRef> Release::missingMacros() const {
  std::vector<StringRef> Names;
#define MACRO(NAME, FIRST, LAST)                                               \
  if (!spans(FIRST, LAST, Version))                                            \
    Names.emplace_back(NAME);
#include "Basic/Releases.def"
  return Names;
}

bool isKnown(const Target &T) {
  return any_of(Release::all(), [&](const Release &R) { return R.has(T); });
}

} // namespace ptxlower
