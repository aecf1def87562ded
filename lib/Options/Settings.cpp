//===- Settings.cpp - Settles the options that depend on each other -------===//

#include "Options/Lists.h"
#include "Options/Reader.h"
#include "Options/Table.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace ptxlower {

static std::string environment(StringRef Variable) {
  return sys::Process::GetEnv(Variable).value_or("");
}

Reader::Reader(Front Whose) {
  S.Whose = Whose;
  if (Whose == Front::NVRTC)
    S.Frontend.Language.Of = Dialect::NVRTC;
  if (Whose != Front::Nvcc)
    return;
  S.Frontend.Language.Of = Dialect::Nvcc;
  S.Last = Phase::Link;
  if (std::string Compiler = environment("NVCC_CCBIN"); !Compiler.empty())
    S.Host.Compiler = Compiler;
}

void Reader::settleDebugging() {
  using Debugging = DeviceSettings::Debugging;
  if (Debugs)
    addMacros("-D", "__CUDACC_DEBUG__");
  if (Debugs || HasLineInfo)
    S.Device.Debug =
        Debugs && !OptimizesAnyway ? Debugging::Full : Debugging::Lines;
}

void Reader::settleMath() {
  MathOptions &Math = S.Frontend.Passes.Math;
  if (FastCompile != "0")
    S.Device.Ptxas.push_back("--Ofast-compile=" + FastCompile);
  if (FastCompile == "max") {
    Math.FuseMultiplyAdd = false;
    S.Frontend.Spelled.emplace_back("fmad=false");
  }
  bool IsFast = Math.FastFunctions;
  if (IsFast && !Math.FlushDenormals)
    Math.FlushDenormals = true;
  Math.ApproximateSquareRoot = !PreciseSquareRoot.value_or(!IsFast);
  if (!PreciseDivision.value_or(!IsFast))
    Math.Divide = IsFast ? Division::Approximate : Division::FullRange;
}

void Reader::settleFrontend() {
  PassOptions &Passes = S.Frontend.Passes;
  bool IsLocal = !isNvcc() || S.CUDA.KeepsEntitiesLocal;
  if (!IsLocal && !StaticStubs)
    S.Frontend.Spelled.emplace_back("static-global-template-stub=false");
  if (!IsLocal && !Passes.HidesDeviceEntities)
    S.Frontend.Spelled.emplace_back(
        "device-entity-has-hidden-visibility=false");
  Passes.HasStaticTemplateStubs = StaticStubs.value_or(IsLocal);
  if (S.Frontend.Language.Of == Dialect::Nvcc) {
    Passes.CallsNvccNames = true;
    Passes.HidesDeviceEntities = Passes.HidesDeviceEntities.value_or(IsLocal);
  }
  if (!isNvcc())
    return;
  S.Frontend.Spelled.emplace_back(S.Frontend.Language.RelaxesConstexpr
                                      ? "nvcc-dialect=relaxed"
                                      : "nvcc-dialect=strict");
  Dialect &Language = S.Frontend.Language;
  static constexpr std::pair<StringRef, Dialect::Check> Kinds[] = {
      {"cross-execution-space-call", Dialect::CrossSpaceCall},
      {"default-stream-launch", Dialect::DefaultStreamLaunch},
      {"ext-lambda-captures-this", Dialect::CapturedThis},
      {"missing-launch-bounds", Dialect::MissingLaunchBounds}};
  for (auto [Name, Kind] : Kinds)
    if (is_contained(S.Source.FatalWarnings, Name))
      Language.Refuses |= Kind;
  if (is_contained(S.Source.FatalWarnings, "all-warnings"))
    Language.Refuses |= Language.Warns;
  S.Frontend.Spelled.push_back("nvcc-checks=" + utostr(Language.Warns) + ":" +
                               utostr(Language.Refuses));
  if (!S.Device.Relocatable && !KeepsFunctions) {
    Passes.IsWholeProgram = true;
    S.Frontend.Spelled.emplace_back("whole-program");
  }
}

Error Reader::unlessNewer(Error Complaint) {
  if (!Complaint || !S.CUDA.isNewerThanKnown() || S.Whose == Front::Command)
    return Complaint;
  return refuse(S.CUDA.name() +
                " is newer than ptxlower: " + toString(std::move(Complaint)));
}

Error Reader::settleUnknown() {
  if (!Unknown.empty() && !ForwardsToCompiler && !ForwardsToLinker)
    return createStringError(FirstComplaint);
  append_range(ForwardsToCompiler ? S.Host.Flags : S.Host.Linker, Unknown);
  return Error::success();
}

Error Reader::refuseLTO(StringRef Code) {
  return refuse("'" + Code + "' is not supported: " +
                StringRef(options::table().getOptionHelpText(options::OPT_dlto))
                    .rtrim('.'));
}

Error Reader::addNvccTarget(StringRef Name) {
  TargetList &Targets = S.Device.Targets;
  S.Device.WantsNativeTargets = Name == "native";
  if (Name == "native")
    return Error::success();
  if (Name.starts_with("lto_"))
    return joinErrors(refuseLTO(Name),
                      Targets.addName(("compute_" + Name.substr(4)).str()));
  if (Name == "all" || Name == "all-major") {
    Targets.addAll(Name != "all");
    return Error::success();
  }
  Expected<Target> Named = Targets.parse(Name);
  if (!Named)
    return Named.takeError();
  // PTX with a suffix runs on no later GPU, so the plain kind comes with it.
  if (Named->Variant && S.Last > Phase::Cubin)
    cantFail(Targets.addName("compute_" + utostr(Named->SM)));
  return Targets.addName(Name);
}

/// The command compiles for each -arch, and the others for the last alone.
Error Reader::settleTargets() {
  TargetList &Targets = S.Device.Targets = TargetList(S.CUDA);
  auto Add = [&](StringRef Virtual, StringRef Real) -> Error {
    if (isNvcc() && Virtual.starts_with("sm_"))
      return createStringError("with a 'code', the 'arch' must be a virtual "
                               "target such as 'compute_" +
                               Virtual.substr(3) + "'");
    if (Real.contains("lto_"))
      return joinErrors(refuseLTO(Real), Targets.addName(Virtual));
    return Real.empty() ? Targets.addName(Virtual) : Targets.add(Virtual, Real);
  };
  if (S.Whose != Front::Command && Architectures.size() > 1)
    Architectures = {Architectures.back()};
  if (!Codes.empty()) {
    if (Architectures.size() != 1)
      return createStringError("'-code' needs one '-arch=compute_NN'");
    if (Error Failure = Add(Architectures.front(), join(Codes, ",")))
      return Failure;
    Architectures.clear();
  } else if (Architectures.empty() && Gencodes.empty() &&
             S.Whose != Front::Command) {
    Architectures = {(isNvcc() ? "sm_" : "compute_") +
                     utostr(S.CUDA.DefaultSM)};
  }
  for (StringRef List : Architectures)
    for (StringRef Name : split(List, S.Whose == Front::Command ? ',' : '\0'))
      if (Error Failure =
              isNvcc() ? addNvccTarget(Name) : Targets.addName(Name))
        return Failure;
  for (StringRef Gencode : Gencodes) {
    auto [Virtual, Real] = splitGencode(Gencode);
    if (Virtual.empty() || (isNvcc() && Real.empty()))
      return createStringError("'-gencode' needs both 'arch=' and 'code='");
    if (Error Failure = Add(Virtual, Real))
      return Failure;
  }
  Targets.sort();
  return Error::success();
}

Expected<Settings> Reader::finish(ReleaseFinder Find) {
  if (Find)
    S.CUDA = Find(S.CudaPath);
  // Its runtime may register and launch kernels in another way.
  if (isNvcc() && S.CUDA.major() > Release::all().back().major())
    cantFail(refuse(S.CUDA.name() + " is newer than ptxlower"));
  if (Error Failure = unlessNewer(settleUnknown()))
    return Failure;
  // Wrappers add a target of their own to any command, and it may be an old
  // one.
  if (S.Asks == Query::Version)
    Architectures = Codes = Gencodes = {};
  if (Error Failure = unlessNewer(settleTargets()))
    return Failure;
  settleDebugging();
  settleMath();
  settleFrontend();
  if (S.Device.Relocatable)
    addMacros("-D", "__CUDACC_RDC__");
  if (!HostLevel.empty())
    S.Host.Flags.push_back("-O" + HostLevel);
  append_range(S.Host.Flags, OwnHostFlags);
  if (KeepsFiles)
    S.KeptFolder = KeptFolder;
  if (WantsObject && !NamesOutputKind &&
      is_contained({".o", ".obj"}, sys::path::extension(S.Output)))
    return createStringError(
        "'" + S.Output +
        "' would hold PTX, since this command compiles device code only; make "
        "an object file with ptxlower-nvcc, or give -ptx or -cubin");
  return std::move(S);
}

Expected<Settings> Settings::parse(ArrayRef<std::string> Given, Front Whose,
                                   ReleaseFinder Find) {
  Reader Sink(Whose);
  Words Ambient = splitAsShell(environment("PTXLOWER_FLAGS"));
  for (std::string &Word : Ambient)
    Word = StringRef(Word).ltrim('-').str();
  if (Error Failure = parseOptions(Ambient, Front::Plugin, Sink))
    return createStringError("PTXLOWER_FLAGS: " + toString(std::move(Failure)));
  Words All(Given);
  if (Whose == Front::Nvcc) {
    Words First = splitAsShell(environment("NVCC_PREPEND_FLAGS"));
    All.insert(All.begin(), First.begin(), First.end());
    append_range(All, splitAsShell(environment("NVCC_APPEND_FLAGS")));
  }
  if (Error Failure = parseOptions(All, Whose, Sink))
    return Failure;
  Expected<Settings> Read = Sink.finish(Find);
  if (Read)
    Read->Given = Given;
  return Read;
}

} // namespace ptxlower
