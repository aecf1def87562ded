//===- PlanDeviceCode.cpp - Plans of the command and the libraries --------===//

#include "Driver/Clang/Compile.h"
#include "Driver/Planner.h"
#include "Support/Files.h"
#include "Support/Recovery.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace ptxlower {

static constexpr Target DefaultTarget{90};

static bool isIR(const Request &Source, const Settings &Args) {
  StringRef Name = Source.Name;
  return Args.Language ? Args.Language == InputKind::IR
                       : Name.ends_with(".ll") || Name.ends_with(".bc") ||
                             StringRef(*Source.Text).starts_with("BC\xC0\xDE");
}

static Expected<Input> classify(Planner &P, Request Source) {
  const Settings &Args = P.B.Args;
  if (Error TooLarge = checkInputSize(Source.Name, Source.Text->size()))
    return TooLarge;
  for (const Header &H : Source.Headers)
    if (Error TooLarge = checkInputSize(H.Name, H.Text.size()))
      return TooLarge;
  bool IsIR = isIR(Source, Args);
  if (Args.Last == Phase::Cubin || (!IsIR && Args.Source.NeedsToolkitHeaders))
    if (Error Missing = P.B.Tools.Kit.require())
      return Missing;
  return Input{Source.Name, IsIR ? InputKind::IR : InputKind::CUDA,
               P.stemFor(Source.Name),
               std::make_shared<Request>(std::move(Source))};
}

/// Each of the result has the one GPU, or else the one target, of an output.
static std::vector<Architecture> outputsFor(const Settings &Args,
                                            const Input *In) {
  std::vector<Architecture> Targets = Args.Device.Targets;
  if (Targets.empty()) {
    std::optional<Target> Stated;
    // If reading the IR crashes, the job will say so.
    if (std::string Ignored; In && In->Is == InputKind::IR)
      consumeError(runRecoverably(
          [&] { Stated = targetOfIR(*In->Contents->Text, Args.CUDA); },
          Ignored));
    Targets.push_back({Stated.value_or(DefaultTarget)});
  }
  std::vector<Architecture> Outputs;
  for (const Architecture &Each : Targets)
    for (const std::string &Name :
         Args.Last == Phase::Cubin && !Each.Real.empty()
             ? Each.Real
             : Words{Each.Virtual.name()})
      Outputs.push_back({Each.Virtual, false, {Name}});
  return Outputs;
}

static void addDeviceCode(Planner &P, const Input &In, const Architecture &GPU,
                          const std::string &Output) {
  Phase Last = P.B.Args.Last;
  if (Last == Phase::Cubin) {
    std::string PTX = P.Files.path(In.Stem + "." + GPU.Real.front() + ".ptx");
    P.addPTX(In, GPU.Virtual, PTX);
    P.addCubin(GPU.Real.front(), PTX, Output);
  } else if (Last == Phase::PTX) {
    P.addPTX(In, GPU.Virtual, Output);
  } else {
    OutputKind Emit = Last == Phase::LLVM     ? OutputKind::LLVM
                      : Last == Phase::Syntax ? OutputKind::Nothing
                                              : OutputKind::Preprocessed;
    P.addCompile(
        deviceJob(P.B, In.Contents, GPU.Virtual, Emit, In.Is == InputKind::IR),
        Output);
  }
}

static std::string withExtension(StringRef Path, const Twine &Extension) {
  SmallString<128> Changed(Path);
  sys::path::replace_extension(Changed, Extension);
  return Changed.str().str();
}

/// \p Target is empty if there is only one.
static std::string outputPath(const Settings &Args, StringRef Input,
                              StringRef Target) {
  SmallString<128> Path(Args.Output);
  if (Path.empty() && (Input == "-" || Args.Last == Phase::Preprocess))
    return "-";
  if (Path.empty() || sys::fs::is_directory(Path))
    sys::path::append(Path, sys::path::stem(Input) +
                                (Args.Last == Phase::LLVM         ? ".ll"
                                 : Args.Last == Phase::Cubin      ? ".cubin"
                                 : Args.Last == Phase::Preprocess ? ".cui"
                                                                  : ".ptx"));
  return Target.empty() || isStream(Path)
             ? Path.str().str()
             : withExtension(Path, Target + sys::path::extension(Path));
}

Expected<Plan> planCommand(const Settings &Args, Toolchain &Tools,
                           Workspace &Files) {
  if (Args.Inputs.empty())
    return createStringError(
        "no input file; name one, or '-' for standard input (see --help)");
  Planner P(Args, Tools, Files);
  P.Planned.KeepsGoing = true;
  for (const std::string &Path : Args.Inputs) {
    Request Source;
    Source.Name = Path == "-" ? "<stdin>" : Path;
    if (Error Unreadable = readInput(Path).moveInto(Source.Text))
      return Unreadable;
    Expected<Input> In = classify(P, std::move(Source));
    if (!In)
      return In.takeError();
    std::vector<Architecture> Targets = outputsFor(Args, &*In);
    for (const Architecture &GPU : Targets) {
      std::string Named =
          outputPath(Args, Path, Targets.size() > 1 ? GPU.Real.front() : "");
      std::string Output = Args.Last == Phase::Syntax ? "/dev/null" : Named;
      if (!isStream(Output) && is_contained(P.Planned.Outputs, Output))
        return createStringError(
            "two compiles would both write '" + Output +
            "'; give -o a folder, and the inputs different names");
      addDeviceCode(P, *In, GPU, P.output(Output));
      P.addRule(Named, withExtension(Named, ".d"));
    }
  }
  return P.finish();
}

Expected<Plan> planRequest(const Settings &Args, Toolchain &Tools,
                           Workspace &Files, Request Source) {
  if (!Source.Text)
    if (Error Unreadable = readInput(Source.Name).moveInto(Source.Text))
      return Unreadable;
  Planner P(Args, Tools, Files);
  Expected<Input> In = classify(P, std::move(Source));
  if (!In)
    return In.takeError();
  std::vector<Architecture> Targets = outputsFor(Args, &*In);
  if (Targets.size() > 1 || !Args.Inputs.empty() || !Args.Output.empty() ||
      Args.Asks != Query::None)
    return createStringError("the options of one compile take no input, no "
                             "-o, no query, and at most one target");
  addDeviceCode(P, *In, Targets.front(), P.output(Files.path("output")));
  P.addRule(In->Stem + ".ptx", In->Stem + ".d");
  return P.finish();
}

Expected<Plan> planAssembly(const Settings &Args, Toolchain &Tools,
                            Workspace &Files, std::string PTX) {
  if (Error Missing = Tools.Kit.require())
    return Missing;
  Planner P(Args, Tools, Files);
  std::string Path = Files.path("input.ptx");
  cantFail(Files.write(Path, std::move(PTX)));
  P.addCubin(outputsFor(Args, nullptr).front().Real.front(), Path,
             P.output(Files.path("output")));
  return P.finish();
}

} // namespace ptxlower
