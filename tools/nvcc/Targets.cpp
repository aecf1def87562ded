//===- Targets.cpp - The images of a fat binary ---------------------------===//

#include "Targets.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace ptxlower::nvcc {

using namespace options;

namespace {

class Selection {
public:
  Error addArch(StringRef Name, const Request &R, const Toolchain &Tools);
  /// \p Codes is a list such as "[sm_86,compute_80]".
  Error add(StringRef Virtual, StringRef Codes);

  std::vector<DeviceTarget> Targets;

private:
  Error addFor(StringRef Number, bool KeepsPTX);
};

} // namespace

static constexpr StringLiteral DefaultTarget = "sm_75";

std::vector<Target> plainArchitectures() {
  std::vector<Target> Plain;
  for (StringRef Name : knownArchitectures())
    if (Target T = Target::parse(Name).value_or(Target()); !T.Variant)
      Plain.push_back(T);
  return Plain;
}

Error Selection::add(StringRef Virtual, StringRef Codes) {
  Expected<Architecture> Arch = Architecture::parse(Virtual);
  if (!Arch)
    return Arch.takeError();
  if (!Arch->Real.empty())
    return createStringError("with a 'code', the 'arch' must be a virtual "
                             "target such as 'compute_" +
                             Virtual.substr(3) + "'");
  if (Codes.contains("lto_"))
    return createStringError(
        "'" + Codes + "' is not supported: " +
        StringRef(table().getOptionHelpText(OPT_dlto)).rtrim('.'));
  if (Error Failure = Arch->setCode(Codes))
    return Failure;

  auto Known = find_if(Targets, [&](const DeviceTarget &Each) {
    return Each.name() == Virtual;
  });
  DeviceTarget &Entry = Known != Targets.end()
                            ? *Known
                            : Targets.emplace_back(DeviceTarget{Arch->Virtual});
  for (StringRef Code : split(Codes.trim("[]\"\\"), ',')) {
    if (Code.starts_with("compute_") && Code != Virtual)
      return createStringError("PTX for '" + Virtual + "' cannot become '" +
                               Code + "'");
    Entry.KeepsPTX |= Code == Virtual;
  }
  for (const RealTarget &Real : Arch->Real) {
    std::string Name = Real.Name;
    if (Arch->Virtual.Variant == 'f' && isDigit(Name.back()))
      Name += 'f';
    // A fat binary holds one cubin for each GPU, and the last wins.
    for (DeviceTarget &Each : Targets)
      erase(Each.Real, Name);
    Entry.Real.push_back(Name);
  }
  return Error::success();
}

/// \p Number is such as "90a".
Error Selection::addFor(StringRef Number, bool KeepsPTX) {
  std::string Virtual = "compute_" + Number.str();
  return add(Virtual, (KeepsPTX ? Virtual + "," : "") + "sm_" + Number.str());
}

Error Selection::addArch(StringRef Name, const Request &R,
                         const Toolchain &Tools) {
  if (Name == "all" || Name == "all-major") {
    std::vector<Target> All = plainArchitectures();
    for (const Target &T : All)
      if (Name == "all" || T.SM % 10 == 0 || &T == &All.front())
        cantFail(addFor(utostr(T.SM), T.SM == All.back().SM / 10 * 10));
    return Error::success();
  }
  if (Name == "native") {
    Expected<std::string> Found = outputOf({Tools.tool("__nvcc_device_query")});
    if (!Found || Found->empty()) {
      consumeError(Found.takeError());
      warn("'-arch=native' finds no GPU, so the target is " + DefaultTarget);
      return addArch(DefaultTarget, R, Tools);
    }
    for (StringRef Number : split(*Found, ','))
      if (Error Failure = addFor(Number, /*KeepsPTX=*/false))
        return Failure;
    return Error::success();
  }

  Expected<Architecture> Arch = Architecture::parse(Name);
  if (!Arch)
    return Arch.takeError();
  // PTX with a suffix runs on no later GPU, so the plain kind comes with it.
  if (Arch->Virtual.Variant && R.Last > Phase::Cubin) {
    std::string Plain = "compute_" + utostr(Arch->Virtual.SM);
    cantFail(add(Plain, Plain));
  }
  if (Arch->Real.empty())
    return add(Name, Name);
  return addFor(Name.substr(3), /*KeepsPTX=*/true);
}

static Error select(Selection &Chosen, const Request &R,
                    const Toolchain &Tools) {
  if (!R.Codes.empty() && !R.has(OPT_arch))
    return createStringError("'-code' needs '-arch=compute_NN'");
  if (R.has(OPT_arch) || R.Gencodes.empty()) {
    StringRef Name = R.value(OPT_arch, DefaultTarget).trim('"');
    if (Error Failure = R.Codes.empty() ? Chosen.addArch(Name, R, Tools)
                                        : Chosen.add(Name, R.Codes))
      return Failure;
  }
  for (StringRef Gencode : R.Gencodes) {
    auto [Virtual, Codes] = Architecture::splitGencode(Gencode);
    if (Virtual.empty() || Codes.empty())
      return createStringError("'-gencode' needs both 'arch=' and 'code='");
    if (Error Failure = Chosen.add(Virtual, Codes))
      return Failure;
  }
  return Error::success();
}

Expected<std::vector<DeviceTarget>> selectTargets(const Request &R,
                                                  const Toolchain &Tools) {
  Selection Chosen;
  if (Error Failure = select(Chosen, R, Tools))
    return Failure;
  std::vector<DeviceTarget> &Targets = Chosen.Targets;
  sort(Targets, [](const DeviceTarget &A, const DeviceTarget &B) {
    return std::pair(A.Virtual.SM, A.Virtual.Variant) <
           std::pair(B.Virtual.SM, B.Virtual.Variant);
  });
  if (R.Last == Phase::PTX && Targets.size() > 1)
    return createStringError("'-ptx' needs one target, and there are several");
  if (R.Last == Phase::Cubin &&
      (Targets.size() > 1 || Targets.front().Real.size() != 1))
    return createStringError("'-cubin' needs one real target, such as sm_90");
  return std::move(Targets);
}

} // namespace ptxlower::nvcc
