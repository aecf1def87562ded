//===- Nvcc.cpp - The command that stands where nvcc stands ---------------===//

#include "Cache/Store.h"
#include "Commands.h"
#include "Options/Help.h"
#include "Sccache.h"
#include "Support/Process.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace ptxlower {

static void warn(const Twine &Message) {
  WithColor::warning(errs(), "ptxlower-nvcc") << Message << '\n';
}

/// Build systems know nvcc, and the toolkit's version, by these words.
static void printVersion(const Toolchain &Tools) {
  outs() << "ptxlower-nvcc " PTXLOWER_VERSION ", which stands in for\n"
         << "nvcc: NVIDIA (R) Cuda compiler driver\n"
         << "Toolkit " << Tools.Kit.Root << ", host compiler "
         << Tools.HostCompiler << "\n"
         << "Cuda compilation tools, release "
         << StringRef(Tools.Release).rsplit('.').first << ", V" << Tools.Release
         << "\nBuild ptxlower_" << toHex(buildID(), /*LowerCase=*/true) << '\n';
}

static void listTargets(const Settings &Args) {
  for (const Target &T : plainArchitectures(Args.CUDA))
    if (Args.ListsVirtual && Args.ListsReal)
      outs() << "arch=compute_" << T.SM << ",code=sm_" << T.SM << '\n';
    else
      outs() << (Args.ListsReal ? "sm_" : "compute_") << T.SM << '\n';
}

/// CMake learns the toolkit's layout and the default target from these lines.
/// It then looks for the value of LIBRARIES in the link command.
static void showSettings(const Toolchain &Tools,
                         ArrayRef<Architecture> Targets) {
  raw_ostream &OS = errs();
  OS << "#$ TOP=" << sys::path::parent_path(Tools.Kit.Includes)
     << "\n#$ NVVMIR_LIBRARY_DIR=" << Tools.Kit.LibdeviceFolder
     << "\n#$ PATH=" << Tools.Kit.Root
     << "/bin:" << sys::Process::GetEnv("PATH").value_or("")
     << "\n#$ INCLUDES=\"-I" << Tools.Kit.Includes
     << "\"\n#$ SYSTEM_INCLUDES=\"-isystem\" \"" << Tools.Kit.Includes
     << "/cccl\"\n#$ LIBRARIES=";
  for (const std::string &Flag : Tools.Kit.libraryFlags())
    sys::printArg(OS << ' ', Flag, /*Quote=*/false);
  OS << "\n#$ TARGETS=";
  for (const Architecture &GPU : Targets)
    OS << " -arch " << GPU.name();
  OS << '\n';
}

static Error addNativeTargets(const Toolkit &Kit, TargetList &Targets) {
  std::string Found =
      expectedToOptional(outputOf({Kit.tool("__nvcc_device_query")}))
          .value_or("");
  StringRef Numbers = StringRef(Found).trim();
  if (Numbers.empty() || !isDigit(Numbers.front())) {
    std::string Default = Target{Kit.CUDA.DefaultSM}.name();
    warn("'-arch=native' finds no GPU, so the target is " + Default);
    cantFail(Targets.addName(Default));
  } else {
    for (StringRef Number : split(Numbers, ','))
      if (Error Failure = Targets.addGPU(Number))
        return Failure;
  }
  Targets.sort();
  return Error::success();
}

static Expected<Toolchain> findTools(StringRef Folder, const Settings &Args) {
  Toolchain Tools;
  Tools.Self = (Folder + "/ptxlower-nvcc").str();
  if (Error Failure = Toolkit::find("").moveInto(Tools.Kit))
    return Failure;
  if (Error Missing = Tools.Kit.require())
    return Missing;
  Tools.Nvcc = findNvcc(Tools.Kit);
  if (Error Failure = Tools.Kit.release().moveInto(Tools.Release))
    return Failure;
  if (Error Failure =
          findHostCompiler(Args.Host.Compiler).moveInto(Tools.HostCompiler))
    return Failure;
  return Tools;
}

static Expected<int> runProgram(Words Command, const Settings &Args) {
  if (!sys::path::has_parent_path(Command.front()))
    Command.front().insert(0, "./");
  append_range(Command, Args.Host.RunArguments);
  SmallVector<StringRef> Arguments(Command.begin(), Command.end());
  std::string Reason;
  int Status = sys::ExecuteAndWait(Command.front(), Arguments, std::nullopt, {},
                                   0, 0, &Reason);
  if (Status < 0)
    return createStringError(Command.front() + ": " + Reason);
  return Status;
}

static Expected<int> build(const Settings &Args, Toolchain &Tools) {
  Workspace Files = Workspace::onDisk(Args.KeptFolder);
  Expected<Plan> P = planAsNvcc(Args, Tools, Files);
  if (!P)
    return P.takeError();
  if (Tools.Host && Tools.Nvcc.empty() && !Args.Source.HidesWarnings)
    for (const std::string &Flag : sortHostFlags({Args, Tools}).Dropped)
      warn("clang lacks '" + Flag + "', so CUDA source is compiled without");
  if (Args.Cleans && !Args.IsDryRun) {
    for (const std::string &Output : P->Outputs)
      if (sys::fs::get_file_type(Output, /*Follow=*/false) ==
          sys::fs::file_type::regular_file)
        std::ignore = sys::fs::remove(Output);
    return EXIT_SUCCESS;
  }
  Expected<int> Status = carryOut(*P, Args, Files);
  if (Status && !*Status && Args.Last == Phase::Run && !Args.IsDryRun)
    return runProgram(P->Program, Args);
  return Status;
}

static Expected<int> handOverCommand(const Settings &Args,
                                     const Toolchain &Tools) {
  Words Command = {Tools.Nvcc};
  append_range(Command, Args.Given);
  int Code = LeadsBackStatus;
  if (Process Nvcc; !Tools.Nvcc.empty()) {
    if (Error Failure = Nvcc.start(Command, /*KeepsLog=*/false,
                                   {HandoverVariable.str() + "=1"}))
      return Failure;
    Code = exitCode(Nvcc.wait());
  }
  if (Code == LeadsBackStatus)
    return createStringError(Args.NeedsNvcc);
  if (!Args.Inputs.empty() && !Args.IsDryRun)
    reportHandover(Args.Inputs.front(), Args, {Args.NeedsNvcc}, !Code);
  return Code ? EXIT_FAILURE : EXIT_SUCCESS;
}

/// Runs one of the program's own steps, as --dryrun prints them.
static Expected<int> runStep(ArrayRef<std::string> Command) {
  Settings Plain;
  Toolchain Tools;
  Plan P;
  if (Command.front() == FrontendFlag) {
    Expected<Job> J = parseClangStep(Command.drop_front());
    if (!J)
      return J.takeError();
    P.Steps = {clangStep({Plain, Tools}, *J, J->Output)};
  } else if (Command.size() == 4) {
    P.Steps = {embedStep({Plain, Tools}, Command[1], Command[2], Command[3])};
  } else {
    return createStringError(EmbedFlag +
                             " is for the steps that --dryrun prints");
  }
  Workspace Files = Workspace::onDisk();
  return carryOut(P, Plain, Files);
}

Expected<int> runAsNvcc(StringRef Folder, Words Given, bool IsSccacheStep) {
  if (IsSccacheStep)
    Given = unwrapSccacheStep(Given);
  if (sys::Process::GetEnv(HandoverVariable))
    return LeadsBackStatus;
  noteEvent(Event::Called);
  if (!Given.empty() && is_contained({FrontendFlag, EmbedFlag}, Given.front()))
    return runStep(Given);
  Expected<Settings> Args =
      Settings::parse(Given, Front::Nvcc, Toolkit::releaseAt);
  if (!Args)
    return Args.takeError();
  Args->HasColors = errs().has_colors();
  if (Args->Asks == Query::Help || Args->Asks == Query::Targets) {
    Args->Asks == Query::Help ? printNvccHelp(outs()) : listTargets(*Args);
    return EXIT_SUCCESS;
  }
  Expected<Toolchain> Tools = findTools(Folder, *Args);
  if (!Tools)
    return Tools.takeError();
  if (Args->Asks == Query::Version) {
    printVersion(*Tools);
    return EXIT_SUCCESS;
  }
  if (!Args->NeedsNvcc.empty())
    return handOverCommand(*Args, *Tools);
  if (Args->Device.WantsNativeTargets)
    if (Error Failure = addNativeTargets(Tools->Kit, Args->Device.Targets))
      return Failure;
  if (Args->Verbose || Args->IsDryRun)
    showSettings(*Tools, Args->Device.Targets);
  if (isSccacheDryRun(Given)) {
    show(sccacheStep(Given, {*Args, *Tools}));
    return EXIT_SUCCESS;
  }
  Args->HidesFolders = IsSccacheStep && isSameInEachCheckout({*Args, *Tools});
  return build(*Args, *Tools);
}

} // namespace ptxlower
