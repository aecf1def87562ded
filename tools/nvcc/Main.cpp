//===- Main.cpp - A command that stands where nvcc stands -----------------===//

#include "Execute.h"
#include "Options/Help.h"
#include "Sccache.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;
using namespace ptxlower;
using namespace ptxlower::nvcc;
using namespace ptxlower::options;

/// Build systems know nvcc, and the toolkit's version, by these words.
static void printVersion(const Toolchain &Tools) {
  outs() << "ptxlower-nvcc " PTXLOWER_VERSION ", which stands in for\n"
         << "nvcc: NVIDIA (R) Cuda compiler driver\n"
         << "Cuda compilation tools, release "
         << StringRef(Tools.Version).rsplit('.').first << ", V" << Tools.Version
         << '\n';
}

static void listTargets(const Request &R) {
  for (const Target &T : plainArchitectures())
    if (R.has(OPT_list_virtual) && R.has(OPT_list_real))
      outs() << "arch=compute_" << T.SM << ",code=sm_" << T.SM << '\n';
    else
      outs() << (R.has(OPT_list_real) ? "sm_" : "compute_") << T.SM << '\n';
}

/// CMake learns the toolkit's layout and the default target from these lines.
/// It then looks for the value of LIBRARIES in the link command.
static void showSettings(const Toolchain &Tools,
                         ArrayRef<DeviceTarget> Targets) {
  raw_ostream &OS = errs();
  OS << "#$ TOP=" << Tools.Toolkit
     << "\n#$ NVVMIR_LIBRARY_DIR=" << Tools.Toolkit
     << "/nvvm/libdevice\n#$ PATH=" << Tools.Toolkit
     << "/bin:" << sys::Process::GetEnv("PATH").value_or("")
     << "\n#$ INCLUDES=\"-I" << Tools.Includes
     << "\"\n#$ SYSTEM_INCLUDES=\"-isystem\" \"" << Tools.Includes
     << "/cccl\"\n#$ LIBRARIES=";
  for (const std::string &Flag : Tools.Libraries)
    sys::printArg(OS << ' ', Flag, /*Quote=*/false);
  OS << "\n#$ TARGETS=";
  for (const DeviceTarget &GPU : Targets)
    OS << " -arch " << GPU.name();
  OS << '\n';
}

static void removeOutputs(const Plan &P) {
  for (const std::string &Output : P.Outputs)
    if (Output != "-" && sys::fs::is_regular_file(Output))
      std::ignore = sys::fs::remove(Output);
}

static Expected<int> runProgram(Words Command, const Request &R) {
  if (!sys::path::has_parent_path(Command.front()))
    Command.front().insert(0, "./");
  append_range(Command, R.RunArguments);
  SmallVector<StringRef> Arguments(Command.begin(), Command.end());
  std::string Reason;
  int Status = sys::ExecuteAndWait(Command.front(), Arguments, std::nullopt, {},
                                   0, 0, &Reason);
  if (Status < 0)
    return createStringError(Command.front() + ": " + Reason);
  return Status;
}

static Expected<int> build(const Request &R, const Toolchain &Tools,
                           ArrayRef<DeviceTarget> Targets) {
  bool Keeps = R.has(OPT_keep);
  SmallString<128> Scratch(R.value(OPT_keep_folder, "."));
  if (std::error_code Code =
          Keeps ? sys::fs::create_directories(Scratch)
                : sys::fs::createUniqueDirectory("ptxlower", Scratch))
    return createStringError("cannot make a folder for intermediate files: " +
                             Code.message());
  scope_exit CleanUp([&] {
    if (!Keeps)
      std::ignore = sys::fs::remove_directories(Scratch);
  });
  Expected<Plan> P = makePlan(R, Tools, Targets, Scratch);
  if (!P)
    return P.takeError();
  if (R.has(OPT_dry_run)) {
    for (const Step &S : P->Steps)
      if (!S.Action)
        show(S.Command);
    return 0;
  }
  if (R.has(OPT_clean)) {
    removeOutputs(*P);
    return 0;
  }
  Expected<int> Status =
      execute(P->Steps, hardware_concurrency(R.Threads).compute_thread_count(),
              R.has(OPT_verbose));
  if (!Status || *Status)
    removeOutputs(*P);
  else if (R.Last == Phase::Run)
    return runProgram(P->Program, R);
  return Status;
}

static Expected<int> run(const char *Program, const Words &Given) {
  Expected<Request> R = Request::parse(Given);
  if (!R)
    return R.takeError();
  if (R->has(OPT_help)) {
    printNvccHelp(outs());
    return 0;
  }
  if (R->has(OPT_list_real) || R->has(OPT_list_virtual)) {
    listTargets(*R);
    return 0;
  }
  Expected<Toolchain> Tools = Toolchain::find(Program, *R);
  if (!Tools)
    return Tools.takeError();
  if (R->has(OPT_version)) {
    printVersion(*Tools);
    return 0;
  }
  Expected<std::vector<DeviceTarget>> Targets = selectTargets(*R, *Tools);
  if (!Targets)
    return Targets.takeError();
  if (R->has(OPT_verbose) || R->has(OPT_dry_run))
    showSettings(*Tools, *Targets);
  if (isSccacheDryRun(Given)) {
    show(sccacheStep(Program, Given, *R, *Tools));
    return 0;
  }
  return build(*R, *Tools, *Targets);
}

int main(int Argc, const char **Argv) {
  deferSignals();
  Words Given(Argv + 1, Argv + Argc);
  Expected<int> Status =
      run(Argv[0], isSccacheStep(Argv[0]) ? unwrapSccacheStep(Given) : Given);
  raiseDeferredSignal();
  if (Status)
    return *Status;
  WithColor::error(errs(), "ptxlower-nvcc")
      << toString(Status.takeError()) << '\n';
  return 1;
}
