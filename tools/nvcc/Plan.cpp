//===- Plan.cpp - The steps of one command --------------------------------===//

#include "Plan.h"
#include "Compilers.h"
#include "MergeSides.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;

namespace ptxlower::nvcc {

using namespace options;

namespace {

enum class Kind : uint8_t {
  CUDA,
  C,
  CXX,
  PTX,
  Cubin,
  FatBinary,
  Object,
  Unknown
};

struct Input {
  std::string Path;
  Kind Is;
  /// What the names of its intermediate files start with.
  std::string Stem;

  bool isSource() const { return Is <= Kind::CXX; }
};

class Planner {
public:
  Planner(const Request &R, const Toolchain &Tools,
          ArrayRef<DeviceTarget> Targets, StringRef Scratch)
      : R(R), Tools(Tools), Targets(Targets), Scratch(Scratch),
        Compile(R, Tools, Targets) {}

  Expected<Plan> plan();

private:
  Expected<std::vector<Input>> classifyInputs();
  Error planAlone(const Input &In);
  void planTogether(ArrayRef<Input> Inputs);

  void preprocess(const Input &In);
  void compile(const Input &In, const std::string &Object);
  size_t compileDevice(const Input &In, const DeviceTarget &GPU,
                       const std::string &PTX);
  void assemble(const std::string &PTX, const std::string &GPU,
                const std::string &Cubin, std::optional<size_t> After);
  void makeFatBinary(const Input &In, const std::string &File);
  void linkDevice(const Words &Objects, const std::string &Object);
  void link(const Words &Objects, const std::string &Program);
  Words withDependencies(Words Command, const Input &In);
  void writeRule(const Input &In, const std::string &Product);

  size_t add(Words Command, const Words &More, bool IsParallel = false,
             std::optional<size_t> After = std::nullopt);
  std::string output(StringRef Default);
  std::string inOutputFolder(StringRef Name) const;

  const Request &R;
  const Toolchain &Tools;
  ArrayRef<DeviceTarget> Targets;
  std::string Scratch;
  Compilers Compile;
  Plan Result;
  /// The dependency files of the current input's compiles.
  Words Rules;
};

} // namespace

static std::string named(StringRef Source, StringRef Extension) {
  return (sys::path::stem(Source) + Extension).str();
}

size_t Planner::add(Words Command, const Words &More, bool IsParallel,
                    std::optional<size_t> After) {
  append_range(Command, More);
  Result.Steps.push_back({std::move(Command), nullptr, After, IsParallel});
  return Result.Steps.size() - 1;
}

std::string Planner::inOutputFolder(StringRef Name) const {
  if (!R.has(OPT_output_folder) || sys::path::is_absolute(Name) || Name == "-")
    return Name.str();
  return (R.value(OPT_output_folder) + "/" + Name).str();
}

std::string Planner::output(StringRef Default) {
  return Result.Outputs.emplace_back(
      inOutputFolder(R.value(OPT_output, Default)));
}

Words Planner::withDependencies(Words Command, const Input &In) {
  bool IsAll = R.has(OPT_dependencies) || R.has(OPT_also_dependencies);
  if (!IsAll && !R.has(OPT_user_dependencies) &&
      !R.has(OPT_also_user_dependencies))
    return Command;
  Rules.push_back((In.Stem + "." + Twine(Rules.size()) + ".d").str());
  if (R.Last == Phase::Dependencies)
    Command.emplace_back(IsAll ? "-M" : "-MM");
  else
    Command.emplace_back(IsAll ? "-MD" : "-MMD");
  append_values(Command, "-MT", "x", "-MF", Rules.back());
  return Command;
}

/// \p Product is what depends on the input.
void Planner::writeRule(const Input &In, const std::string &Product) {
  if (Rules.empty())
    return;
  std::string Beside = inOutputFolder(named(In.Path, ".d"));
  if (R.has(OPT_output) && R.Inputs.size() == 1) {
    SmallString<128> Path(inOutputFolder(R.value(OPT_output)));
    sys::path::replace_extension(Path, "d");
    Beside = Path.str();
  }
  if (R.Last == Phase::Dependencies)
    Beside = R.value(OPT_output, "-");
  std::string File = R.value(OPT_dependency_file, Beside).str();
  Result.Outputs.push_back(File);
  std::string Target = R.has(OPT_dependency_target)
                           ? R.value(OPT_dependency_target).str()
                           : escapeForMake(Product);
  Result.Steps.push_back({{},
                          [Sides = std::exchange(Rules, {}), Target, File,
                           Phony = R.has(OPT_phony_targets)] {
                            return mergeRules(Sides, Target, Phony, File);
                          }});
}

void Planner::preprocess(const Input &In) {
  std::vector<Words> Sides;
  if (In.Is == Kind::CUDA) {
    for (const DeviceTarget &GPU : reverse(Targets))
      Sides.push_back(Compile.deviceSide(In.Path, GPU));
    Sides.push_back(Compile.hostSide(In.Path));
  } else {
    Sides.push_back(Compile.plain(In.Is == Kind::C ? "c" : "c++"));
  }
  Words Texts;
  for (const Words &Side : Sides) {
    Texts.push_back((In.Stem + "." + Twine(Texts.size()) + ".ii").str());
    add(withDependencies(Side, In), {"-E", In.Path, "-o", Texts.back()},
        /*IsParallel=*/true);
  }
  if (R.Last == Phase::Preprocess)
    Result.Steps.push_back({{}, [Texts, File = output("-")] {
                              return mergePreprocessed(Texts, File);
                            }});
  writeRule(In, inOutputFolder(named(In.Path, ".o")));
}

size_t Planner::compileDevice(const Input &In, const DeviceTarget &GPU,
                              const std::string &PTX) {
  return add(withDependencies(Compile.deviceSide(In.Path, GPU), In),
             {"-S", In.Path, "-o", PTX}, /*IsParallel=*/true);
}

void Planner::assemble(const std::string &PTX, const std::string &GPU,
                       const std::string &Cubin, std::optional<size_t> After) {
  Words Command = {Tools.tool("ptxas"), "-arch=" + GPU, "-m64"};
  if (R.Relocatable)
    Command.emplace_back("--compile-only");
  if (R.has(OPT_debug) && !R.has(OPT_dopt))
    append_values(Command, "-g", "--dont-merge-basicblocks", "--return-at-end");
  else if (R.has(OPT_debug) || R.has(OPT_line_info))
    Command.emplace_back("--generate-line-info");
  if (R.value(OPT_fmad) == "false")
    Command.emplace_back("--fmad=false");
  if (R.value(OPT_max_registers, "0") != "0")
    Command.push_back("-maxrregcount=" + R.value(OPT_max_registers).str());
  if (R.has(OPT_no_warnings))
    Command.emplace_back("-w");
  if (is_contained(R.FatalWarnings, "all-warnings"))
    Command.emplace_back("--warning-as-error");
  append_range(Command, R.Ptxas);
  add(Command, {PTX, "-o", Cubin}, /*IsParallel=*/true, After);
}

/// \p GPU is such as "sm_90" or "compute_90".
static std::string image(StringRef Format, StringRef GPU, StringRef File) {
  return ("--image3=kind=" + Format + ",sm=" + GPU.split('_').second +
          ",file=" + File)
      .str();
}

void Planner::makeFatBinary(const Input &In, const std::string &File) {
  Words Images;
  for (const DeviceTarget &GPU : Targets) {
    std::string Stem = In.Stem + (Targets.size() > 1 ? "." + GPU.name() : "");
    std::string PTX = In.Is == Kind::CUDA ? Stem + ".ptx" : In.Path;
    std::optional<size_t> Compiled;
    if (In.Is == Kind::CUDA)
      Compiled = compileDevice(In, GPU, PTX);
    for (const std::string &Real : GPU.Real) {
      std::string Cubin = In.Is == Kind::Cubin
                              ? In.Path
                              : (Stem + "." + Twine(Real) + ".cubin").str();
      if (In.Is != Kind::Cubin)
        assemble(PTX, Real, Cubin, Compiled);
      Images.push_back(image("elf", Real, Cubin));
    }
    if (GPU.KeepsPTX && In.Is != Kind::Cubin)
      Images.push_back(image("ptx", GPU.name(), PTX));
  }
  // The driver assembles the PTX with these flags.
  std::string Later = R.Relocatable ? "--compile-only " : "";
  if (R.value(OPT_fmad) == "false")
    Later += "--fmad false ";
  Words Command = {Tools.tool("fatbinary"), "-64", "--create=" + File};
  if (!Later.empty())
    Command.push_back("--cmdline=" + Later);
  if (R.Relocatable)
    Command.emplace_back("--device-c");
  if (R.has(OPT_debug))
    append_values(Command, "-g", "--ident=" + In.Path);
  append_range(Command, R.Fatbinary);
  add(Command, Images);
}

void Planner::compile(const Input &In, const std::string &Object) {
  Words Command = Compile.plain(In.Is == Kind::C ? "c" : "c++");
  if (In.Is == Kind::CUDA) {
    std::string FatBinary = In.Stem + ".fatbin";
    makeFatBinary(In, FatBinary);
    Command = Compile.hostSide(In.Path);
    append_values(Command, "-Xclang", "-fcuda-include-gpubinary", "-Xclang",
                  FatBinary);
  }
  add(withDependencies(Command, In), {"-c", In.Path, "-o", Object});
}

/// The toolkit's link.stub registers the linked code with the runtime.
void Planner::linkDevice(const Words &Objects, const std::string &Object) {
  std::string Stem = Scratch + "/" + named(R.value(OPT_output, "a"), "_dlink");
  std::string Registration = Stem + ".reg.c";
  std::string Embedded = Stem + ".fatbin.c";
  Words GPUs;
  for (const DeviceTarget &GPU : Targets)
    append_range(GPUs, GPU.Real);
  if (GPUs.empty())
    GPUs.push_back(Targets.back().Virtual.name());
  bool IsArm = StringRef(sys::getProcessTriple()).starts_with("aarch64");
  Words Images = R.Fatbinary;
  for (const std::string &GPU : GPUs) {
    Words Command = {Tools.tool("nvlink"), "-m64", "--arch=" + GPU,
                     IsArm ? "-cpu-arch=AARCH64" : "-cpu-arch=X86_64",
                     "--host-ccbin=" + Tools.HostCompiler};
    if (Images.size() == R.Fatbinary.size())
      Command.push_back("--register-link-binaries=" + Registration);
    if (R.has(OPT_shared))
      Command.emplace_back("--shared");
    if (R.has(OPT_debug))
      Command.emplace_back("-g");
    for (const Words *Part :
         {&R.Nvlink, &R.Libraries, &Tools.Libraries, &Objects})
      append_range(Command, *Part);
    if (R.value(OPT_cudadevrt) != "none")
      Command.emplace_back("-lcudadevrt");
    std::string Cubin = (Stem + "." + Twine(GPU) + ".cubin").str();
    if (R.Last == Phase::Cubin)
      Cubin = Object;
    Images.push_back(image("elf", GPU, Cubin));
    // The first waits for the objects.
    add(Command, {"-o", Cubin}, /*IsParallel=*/GPU != GPUs.front());
  }
  if (R.Last == Phase::Cubin)
    return;
  bool IsLast = R.Last == Phase::FatBinary;
  add({Tools.tool("fatbinary"), "-64", "-link",
       IsLast ? "--create=" + Object : "--embedded-fatbin=" + Embedded},
      Images);
  if (!IsLast)
    add(Compile.plain("c++"),
        {"-c", "-w", "-fPIC", "-I.", "-DFATBINFILE=\"" + Embedded + "\"",
         "-DREGISTERLINKBINARYFILE=\"" + Registration + "\"",
         "-D__NV_EXTRA_INITIALIZATION=", "-D__NV_EXTRA_FINALIZATION=",
         "-D__CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__",
         Tools.tool("crt/link.stub"), "-o", Object});
}

void Planner::link(const Words &Objects, const std::string &Program) {
  Words Command = {Tools.HostCompiler};
  append_range(Command, R.HostFlags);
  Command.emplace_back("-Wl,--start-group");
  append_range(Command, Objects);
  if (R.has(OPT_shared))
    Command.emplace_back("-shared");
  for (const std::string &Flag : R.Linker)
    append_values(Command, "-Xlinker", Flag);
  append_range(Command, R.Libraries);
  append_range(Command, Tools.Libraries);
  if (R.value(OPT_cudadevrt) != "none")
    Command.emplace_back("-lcudadevrt");
  StringRef Runtime = R.value(OPT_cudart, "static");
  if (Runtime == "static")
    append_values(Command, "-lcudart_static", "-lrt", "-lpthread", "-ldl");
  // NVIDIA's wheels have no libcudart.so.
  if (Runtime == "shared")
    Command.push_back("-l:libcudart.so." +
                      StringRef(Tools.Version).split('.').first.str());
  add(Command, {"-Wl,--end-group", "-o", Program});
}

Error Planner::planAlone(const Input &In) {
  bool IsDeviceOnly = R.Last >= Phase::PTX && R.Last <= Phase::FatBinary;
  bool Fits = IsDeviceOnly ? In.Is == Kind::CUDA ||
                                 (In.Is == Kind::PTX && R.Last > Phase::PTX) ||
                                 (In.Is == Kind::Cubin && R.Last > Phase::Cubin)
                           : In.isSource();
  if (!Fits)
    return createStringError("'" + In.Path +
                             "' is no input for this phase; '-x cu' takes a "
                             "file of any name as CUDA source");
  if (R.Last <= Phase::Preprocess) {
    preprocess(In);
    return Error::success();
  }
  std::string File =
      output(named(In.Path, R.Last == Phase::PTX         ? ".ptx"
                            : R.Last == Phase::Cubin     ? ".cubin"
                            : R.Last == Phase::FatBinary ? ".fatbin"
                                                         : ".o"));
  const DeviceTarget &GPU = Targets.front();
  if (R.Last == Phase::PTX)
    compileDevice(In, GPU, File);
  else if (R.Last == Phase::Cubin && In.Is == Kind::PTX)
    assemble(In.Path, GPU.Real.front(), File, std::nullopt);
  else if (R.Last == Phase::Cubin)
    assemble(In.Stem + ".ptx", GPU.Real.front(), File,
             compileDevice(In, GPU, In.Stem + ".ptx"));
  else if (R.Last == Phase::FatBinary)
    makeFatBinary(In, File);
  else
    compile(In, File);
  writeRule(In, File);
  return Error::success();
}

void Planner::planTogether(ArrayRef<Input> Inputs) {
  Words Objects;
  Words WithDeviceCode;
  for (const Input &In : Inputs) {
    std::string File = In.Path;
    if (In.isSource()) {
      compile(In, File = In.Stem + ".o");
      writeRule(In, inOutputFolder(R.value(OPT_output, named(In.Path, ".o"))));
    } else if (In.Is == Kind::PTX) {
      makeFatBinary(In, File = In.Stem + ".fatbin");
    }
    if (In.isSource() || In.Is == Kind::Object)
      Objects.push_back(File);
    if (!StringRef(File).contains(".so.") && !StringRef(File).ends_with(".so"))
      WithDeviceCode.push_back(File);
  }

  if (R.Last <= Phase::DeviceLink)
    return linkDevice(WithDeviceCode,
                      output(R.Last == Phase::Cubin       ? "a_dlink.cubin"
                             : R.Last == Phase::FatBinary ? "a_dlink.fatbin"
                                                          : "a_dlink.o"));
  if (R.Last == Phase::Archive) {
    Words Command = {R.value(OPT_archiver, "ar").str(), "cr"};
    append_range(Command, R.Archiver);
    Command.push_back(output("a.a"));
    add(Command, Objects);
    return;
  }
  if (!R.has(OPT_no_device_link) && !WithDeviceCode.empty()) {
    Objects.insert(Objects.begin(),
                   Scratch + "/" + named(R.value(OPT_output, "a"), "_dlink.o"));
    linkDevice(WithDeviceCode, Objects.front());
  }
  Result.Program = {output("a.out")};
  link(Objects, Result.Program.front());
}

static Kind classify(StringRef Path, StringRef Language) {
  Kind ByName =
      StringSwitch<Kind>(sys::path::extension(Path))
          .Case(".cu", Kind::CUDA)
          .Case(".c", Kind::C)
          .Cases({".cc", ".cpp", ".cxx", ".C"}, Kind::CXX)
          .Case(".ptx", Kind::PTX)
          .Case(".cubin", Kind::Cubin)
          .Case(".fatbin", Kind::FatBinary)
          .Cases({".o", ".obj", ".a", ".lib", ".so"}, Kind::Object)
          .Default(sys::path::filename(Path).contains(".so.") ? Kind::Object
                                                              : Kind::Unknown);
  if (Language.empty() || ByName == Kind::Object)
    return ByName;
  return Language == "c" ? Kind::C : Language == "c++" ? Kind::CXX : Kind::CUDA;
}

Expected<std::vector<Input>> Planner::classifyInputs() {
  std::vector<Input> Inputs;
  StringMap<unsigned> Uses;
  for (const std::string &Path : R.Inputs) {
    Kind Is = classify(Path, R.value(OPT_language));
    if (Is == Kind::Unknown)
      return createStringError("cannot tell what '" + Path +
                               "' holds; '-x' names its language");
    // Projects ask for the host compiler's version with a made-up C file.
    if (Is != Kind::C && Is != Kind::CXX && !sys::fs::exists(Path) &&
        !R.has(OPT_dry_run))
      return createStringError("no such file: '" + Path + "'");
    if (Is == Kind::CUDA)
      if (Error Failure = Compile.prepareClang())
        return Failure;
    // The toolkit's programs take a comma for the end of a name.
    std::string Stem = named(Path, "");
    replace(Stem, ',', '_');
    if (unsigned Earlier = Uses[Stem]++)
      Stem += "_" + std::to_string(Earlier);
    Inputs.push_back({Path, Is, Scratch + "/" + Stem});
  }
  return Inputs;
}

Expected<Plan> Planner::plan() {
  if (R.Inputs.empty())
    return createStringError("no input files; --help lists the options");
  if (R.Last == Phase::Run && R.Inputs.size() == 1 &&
      classify(R.Inputs.front(), R.value(OPT_language)) == Kind::Unknown &&
      sys::fs::can_execute(R.Inputs.front()))
    return Plan{{}, {}, R.Inputs};
  Expected<std::vector<Input>> Inputs = classifyInputs();
  if (!Inputs)
    return Inputs.takeError();

  if (R.Last > Phase::Compile ||
      (R.has(OPT_device_link) && R.Last >= Phase::Cubin &&
       R.Last <= Phase::FatBinary)) {
    planTogether(*Inputs);
  } else if (Inputs->size() > 1 &&
             (R.has(OPT_output) || R.has(OPT_dependency_file))) {
    return createStringError("one output file is named for several inputs");
  } else {
    for (const Input &In : *Inputs)
      if (Error Failure = planAlone(In))
        return Failure;
  }
  for (const std::string &Output : Result.Outputs)
    for (const std::string &Path : R.Inputs)
      if (sys::fs::is_regular_file(Path) && sys::fs::equivalent(Output, Path))
        return createStringError("'" + Path + "' is both input and output");
  return std::move(Result);
}

Expected<Plan> makePlan(const Request &R, const Toolchain &Tools,
                        ArrayRef<DeviceTarget> Targets, StringRef Scratch) {
  return Planner(R, Tools, Targets, Scratch).plan();
}

} // namespace ptxlower::nvcc
