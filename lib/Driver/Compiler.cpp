//===- Compiler.cpp - CUDA source or LLVM IR in, PTX out ------------------===//

#include "ptxlower/Compiler.h"
#include "Cache/Store.h"
#include "Driver/DiagnosticLog.h"
#include "Driver/Input.h"
#include "Driver/Job.h"
#include "Driver/Recovery.h"
#include "Driver/Toolkit.h"
#include "Frontend/Attach.h"
#include "Sema/SharedVariables.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;

/// Debian's clangCodeGen expects Polly, which no GPU compile uses.
PassPluginLibraryInfo
getPollyPluginInfo() { // NOLINT(misc-use-internal-linkage)
  return {LLVM_PLUGIN_API_VERSION, "none", "", [](PassBuilder &) {}};
}

namespace ptxlower {

static void initializeLLVM() {
  static std::once_flag Once;
  std::call_once(Once, [] {
    LLVMInitializeNVPTXTargetInfo();
    LLVMInitializeNVPTXTarget();
    LLVMInitializeNVPTXTargetMC();
    LLVMInitializeNVPTXAsmPrinter();
    registerSharedAttribute();
  });
}

/// LLVM's options belong to the process, so the first compile sets them for
/// all.
static Error applyLLVMOptions(ArrayRef<std::string> CC1) {
  std::vector<const char *> Wanted = {"ptxlower"};
  for (size_t I = 0; I + 1 < CC1.size(); ++I)
    if (CC1[I] == "-mllvm")
      Wanted.push_back(CC1[++I].c_str());

  static std::mutex Mutex;
  static std::string Applied;
  std::scoped_lock Lock(Mutex);
  std::string Joined = join(ArrayRef(Wanted), " ");
  if (!Applied.empty())
    return Applied == Joined
               ? Error::success()
               : createStringError("-mllvm options must be the same for all "
                                   "compiles in a process");
  Applied = Joined;
  std::string Complaint;
  raw_string_ostream OS(Complaint);
  if (cl::ParseCommandLineOptions(static_cast<int>(Wanted.size()),
                                  Wanted.data(), "", &OS))
    return Error::success();
  return createStringError("bad -mllvm option: " + StringRef(Complaint).trim());
}

static bool isIR(const Request &Input, const Arguments &Args,
                 StringRef Source) {
  StringRef Name = Input.Name;
  return Args.IsIR.value_or(Name.ends_with(".ll") || Name.ends_with(".bc") ||
                            Source.starts_with("BC\xC0\xDE"));
}

static constexpr Target DefaultTarget{90};

/// Replaces the PTX of \p Outcome with its cubin.
static Error runPtxas(const Arguments &Args, const Target &GPU,
                      StringRef Toolkit, Result &Outcome) {
  std::vector<std::string> Flags = {"-arch=" + GPU.name()};
  auto Last = find_if(reverse(Args.Clang),
                      [](StringRef Flag) { return Flag.ends_with("-rdc"); });
  if (Last != Args.Clang.rend() && !StringRef(*Last).starts_with("-fno-"))
    Flags.emplace_back("-c");
  append_range(Flags, Args.Ptxas);
  return assemble(Toolkit, Outcome.Output, Flags, Outcome.Log)
      .moveInto(Outcome.Output);
}

struct Compiler::State {
  explicit State(CompilerSettings Settings)
      : Settings(Settings), Cache(Settings.ShortLived) {}

  Error compile(const Request &Input, Result &Outcome);
  MemoryBufferRef libdevice(StringRef Toolkit);
  std::shared_ptr<const FrontendCommand> cc1(const Arguments &Args,
                                             const Target &GPU,
                                             StringRef Toolkit,
                                             Result &Outcome);

  CompilerSettings Settings;
  Store Cache;
  std::mutex Mutex;
  StringMap<std::unique_ptr<MemoryBuffer>> Libdevices;
  StringMap<std::shared_ptr<const FrontendCommand>> CommandLines;
};

/// Clang's driver searches the disk for GCC and CUDA each time that it runs.
std::shared_ptr<const FrontendCommand>
Compiler::State::cc1(const Arguments &Args, const Target &GPU,
                     StringRef Toolkit, Result &Outcome) {
  SmallString<128> Folder;
  std::ignore = sys::fs::current_path(Folder);
  std::string Key = join_items('\0', Folder.str(), GPU.name(), Toolkit,
                               join(Args.Clang, StringRef("\0", 1)));
  if (std::scoped_lock Lock(Mutex); CommandLines.contains(Key))
    return CommandLines[Key];
  std::shared_ptr<const FrontendCommand> CC1 =
      buildCC1(Args, GPU, Toolkit, Outcome);
  std::scoped_lock Lock(Mutex);
  if (constexpr unsigned MaxKept = 256; CommandLines.size() == MaxKept)
    CommandLines.clear();
  if (Outcome.Diagnostics.empty())
    CommandLines[Key] = CC1;
  return CC1;
}

MemoryBufferRef Compiler::State::libdevice(StringRef Toolkit) {
  std::scoped_lock Lock(Mutex);
  std::unique_ptr<MemoryBuffer> &Buffer = Libdevices[Toolkit];
  if (!Buffer)
    if (auto File =
            MemoryBuffer::getFile(libdevicePath(Toolkit), /*IsText=*/false,
                                  /*RequiresNullTerminator=*/false))
      Buffer = std::move(*File);
  return Buffer ? Buffer->getMemBufferRef() : MemoryBufferRef();
}

Error Compiler::State::compile(const Request &Input, Result &Outcome) {
  Expected<Arguments> Args = Arguments::parse(Input.Options);
  if (!Args)
    return Args.takeError();
  if (!Args->Inputs.empty() || !Args->Output.empty() ||
      Args->Targets.size() > 1)
    return createStringError("the options of one compile take no input, no -o, "
                             "and at most one target");

  Expected<std::string> Read =
      Input.Text ? std::string() : readInput(Input.Name);
  if (!Read)
    return Read.takeError();
  StringRef Source = Input.Text ? *Input.Text : *Read;
  if (Error TooLarge = checkInputSize(Input.Name, Source.size()))
    return TooLarge;

  bool IsIR = isIR(Input, *Args, Source);
  Args->Passes.DropCookies = Args->Emit == OutputKind::LLVM;
  std::string Toolkit;
  if (Error Missing = findToolkit(Args->CudaPath).moveInto(Toolkit)) {
    if ((!IsIR && Args->NeedsToolkitHeaders) ||
        Args->Emit == OutputKind::Cubin || !Args->CudaPath.empty())
      return Missing;
    consumeError(std::move(Missing));
  }

  Target GPU =
      Args->Targets.empty()
          ? (IsIR ? targetOfIR(Source) : std::nullopt).value_or(DefaultTarget)
          : Args->Targets.front();
  std::shared_ptr<const FrontendCommand> CC1 =
      cc1(*Args, GPU, Toolkit, Outcome);
  if (!CC1)
    return Error::success();
  if (Error Refused = applyLLVMOptions(CC1->Words))
    return Refused;

  if (any_of(CC1->Words, isLibdevice))
    Args->Passes.Libdevice = [&] { return libdevice(Toolkit); };
  Job J{Input,
        *Args,
        Source,
        GPU,
        *CC1,
        Settings.ShortLived,
        Args->UseCache ? &Cache : nullptr};
  Result Compiled = IsIR ? compileIR(J) : compileSource(J);
  Outcome.Succeeded = Compiled.Succeeded;
  Outcome.Output = std::move(Compiled.Output);
  Outcome.Log += Compiled.Log;
  append_range(Outcome.Diagnostics, Compiled.Diagnostics);
  if (!Outcome.Succeeded || Args->Emit != OutputKind::Cubin)
    return Error::success();

  return runPtxas(*Args, GPU, Toolkit, Outcome);
}

Compiler::Compiler(CompilerSettings Settings)
    : Shared(std::make_unique<State>(Settings)) {
  initializeLLVM();
}

Compiler::~Compiler() = default;

Result Compiler::compile(const Request &Input) const {
  Result Outcome;
  Error Crash = runRecoverably([&] {
    if (Error Failure = Shared->compile(Input, Outcome))
      addError(Outcome, std::move(Failure));
  });
  Outcome.Crashed = static_cast<bool>(Crash);
  if (Crash)
    addError(Outcome, createFileError(Input.Name, std::move(Crash)));
  return Outcome;
}

Result Compiler::assemble(const std::string &PTX,
                          const std::vector<std::string> &Options) const {
  Result Outcome;
  Outcome.Succeeded = true;
  Outcome.Output = PTX;
  Expected<Arguments> Args = Arguments::parse(Options);
  Expected<std::string> Toolkit =
      Args ? findToolkit(Args->CudaPath) : Args.takeError();
  if (Error Failure =
          Toolkit ? runPtxas(*Args,
                             Args->Targets.empty() ? DefaultTarget
                                                   : Args->Targets.front(),
                             *Toolkit, Outcome)
                  : Toolkit.takeError())
    addError(Outcome, std::move(Failure));
  return Outcome;
}

} // namespace ptxlower
