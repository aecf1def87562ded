//===- Clang.cpp - The flags of clang, for both sides ---------------------===//

#include "Dialect/Folders.h"
#include "Driver/Tools/Tools.h"
#include "Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace ptxlower {

/// Clang gives these by default, where nvcc and GCC say nothing.
static constexpr const char *NeedlessWarnings[] = {
    "-Wno-deprecated-attributes",
    "-Wno-deprecated-literal-operator",
    "-Wno-expansion-to-defined",
    "-Wno-ignored-optimization-argument",
    "-Wno-inconsistent-missing-override",
    "-Wno-instantiation-after-specialization",
    "-Wno-return-type-c-linkage",
    "-Wno-switch",
    "-Wno-unknown-pragmas",
    "-Wno-unknown-warning-option",
    "-Wno-unused-command-line-argument",
    "-Wno-vla-cxx-extension"};

static void addDialect(Dialect::Owner Of, Words &Flags) {
  constexpr auto Nvcc = Dialect::Nvcc;
  constexpr auto NVRTC = Dialect::NVRTC;
  static constexpr std::pair<const char *, unsigned> Switches[] = {
#define SWITCH(NAME, FLAG, DIALECTS, ...) {FLAG, DIALECTS},
#include "Dialect/Rules.def"
  };
  for (auto [Flag, Dialects] : Switches)
    if (Dialects & Of)
      Flags.emplace_back(Flag);
  if (Of == Nvcc)
    append_range(Flags, NeedlessWarnings);
  if (Of != NVRTC)
    return;
  append_values(Flags, "-nostdlibinc", "-nostdinc++",
                "-ffile-prefix-map=" + MemoryHeaderFolder.str() + "=");
#define SYSTEM_PREFIX(PREFIX)                                                  \
  Flags.emplace_back("--system-header-prefix=" PREFIX);
#include "Dialect/LibraryQuirks.def"
}

/// Clang searches exactly where the host's compiler does.
static void addHostFolders(const HostProfile &Host, Words &Flags) {
  std::string Own = ClangFolder.str() + "/include";
  append_values(Flags, "--target=" + Host.Triple, "-nostdinc", "-isystem",
                Own + "/cuda_wrappers");
  for (const std::string &Folder : Host.SystemFolders)
    append_values(Flags, "-isystem", Folder == Host.OwnFolder ? Own : Folder);
  // omp.h is there.
  append_values(Flags, "-idirafter",
                Host.OwnFolder.empty() ? Own : Host.OwnFolder);
}

/// Names are mangled as nvcc has them on the device. For GCC, the frontend then
/// corrects the host's.
static void followHostCompiler(const HostProfile &Host, Job &J) {
  constexpr unsigned LastWithPlainNames = 17;
  unsigned Major = Host.IsClang ? Host.Version.getMajor() : LastWithPlainNames;
  if (Major < LLVM_VERSION_MAJOR)
    J.Clang.push_back("-fclang-abi-compat=" + utostr(Major));
  if (Host.IsClang)
    return;
  J.Args.Language.GCC = Host.Version;
  J.Args.Spelled.push_back("gcc-version=" + Host.Version.getAsString());
#define PROBES_COMPILER(FILE)                                                  \
  if (sys::path::filename(J.Input->Name) == (FILE))                            \
    append_values(J.Clang, "-include", NotClangHeader.str());
#include "Dialect/LibraryQuirks.def"
}

/// GCC fuses across statements, from -O2 on, and only with an instruction for
/// it.
static std::string contractionOfGCC(const Words &Flags) {
  auto Level = find_if(reverse(Flags),
                       [](StringRef Flag) { return Flag.starts_with("-O"); });
  bool Fuses = Level != Flags.rend() &&
               !is_contained({"-O", "-O0", "-O1", "-Og"}, *Level);
  return Fuses ? "-ffp-contract=fast" : "-ffp-contract=off";
}

/// Keeps the static names of relocatable files apart, alike on both sides.
static std::string unitID(StringRef Source, const Words &Preprocessor) {
  SmallString<128> Path(Source);
  std::ignore = sys::fs::make_absolute(Path);
  return utohexstr(xxh3_64bits(Path.str().str() + join(Preprocessor, " ")));
}

/// Adds what both sides have. \p HostFlags come first, as with nvcc.
static void addShared(const Build &B, Job &J, Target GPU,
                      const Words &HostFlags) {
  const Settings &Args = B.Args;
  Words &Flags = J.Clang;
  GPU = GPU.inLLVM();
  // Clang 22 has no family targets; the frontend puts the suffix back.
  if (GPU.Variant == 'f')
    GPU.Variant = 0;
  append_values(Flags, "--cuda-gpu-arch=" + GPU.name(),
                "-Wno-unknown-cuda-version", "--start-no-unused-arguments",
                "--no-cuda-version-check", "--end-no-unused-arguments",
                Args.HasColors ? "-fcolor-diagnostics"
                               : "-fno-color-diagnostics");
  // The prelude needs C++11, which takes nearly all of C++03.
  StringRef Standard = Args.Source.Standard;
  if (Standard.empty())
    Standard = Args.Whose == Front::NVRTC ? "c++17" : "gnu++17";
  Flags.push_back("-std=" + (Standard == "c++03" ? "c++11" : Standard).str());
  addDialect(Args.Frontend.Language.Of, Flags);

  Words Preprocessor = preprocessorFlags(B);
  if (Args.Device.Relocatable)
    Flags.emplace_back("-fgpu-rdc");
  bool NamesUnit = Args.Device.Relocatable && Args.Whose == Front::Nvcc;
  Flags.push_back(NamesUnit ? "-cuid=" + unitID(J.Input->Name, Preprocessor)
                            : "-fuse-cuid=none");
  if (B.Tools.Host)
    followHostCompiler(*B.Tools.Host, J);
  append_range(Flags, HostFlags);
  append_range(Flags, Args.Source.Warnings);
  append_range(Flags, Preprocessor);
  if (B.Tools.Host)
    addHostFolders(*B.Tools.Host, Flags);
}

static Words fatalWarnings(const Settings &Args) {
  Words Flags;
  for (const std::string &Kind : Args.Source.FatalWarnings)
    if (Kind == "reorder" || Kind == "deprecated-declarations")
      Flags.push_back("-Werror=" + Kind);
    else if (Kind == "all-warnings" && Args.Whose != Front::Nvcc)
      Flags.emplace_back("-Werror");
  return Flags;
}

/// Clang would define those of the target that stands in.
static void defineTargetMacros(const Target &GPU, Words &Flags) {
  auto Define = [&](const std::string &Name) {
    append_values(Flags, "-U" + Name, "-D" + Name + "=" + utostr(GPU.SM * 10));
  };
  Define("__CUDA_ARCH__");
  if (GPU.Variant)
    Define("__CUDA_ARCH_FAMILY_SPECIFIC__");
  if (GPU.Variant == 'a') {
    Define("__CUDA_ARCH_SPECIFIC__");
    Flags.push_back("-D__CUDA_ARCH_FEAT_SM" + utostr(GPU.SM) + "_ALL");
  }
}

/// Clang is given the nearest that it has. The PTX then states the real one.
static void selectTarget(const Build &B, Job &J, Target GPU) {
  const Release &CUDA = B.Tools.Kit.CUDA;
  GPU.PTX = CUDA.PTX;
  for (StringRef Flag : B.Args.Source.Clang)
    if (Flag.consume_front("--cuda-feature=+ptx") && to_integer(Flag, GPU.PTX))
      GPU.PTX = std::max(GPU.PTX, GPU.leastPTX());
  Target Known = GPU.inLLVM();
  J.Clang.push_back("--cuda-feature=+ptx" + utostr(Known.PTX));
  if (Known.Variant == 'f') {
    J.Args.IsFamily = true;
    J.Args.Spelled.emplace_back("family");
  }
  if (Known.SM != GPU.SM || Known.PTX != GPU.PTX) {
    J.Args.Passes.ForcedTarget = GPU;
    J.Args.Spelled.push_back("stated-target=" + GPU.name() + ":+ptx" +
                             utostr(GPU.PTX));
  }
  if (Known.SM != GPU.SM)
    defineTargetMacros(GPU, J.Clang);
  for (StringRef Macro : CUDA.missingMacros())
    J.Clang.push_back("-U" + Macro.str());
}

Job deviceJob(const Build &B, std::shared_ptr<const Request> Input, Target GPU,
              OutputKind Emit, bool IsIR) {
  const Settings &Args = B.Args;
  bool IsNvcc = Args.Whose == Front::Nvcc;
  Job J{Args.Frontend,
        std::move(Input),
        B.Tools.Kit,
        Emit,
        {"--cuda-device-only", "-O3"},
        "",
        IsIR,
        Args.Whose == Front::NVRTC};
  selectTarget(B, J, GPU);
  if (count_if(Args.Device.Targets, [&](const Architecture &Each) {
        return Each.Virtual.sharesCodeWith(GPU);
      }) > 1)
    J.Generation = GPU.SM / 10;
  J.Args.Passes.IsWholeProgram |=
      !IsNvcc && !IsIR && !Args.Device.Relocatable && Emit != OutputKind::LLVM;
  if (IsNvcc)
    J.Clang.emplace_back("--no-offload-new-driver");
  if (J.Where.Root.empty())
    append_values(J.Clang, "-nocudainc", "-nocudalib");
  addShared(B, J, GPU, sortHostFlags(B).ForDevice);
  append_range(J.Clang, fatalWarnings(Args));
  append_range(J.Clang, Args.Source.Clang);
  if (Args.Device.Debug == DeviceSettings::Debugging::Full)
    append_values(J.Clang, "-O0", "-g");
  if (Args.Device.Debug == DeviceSettings::Debugging::Lines)
    J.Clang.emplace_back("-gline-directives-only");
  // The name of a program for NVRTC tells nothing.
  if (Args.Device.Relocatable && !IsNvcc)
    J.UnitID = utohexstr(xxh3_64bits(
        J.Input->Name + J.Input->Text.value_or("") + join(J.Clang, " ")));
  return J;
}

Job hostJob(const Build &B, std::shared_ptr<const Request> Input,
            OutputKind Emit) {
  Job J{B.Args.Frontend,
        std::move(Input),
        B.Tools.Kit,
        Emit,
        {"--cuda-host-only", "--no-offload-new-driver"},
        ""};
  J.Args.Passes.IsWholeProgram = false;
  erase(J.Args.Spelled, "whole-program");
  Words Flags = sortHostFlags(B).ForHost;
  if (!B.Tools.Host->IsClang)
    J.Clang.push_back(contractionOfGCC(Flags));
  addShared(B, J, Target{B.Args.Device.Targets.back().Virtual.SM}, Flags);
  if (Emit == OutputKind::Object)
    append_values(J.Clang, "-Xclang", "-fcuda-include-gpubinary", "-Xclang",
                  PlaceholderFile.str());
  return J;
}

Step clangStep(const Build &B, Job J, const std::string &Output) {
  if (J.Output.empty())
    J.Output = Output;
  Step S;
  S.Command = {B.Tools.Self, FrontendFlag.str(), J.Where.Root, J.Input->Name,
               OutputKindNames[static_cast<size_t>(J.Emit)].str()};
  S.addProduct("", Output);
  append_range(S.Command, J.Args.Spelled);
  S.Command.emplace_back("--");
  append_range(S.Command, J.Clang);
  S.Compile = std::move(J);
  return S;
}

Expected<Job> parseClangStep(ArrayRef<std::string> Command) {
  constexpr size_t Positional = 4;
  const std::string *End = find(Command, "--");
  if (End == Command.end() || size_t(End - Command.begin()) < Positional ||
      !is_contained(OutputKindNames, Command[2]))
    return createStringError(FrontendFlag +
                             " is for the steps that --dryrun prints");
  Job J;
  if (Error Failure = Toolkit::find(Command[0]).moveInto(J.Where))
    return Failure;
  Request Input;
  Input.Name = Command[1];
  if (Error Failure = readInput(Input.Name).moveInto(Input.Text))
    return Failure;
  Expected<Settings> Args = Settings::parse(
      ArrayRef(Command.begin() + Positional, End), Front::Plugin);
  if (!Args)
    return Args.takeError();
  J.Args = Args->Frontend;
  J.Input = std::make_shared<Request>(std::move(Input));
  J.Emit = OutputKind(find(OutputKindNames, Command[2]) - OutputKindNames);
  J.Output = Command[3];
  J.Clang.assign(End + 1, Command.end());
  return J;
}

} // namespace ptxlower
