//===- Compilers.cpp - Command lines that compile one source --------------===//

#include "Compilers.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace ptxlower::nvcc {

/// Clang objects to these by default, where nvcc and GCC go on.
static constexpr const char *Leniencies[] = {
    "-Wno-c++11-narrowing",
    "-Wno-deprecated-attributes",
    "-Wno-error=address-of-temporary",
    "-Wno-error=invalid-partial-specialization",
    "-Wno-error=non-pod-varargs",
    "-Wno-expansion-to-defined",
    "-Wno-ignored-optimization-argument",
    "-Wno-invalid-constexpr",
    "-Wno-invalid-specialization",
    "-Wno-missing-template-arg-list-after-template-kw",
    "-Wno-register",
    "-Wno-reserved-user-defined-literal",
    "-Wno-return-type-c-linkage",
    "-Wno-unknown-cuda-version",
    "-Wno-unknown-pragmas",
    "-Wno-unknown-warning-option",
    "-Wno-unused-command-line-argument",
    "-Wno-vla-cxx-extension",
    "-fgnu-keywords"};

/// The warnings that GCC and nvcc both have, so that code which is built with
/// -Werror is free of them on either side. GCC has the second kind under -Wall.
static constexpr StringRef UsualWarnings[] = {
    "#warnings",        "deprecated-declarations",
    "division-by-zero", "macro-redefined",
    "return-type",      "shift-count-overflow",
    "unused-result"};
static constexpr StringRef WallWarnings[] = {"uninitialized", "unused-label",
                                             "unused-variable"};

/// In GCC's C++, the flag does not turn this warning on.
static constexpr std::pair<StringRef, StringRef> ClangOnlyMembers[] = {
    {"-Wall", "missing-braces"},
    {"-Wconversion", "sign-conversion"},
    {"-Wextra-semi", "c++98-compat-extra-semi"}};

/// Flags of the host's that change what the source means or what -E prints, by
/// how they start.
static constexpr StringRef LanguageFlags[] = {"-C",
                                              "-D",
                                              "-I",
                                              "-P",
                                              "-U",
                                              "-Wno-",
                                              "-Wp,",
                                              "-dD",
                                              "-dM",
                                              "-fchar8",
                                              "-fconstex",
                                              "-fcoroutines",
                                              "-fdiagnostics-",
                                              "-fexceptions",
                                              "-ffile-pref",
                                              "-fmacro-p",
                                              "-fno-char8",
                                              "-fno-except",
                                              "-fno-rtti",
                                              "-frtti",
                                              "-fshort-",
                                              "-fsigned-ch",
                                              "-ftemplate-",
                                              "-funsigned-ch",
                                              "-i",
                                              "-m",
                                              "-nostdinc",
                                              "-pthread",
                                              "-std",
                                              "-w",
                                              "--sysroot"};

static bool startsWithAny(StringRef Word, ArrayRef<StringRef> Prefixes) {
  return any_of(Prefixes,
                [&](StringRef Prefix) { return Word.starts_with(Prefix); });
}

Compilers::Compilers(const Request &R, const Toolchain &Tools,
                     ArrayRef<DeviceTarget> Targets)
    : R(R), Tools(Tools), Targets(Targets) {
  SetVector<unsigned> Numbers;
  for (const DeviceTarget &Each : Targets)
    Numbers.insert(Each.Virtual.SM * 10);
  Macros = {
      "-D__NVCC__",
      "-D__CUDA_ARCH_LIST__=" +
          join(map_range(Numbers, [](unsigned N) { return utostr(N); }), ",")};
  for (auto [Part, Number] : zip(std::array{"MAJOR", "MINOR", "BUILD"},
                                 to_vector(split(Tools.Version, '.'))))
    Macros.push_back("-D__CUDACC_VER_" + (Part + ("__=" + Number)).str());
  for (StringRef Part : {"MAJOR", "MINOR"})
    Macros.push_back(
        ("-D__CUDA_API_VER_" + Part + "__=__CUDACC_VER_" + Part + "__").str());
  if (R.Relocatable)
    Macros.emplace_back("-D__CUDACC_RDC__");
  if (R.has(options::OPT_debug))
    Macros.emplace_back("-D__CUDACC_DEBUG__");
  append_range(Macros, R.Preprocessor);
}

/// Only the device's compile sees every use of a variable, so only there do
/// warnings become errors.
void Compilers::addFatalWarnings(bool HostHasWerror,
                                 ArrayRef<StringRef> HostNamed) {
  bool All = is_contained(R.FatalWarnings, "all-warnings");
  SmallVector<StringRef> Kinds;
  if (All || HostHasWerror)
    append_range(Kinds, UsualWarnings);
  if (All || (HostHasWerror && is_contained(R.HostFlags, "-Wall")))
    append_range(Kinds, WallWarnings);
  for (StringRef Kind : {"reorder", "deprecated-declarations"})
    if (is_contained(R.FatalWarnings, Kind))
      Kinds.push_back(Kind);
  for (StringRef Kind : HostNamed)
    if (is_contained(UsualWarnings, Kind) || is_contained(WallWarnings, Kind))
      Kinds.push_back(Kind);
  Words Flags;
  for (StringRef Kind : Kinds)
    Flags.push_back("-Werror=" + Kind.str());
  if (!Flags.empty())
    Flags.emplace_back("-Wno-unused-const-variable");
  // The project's own -Wno- flags come later, and win.
  ForDevice.insert(ForDevice.begin(), Flags.begin(), Flags.end());
}

void Compilers::sortHostFlags() {
  using namespace clang::options;
  auto Flags = map_to_vector(R.HostFlags, std::mem_fn(&std::string::c_str));
  opt::InputArgList List(Flags.begin(), Flags.end());
  bool HasWerror = false;
  SmallVector<StringRef> Named;
  for (unsigned Next = 0; Next < Flags.size();) {
    unsigned First = Next;
    StringRef Flag = Flags[First];
    std::unique_ptr<opt::Arg> Parsed = clang::getDriverOptTable().ParseOneArg(
        List, Next, opt::Visibility(ClangOption));
    Next = std::min<unsigned>(Next, Flags.size());
    auto Whole = ArrayRef(Flags).slice(First, Next - First);
    if (Flag == "-Werror" || Flag == "-Wno-error") {
      HasWerror = Flag == "-Werror";
    } else if (StringRef Kind = Flag; Kind.consume_front("-Werror=")) {
      // GCC would not see the device functions that the host's compile parses.
      ForHost.push_back("-W" + Kind.str());
      Named.push_back(Kind);
    } else if (Flag == "-fopenmp") {
      append_values(ForHost, "-fopenmp=libomp", "-Xclang",
                    "-mlink-builtin-bitcode", "-Xclang", Tools.OpenMPAdapter);
      ForDevice.emplace_back("-D_OPENMP=202011");
    } else if (Flag.contains("-lto") || Flag.starts_with("-flto") ||
               Flag == "-fuse-linker-plugin" || Flag == "-pedantic-errors") {
      // GCC's linker cannot read LLVM's bitcode, nor are its extensions GCC's.
    } else if (Parsed && (Parsed->getOption().matches(OPT_UNKNOWN) ||
                          Parsed->getOption().hasFlag(Unsupported))) {
      if (!is_contained(R.HostFlags, "-w"))
        warn("clang lacks '" + Flag + "', so CUDA source is compiled without");
    } else if (!Parsed || !Parsed->getOption().matches(OPT_INPUT)) {
      append_range(ForHost, Whole);
      for (auto [Group, Member] : ClangOnlyMembers)
        if (Flag == Group && !is_contained(R.HostFlags, "-W" + Member.str()))
          ForHost.push_back("-Wno-" + Member.str());
      if (startsWithAny(Flag, LanguageFlags))
        append_range(ForDevice, Whole);
    }
  }
  addFatalWarnings(HasWerror, Named);
}

Error Compilers::prepareClang() {
  if (!GCC.empty())
    return Error::success();
  if (Error Failure = Tools.gccFolder().moveInto(GCC))
    return Failure;
  sortHostFlags();
  return Error::success();
}

Words Compilers::clang(StringRef Source, Target GPU) const {
  // Clang has no family targets, so the plugin puts the suffix back.
  if (GPU.Variant == 'f')
    GPU.Variant = 0;
  // It keeps the static names of relocatable files apart.
  SmallString<128> Path(Source);
  std::ignore = sys::fs::make_absolute(Path);
  uint64_t Unit = xxh3_64bits(Path.str().str() + join(Macros, " "));
  // The prelude needs C++11, which takes nearly all of C++03.
  StringRef Standard = R.value(options::OPT_std, "gnu++17");
  Words Command = {PTXLOWER_CLANG,
                   "-x",
                   "cuda",
                   "-fplugin=" + Tools.Plugin,
                   "-fplugin-arg-ptxlower-nvcc-names",
                   "--cuda-path=" + Tools.Toolkit,
                   "--gcc-install-dir=" + GCC,
                   "--cuda-gpu-arch=" + GPU.name(),
                   "--no-cuda-version-check",
                   "--no-offload-new-driver",
                   "-fno-crash-diagnostics",
                   R.Relocatable ? "-cuid=" + utohexstr(Unit)
                                 : "-fuse-cuid=none",
                   "-std=" + (Standard == "c++03" ? "c++11" : Standard).str()};
  if (R.Relocatable)
    Command.emplace_back("-fgpu-rdc");
  append_range(Command, Macros);
  // As with nvcc, the toolkit comes before /usr/include, and omp.h is GCC's.
  append_values(Command, "-isystem", Tools.Includes, "-isystem",
                Tools.Includes + "/cccl", "-idirafter", GCC + "/include");
  return Command;
}

Words Compilers::deviceSide(StringRef Source, const DeviceTarget &GPU) const {
  using namespace options;
  Words Command = clang(Source, GPU.Virtual);
  bool IsDebug = R.has(OPT_debug) && !R.has(OPT_dopt);
  // CUDA 13.0 has PTX 9.0, and clang knows none later.
  append_values(Command, "--cuda-device-only", "--cuda-feature=+ptx90",
                IsDebug ? "-O0" : "-O3");
  if (R.has(OPT_debug) || R.has(OPT_line_info))
    Command.emplace_back(IsDebug ? "-g" : "-gline-directives-only");
  Words Arguments = R.PluginArguments;
  if (!R.Relocatable && !R.has(OPT_keep_functions))
    Arguments.emplace_back("whole-program");
  if (GPU.Virtual.Variant == 'f') {
    Arguments.emplace_back("family");
    // Clang gives a plugin no arguments when it only preprocesses.
    Command.push_back("-D__CUDA_ARCH_FAMILY_SPECIFIC__=" +
                      utostr(GPU.Virtual.SM * 10));
  }
  for (const std::string &Argument : Arguments)
    Command.push_back("-fplugin-arg-ptxlower-" + Argument);
  append_range(Command, ForDevice);
  append_range(Command, Leniencies);
  return Command;
}

Words Compilers::hostSide(StringRef Source) const {
  Target GPU = Targets.back().Virtual;
  GPU.Variant = 0;
  Words Command = clang(Source, GPU);
  append_values(Command, "--cuda-host-only",
                "-fplugin-arg-ptxlower-static-global-template-stub=" +
                    R.value(options::OPT_static_stubs, "true").str(),
                "-fplugin-arg-ptxlower-device-entity-has-hidden-visibility=" +
                    R.value(options::OPT_hidden_entities, "true").str());
  append_range(Command, ForHost);
  append_range(Command, Leniencies);
  return Command;
}

Words Compilers::plain(StringRef Language) const {
  Words Command = {Tools.HostCompiler, "-x", Language.str()};
  if (Language != "c" && R.has(options::OPT_std))
    Command.push_back("-std=" + R.value(options::OPT_std).str());
  append_range(Command, Macros);
  append_range(Command, R.HostFlags);
  append_values(Command, "-I" + Tools.Includes, "-isystem",
                Tools.Includes + "/cccl");
  if (is_contained(R.FatalWarnings, "all-warnings"))
    Command.emplace_back("-Werror");
  return Command;
}

} // namespace ptxlower::nvcc
