//===- Preprocessor.cpp - The flags that every compiler shares ------------===//

#include "Driver/Tools/Tools.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace ptxlower {

static void addNvccMacros(const Build &B, Words &Flags) {
  SetVector<unsigned> Numbers;
  for (const Architecture &Each : B.Args.Device.Targets)
    Numbers.insert(Each.Virtual.SM * 10);
  // Clang has a list of its own.
  append_values(
      Flags, "-D__NVCC__", "-U__CUDA_ARCH_LIST__",
      "-D__CUDA_ARCH_LIST__=" +
          join(map_range(Numbers, [](unsigned N) { return utostr(N); }), ","));
  for (auto [Part, Number] : zip(std::array{"MAJOR", "MINOR", "BUILD"},
                                 to_vector(split(B.Tools.Release, '.'))))
    Flags.push_back("-D__CUDACC_VER_" + (Part + ("__=" + Number)).str());
  for (StringRef Part : {"MAJOR", "MINOR"})
    Flags.push_back(
        ("-D__CUDA_API_VER_" + Part + "__=__CUDACC_VER_" + Part + "__").str());
}

Words preprocessorFlags(const Build &B, bool WithForcedIncludes) {
  const SourceSettings &Source = B.Args.Source;
  bool IsNvcc = B.Args.Whose == Front::Nvcc;
  Words Flags;
  auto Each = [&](const char *Flag, const Words &Paths) {
    for (const std::string &Path : Paths)
      append_values(Flags, Flag, Path);
  };
  Each("-I", Source.Folders);
  // So the toolkit wins over CPATH and -isystem, which may hold another.
  if (IsNvcc)
    Flags.push_back("-I" + B.Tools.Kit.Includes);
  Each("-isystem", Source.SystemFolders);
  if (IsNvcc) {
    Each("-isystem", {B.Tools.Kit.Includes + "/cccl"});
    addNvccMacros(B, Flags);
  }
  append_range(Flags, Source.Macros);
  if (WithForcedIncludes)
    Each("-include", Source.ForcedIncludes);
  if (Source.HidesWarnings)
    Flags.emplace_back("-w");
  return Flags;
}

Words ruleFlags(const Build &B, const std::string &File) {
  bool IsAll = B.Args.Rule.Lists == RuleSettings::Headers::All;
  return {IsAll ? "-MD" : "-MMD", "-MT", "x", "-MF", File};
}

} // namespace ptxlower
