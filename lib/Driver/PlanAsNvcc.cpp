//===- PlanAsNvcc.cpp - The plan of ptxlower-nvcc -------------------------===//

#include "Driver/MergeSides.h"
#include "Driver/Planner.h"
#include "Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace ptxlower {
namespace {

class NvccPlanner : Planner {
public:
  NvccPlanner(const Settings &Args, Toolchain &Tools, Workspace &Files)
      : Planner(Args, Tools, Files), Args(Args), Tools(Tools),
        Targets(Args.Device.Targets) {}

  Expected<Plan> plan();

private:
  Error checkTargets() const;
  Expected<Input> classify(const std::string &Path);
  Error planAlone(const Input &In);
  void planTogether(ArrayRef<Input> Inputs);

  void preprocess(const Input &In);
  void compile(const Input &In, const std::string &Object);
  void makeFatBinary(const Input &In, const std::string &File);
  void linkDevice(const Words &Objects, const std::string &Object);
  void archive(const Words &Objects, const std::string &Archive);
  /// Takes the steps from \p First on, which make \p Output of \p In.
  void noteUnit(const Input &In, size_t First, const std::string &Output);
  void writeRule(const Input &In, StringRef Product);

  std::string inOutputFolder(StringRef Name) const;
  /// The file of -o, or else \p Default.
  std::string outputName(StringRef Default) const {
    return inOutputFolder(Args.Output.empty() ? Default : Args.Output);
  }
  std::string linkStem() const;

  const Settings &Args;
  Toolchain &Tools;
  ArrayRef<Architecture> Targets;
};

} // namespace

static std::string named(StringRef Source, StringRef Extension) {
  return (sys::path::stem(Source) + Extension).str();
}

std::string NvccPlanner::inOutputFolder(StringRef Name) const {
  if (Args.OutputFolder.empty() || sys::path::is_absolute(Name) || Name == "-")
    return Name.str();
  return Args.OutputFolder + "/" + Name.str();
}

void NvccPlanner::writeRule(const Input &In, StringRef Product) {
  SmallString<128> File(Args.Inputs.size() == 1 && !Args.Output.empty()
                            ? inOutputFolder(Args.Output)
                            : inOutputFolder(named(In.Path, ".d")));
  sys::path::replace_extension(File, "d");
  if (Args.Last == Phase::Dependencies)
    File = Args.Output.empty() ? "-" : Args.Output;
  addRule(Product, File.str().str());
}

void NvccPlanner::noteUnit(const Input &In, size_t First,
                           const std::string &Output) {
  if (In.Is != InputKind::CUDA)
    return;
  Unit &U =
      Planned.Units.emplace_back(Unit{In.Path, First, Planned.Steps.size()});
  // A pipe has been read already.
  if (Tools.Nvcc.empty() || !sys::fs::is_regular_file(In.Path))
    return;
  U.Nvcc = nvccCommand(B, In.Path, Output);
  if (Words Flags = sortHostFlags(B).NeedHostCompiler; !Flags.empty())
    U.Known = {"'" + Flags.front() + "' needs the host's own compiler"};
  else if (Args.Last > Phase::Preprocess)
    U.Known =
        HandoverRecord(In.Path, join(Args.ForOneInput, " ")).standingCause();
}

void NvccPlanner::preprocess(const Input &In) {
  Words Texts;
  auto NextText = [&] {
    return Texts.emplace_back(
        Files.path(In.Stem + "." + Twine(Texts.size()) + ".ii"));
  };
  if (In.Is == InputKind::CUDA) {
    for (const Architecture &GPU : reverse(Targets))
      addCompile(deviceJob(B, In.Contents, GPU.Virtual,
                           OutputKind::Preprocessed, /*IsIR=*/false),
                 NextText());
    addCompile(hostJob(B, In.Contents, OutputKind::Preprocessed), NextText());
  } else {
    addCompile(hostCompileStep(B, In.Is, "-E", In.Path, NextText()));
  }
  if (Args.Last == Phase::Preprocess)
    add(mergePreprocessed(Texts, Args.HidesFolders, output(outputName("-"))),
        Texts);
  writeRule(In, inOutputFolder(named(In.Path, ".o")));
}

static Words pathsOf(ArrayRef<Image> Images) {
  Words Paths;
  for (const Image &Each : Images)
    Paths.push_back(Each.Path);
  return Paths;
}

void NvccPlanner::makeFatBinary(const Input &In, const std::string &File) {
  std::vector<Image> Images;
  bool IsCubin = In.Is == InputKind::Cubin;
  for (const Architecture &GPU : Targets) {
    std::string Stem = In.Stem + (Targets.size() > 1 ? "." + GPU.name() : "");
    std::string PTX = In.Path;
    if (In.Is == InputKind::CUDA)
      addPTX(In, GPU.Virtual, PTX = Files.path(Stem + ".ptx"));
    for (const std::string &Real : GPU.Real) {
      Images.push_back(
          {Real, IsCubin ? In.Path
                         : Files.path(join_items('.', Stem, Real, "cubin"))});
      if (!IsCubin)
        addCubin(Real, PTX, Images.back().Path);
    }
    if (GPU.KeepsPTX && !IsCubin)
      Images.push_back({GPU.name(), PTX});
  }
  add(fatbinaryStep(B, Images, In.Path, File), pathsOf(Images));
}

void NvccPlanner::compile(const Input &In, const std::string &Object) {
  if (In.Is != InputKind::CUDA)
    return addCompile(hostCompileStep(B, In.Is, "-c", In.Path, Object));
  std::string FatBinary = Files.path(In.Stem + ".fatbin");
  makeFatBinary(In, FatBinary);
  // Clang names some files after the object that it takes to be its output.
  Job ForHost = hostJob(B, In.Contents, OutputKind::Object);
  ForHost.Output = Object;
  std::string Host = Files.path(In.Stem + ".host.o");
  addCompile(std::move(ForHost), Host);
  add(embedStep(B, Host, FatBinary, Object), {Host, FatBinary});
}

std::string NvccPlanner::linkStem() const {
  std::string Stem = named(outputName("a"), "_dlink");
  replace(Stem, ',', '_');
  // An input may have just that name.
  while (any_of(Args.Inputs,
                [&](StringRef Path) { return sys::path::stem(Path) == Stem; }))
    Stem += '_';
  return Stem;
}

void NvccPlanner::linkDevice(const Words &Objects, const std::string &Object) {
  std::string Stem = Files.path(linkStem());
  std::string Registration = Files.beside(Stem);
  Words GPUs;
  for (const Architecture &GPU : Targets)
    append_range(GPUs, GPU.Real);
  if (GPUs.empty())
    GPUs.push_back(Targets.back().Virtual.name());
  std::vector<Image> Images;
  for (const std::string &GPU : GPUs) {
    Images.push_back({GPU, Args.Last == Phase::Cubin
                               ? Object
                               : (Stem + "." + Twine(GPU) + ".cubin").str()});
    add(nvlinkStep(B, Objects, Images.back(),
                   Images.size() == 1 ? Registration : ""),
        Objects);
  }
  if (Args.Last == Phase::Cubin)
    return;
  bool IsLast = Args.Last == Phase::FatBinary;
  std::string Packed = IsLast ? Object : Stem + ".fatbin.c";
  add(linkedFatbinaryStep(B, Images, Packed, !IsLast), pathsOf(Images));
  if (!IsLast)
    add(linkStubStep(B, Packed, Registration, Object), {Packed});
}

/// ar would keep an old archive's members. The new one is made beside it,
/// since a thin archive holds relative paths.
void NvccPlanner::archive(const Words &Objects, const std::string &Archive) {
  std::string Fresh =
      isStream(Archive) ? Files.path("ptxlower.a") : Files.beside(Archive);
  add(archiveStep(B, Objects, Fresh), Objects);
  Step Replace;
  Replace.Products = {{Archive}};
  Replace.Make = [Fresh](const Workspace &Made) { return Made.read(Fresh); };
  add(Replace, {Fresh});
}

Error NvccPlanner::planAlone(const Input &In) {
  Phase Last = Args.Last;
  // Makefiles pass the same libraries to every command.
  if (In.Is == InputKind::Object && Args.Inputs.size() > 1)
    return Error::success();
  bool Fits = Last < Phase::PTX || Last > Phase::FatBinary
                  ? In.isSource()
                  : In.Is == InputKind::CUDA ||
                        (In.Is == InputKind::PTX && Last > Phase::PTX) ||
                        (In.Is == InputKind::Cubin && Last > Phase::Cubin);
  if (!Fits)
    return createStringError("'" + In.Path +
                             "' is no input for this phase; '-x cu' takes a "
                             "file of any name as CUDA source");
  size_t First = Planned.Steps.size();
  if (Last <= Phase::Preprocess) {
    preprocess(In);
    noteUnit(In, First, "");
    return Error::success();
  }
  std::string File =
      outputName(named(In.Path, Last == Phase::PTX         ? ".ptx"
                                : Last == Phase::Cubin     ? ".cubin"
                                : Last == Phase::FatBinary ? ".fatbin"
                                                           : ".o"));
  if (is_contained(Planned.Outputs, File))
    return createStringError("two inputs would both be compiled to '" + File +
                             "'; give each a command of its own, with -o");
  output(File);
  const Architecture &GPU = Targets.front();
  if (Last == Phase::PTX) {
    addPTX(In, GPU.Virtual, File);
  } else if (Last == Phase::Cubin) {
    std::string PTX = In.Path;
    if (In.Is == InputKind::CUDA)
      addPTX(In, GPU.Virtual, PTX = Files.path(In.Stem + ".ptx"));
    addCubin(GPU.Real.front(), PTX, File);
  } else if (Last == Phase::FatBinary) {
    makeFatBinary(In, File);
  } else {
    compile(In, File);
  }
  writeRule(In, File);
  noteUnit(In, First, File);
  return Error::success();
}

void NvccPlanner::planTogether(ArrayRef<Input> Inputs) {
  Words Objects;
  Words WithDeviceCode;
  for (const Input &In : Inputs) {
    std::string File = In.Path;
    if (In.isSource()) {
      size_t First = Planned.Steps.size();
      compile(In, File = Files.path(In.Stem + ".o"));
      writeRule(In, outputName(named(In.Path, ".o")));
      noteUnit(In, First, File);
    } else if (In.Is == InputKind::PTX) {
      makeFatBinary(In, File = Files.path(In.Stem + ".fatbin"));
    }
    if (In.isSource() || In.Is == InputKind::Object)
      Objects.push_back(File);
    if (StringRef Name = sys::path::filename(File);
        !Name.contains(".so.") && !Name.ends_with(".so"))
      WithDeviceCode.push_back(File);
  }

  if (Args.Last <= Phase::DeviceLink)
    return linkDevice(
        WithDeviceCode,
        output(outputName(Args.Last == Phase::Cubin       ? "a_dlink.cubin"
                          : Args.Last == Phase::FatBinary ? "a_dlink.fatbin"
                                                          : "a_dlink.o")));
  if (Args.Last == Phase::Archive)
    return archive(Objects, output(outputName("a.a")));
  if (Args.Host.LinksDeviceCode && !WithDeviceCode.empty()) {
    Objects.insert(Objects.begin(), Files.path(linkStem() + ".o"));
    linkDevice(WithDeviceCode, Objects.front());
  }
  Planned.Program = {output(outputName("a.out"))};
  add(linkStep(B, Objects, Planned.Program.front()), Objects);
}

Expected<Input> NvccPlanner::classify(const std::string &Path) {
  std::optional<InputKind> Is = kindByName(Path);
  if (Args.Language && Is != InputKind::Object)
    Is = Args.Language;
  if (!Is)
    return createStringError("cannot tell what '" + Path +
                             "' holds; '-x' names its language");
  // Projects ask for the host compiler's version with a made-up C file.
  if (Is != InputKind::C && Is != InputKind::CXX && !sys::fs::exists(Path) &&
      !Args.IsDryRun)
    return createStringError("no such file: '" + Path + "'");
  Input In{Path, *Is, stemFor(Path)};
  if (Is != InputKind::CUDA)
    return In;
  Request Source;
  Source.Name = Path;
  if (!Args.IsDryRun)
    if (Error Unreadable = readInput(Path).moveInto(Source.Text))
      return Unreadable;
  In.Contents = std::make_shared<Request>(std::move(Source));
  if (!Tools.Host)
    if (Error Failure = askHostCompiler(B).moveInto(Tools.Host))
      return Failure;
  return In;
}

Error NvccPlanner::checkTargets() const {
  if (Args.Last == Phase::PTX && Targets.size() > 1)
    return createStringError("'-ptx' needs one target, and there are several");
  if (Args.Last == Phase::Cubin &&
      (Targets.size() > 1 || Targets.front().Real.size() != 1))
    return createStringError("'-cubin' needs one real target, such as sm_90");
  return Error::success();
}

Expected<Plan> NvccPlanner::plan() {
  if (Args.Inputs.empty())
    return createStringError("no input files; --help lists the options");
  if (Error Failure = checkTargets())
    return Failure;
  if (Args.Last == Phase::Run && Args.Inputs.size() == 1 && !Args.Language &&
      !kindByName(Args.Inputs.front()) &&
      sys::fs::can_execute(Args.Inputs.front())) {
    Planned.Program = Args.Inputs;
    return finish();
  }
  std::vector<Input> Inputs;
  for (const std::string &Path : Args.Inputs)
    if (Error Failure = classify(Path).moveInto(Inputs.emplace_back()))
      return Failure;

  if (Args.Last > Phase::Compile ||
      (Args.LinksDeviceCodeOnly && Args.Last >= Phase::Cubin &&
       Args.Last <= Phase::FatBinary)) {
    planTogether(Inputs);
  } else if (Inputs.size() > 1 &&
             (!Args.Output.empty() || !Args.Rule.File.empty())) {
    return createStringError("one output file is named for several inputs");
  } else {
    for (const Input &In : Inputs)
      if (Error Failure = planAlone(In))
        return Failure;
  }
  return finish();
}

Expected<Plan> planAsNvcc(const Settings &Args, Toolchain &Tools,
                          Workspace &Files) {
  return NvccPlanner(Args, Tools, Files).plan();
}

} // namespace ptxlower
