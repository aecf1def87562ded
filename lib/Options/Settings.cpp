//===- Settings.cpp - What each option does -------------------------------===//

#include "Options/Parser.h"
#include "Options/Table.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace ptxlower {
namespace {

class Builder final : public OptionSink {
public:
  Error take(const opt::Arg &Option) override;
  Error takeClangs(const opt::Arg &Option,
                   ArrayRef<const char *> Words) override;
  Expected<Settings> finish();

private:
  void useRuntimeDialect();
  void useNVRTCDefaults();
  Error addTarget(Expected<Architecture> New);
  Error addTargets(StringRef Names);
  Error setStandard(StringRef Name);
  Error disablePasses(StringRef Names);
  void addMacros(StringRef List);
  void addPaths(StringRef Flag, StringRef List);
  void addHostFlags(StringRef List);
  void settleDebugging();
  void settleMath();
  void toClang(std::initializer_list<Twine> Words) {
    for (const Twine &Word : Words)
      S.Clang.push_back(Word.str());
  }

  Settings S;
  // These are settled at the end, so that their order does not matter.
  bool WantsObject = false;
  bool Debugs = false;
  bool OptimizesAnyway = false;
  bool HasLineInfo = false;
  bool NamesOutputKind = false;
  std::optional<bool> PreciseDivision;
  std::optional<bool> PreciseSquareRoot;
  std::string Code;
  /// The last flag of the host's is still to get its value.
  bool HostFlagIsOpen = false;
};

} // namespace

static Error readNumber(const opt::Arg &Option, unsigned &Into) {
  if (to_integer(Option.getValue(), Into, 10))
    return Error::success();
  const opt::Arg &Written = Option.getAlias() ? *Option.getAlias() : Option;
  return createStringError("'" + Written.getSpelling().rtrim('=') +
                           "' takes a number, not '" + Option.getValue() + "'");
}

Error Builder::addTarget(Expected<Architecture> New) {
  if (!New)
    return New.takeError();
  if (S.IsNVRTC)
    S.Targets.clear();
  S.Targets.push_back(std::move(*New));
  return Error::success();
}

Error Builder::addTargets(StringRef Names) {
  for (StringRef Name : split(Names, ','))
    if (Error Failure = addTarget(Architecture::parse(Name)))
      return Failure;
  return Error::success();
}

Error Builder::setStandard(StringRef Name) {
  if (S.IsNVRTC &&
      !is_contained({"c++03", "c++11", "c++14", "c++17", "c++20"}, Name))
    return createStringError("invalid value for --std (-std): " + Name);
  // The prelude needs C++11, which takes nearly all of C++03.
  toClang({"-std=" + (Name == "c++03" ? "c++11" : Name)});
  return Error::success();
}

Error Builder::disablePasses(StringRef Names) {
  static constexpr StringRef Optional[] = {
#define LOWERING(...)
#define TUNING(NAME, ...) "ptxlower-" NAME,
#include "Basic/PassRegistry.def"
  };
  for (StringRef Name : split(Names, ',')) {
    Name.consume_front("ptxlower-");
    StringRef Closest = nearest("ptxlower-" + Name.str(), Optional);
    if (Name == "all")
      append_range(S.Passes.Disabled, Optional);
    else if (Closest == "ptxlower-" + Name.str())
      S.Passes.Disabled.push_back(Closest);
    else
      return createStringError("no tuning pass is named '" + Name +
                               "'; the nearest is '" + Closest + "'");
  }
  return Error::success();
}

/// nvcc splits at each comma. Where a piece would then be no macro, as in
/// -DPAIR=pair<int,int>, the value is meant as clang reads it.
void Builder::addMacros(StringRef List) {
  std::vector<std::string> Pieces(1);
  for (StringRef Rest = List; !Rest.empty();)
    if (Rest.consume_front("\\,"))
      Pieces.back() += ',';
    else if (Rest.consume_front(","))
      Pieces.emplace_back();
    else
      Pieces.back() += Rest.front(), Rest = Rest.drop_front();
  auto IsMacro = [](StringRef Piece) {
    StringRef Name = Piece.split('=').first;
    return !Name.empty() && !isDigit(Name.front()) &&
           all_of(Name, [](char C) { return isAlnum(C) || C == '_'; });
  };
  if (S.IsNVRTC || !all_of(drop_begin(Pieces), IsMacro) ||
      List.find_first_of("(<{\"'") < List.rfind(',') + 1)
    Pieces = {S.IsNVRTC ? List.str() : join(Pieces, ",")};
  for (const std::string &Piece : Pieces)
    toClang({"-D", Piece});
}

/// A comma separates paths, unless the whole is one.
void Builder::addPaths(StringRef Flag, StringRef List) {
  bool IsOne = S.IsNVRTC || !List.contains(',') || sys::fs::exists(List);
  for (StringRef Path : split(List, IsOne ? '\0' : ','))
    toClang({Flag, Path});
}

/// nvcc preprocesses device code with the host's compiler, and these flags.
void Builder::addHostFlags(StringRef List) {
  static constexpr StringRef Shared[] = {"-D", "-U", "-I", "-isystem",
                                         "-include"};
  SmallVector<StringRef> Flags;
  SplitString(List, Flags, ", ");
  for (StringRef Flag : Flags) {
    Flag = Flag.starts_with("\"") ? Flag.trim('"') : Flag;
    if (HostFlagIsOpen || Flag == "-funsigned-char" ||
        Flag == "-fsigned-char" ||
        any_of(Shared, [&](StringRef Name) { return Flag.starts_with(Name); }))
      toClang({Flag});
    HostFlagIsOpen = is_contained(Shared, Flag);
  }
}

void Builder::useRuntimeDialect() {
  S.RuntimeDialect = true;
  // Programs for NVRTC narrow in braces, and use `register`.
  toClang(
      {"-nostdlibinc", "-nostdinc++", "-Wno-c++11-narrowing", "-Wno-register"});
  // They name the libraries' folders with -I, and want no warnings from them.
  for (StringRef Prefix : {"cooperative_groups", "cub/", "cuda/", "cuda_",
                           "cupy/", "nv/", "thrust/"})
    toClang({"--system-header-prefix=" + Prefix});
}

void Builder::useNVRTCDefaults() {
  S.IsNVRTC = true;
  useRuntimeDialect();
  toClang({"-std=c++17"});
  S.Targets = {cantFail(Architecture::parse("compute_75"))};
}

Error Builder::take(const opt::Arg &Option) {
  using namespace options;
  StringRef Value = Option.getNumValues() ? Option.getValue() : "";
  bool IsTrue = Value == "true";
  MathOptions &Math = S.Passes.Math;
  auto Write = [&](OutputKind Kind) {
    S.Emit = Kind;
    NamesOutputKind = true;
  };
  // clang-format off
  switch (Option.getOption().getID()) {
  case OPT_INPUT:             S.Inputs.push_back(Value.str()); break;
  case OPT_output:            S.Output = Value; break;
  case OPT_language:
    if (Value == "c" || Value == "c++")
      return createStringError("'-x " + Value + "' has no device code; ptxlower-nvcc compiles it");
    S.IsIR = Value == "ir";
    break;
  case OPT_emit:              Write(Value == "ptx"    ? OutputKind::PTX
                                    : Value == "llvm" ? OutputKind::LLVM : OutputKind::Cubin); break;
  case OPT_ptx:               Write(OutputKind::PTX); break;
  case OPT_cubin:             Write(OutputKind::Cubin); break;
  case OPT_syntax_only:       Write(OutputKind::Nothing); break;
  case OPT_compile:           WantsObject = true; break;
  case OPT_threads:           return readNumber(Option, S.Threads);
  case OPT_cuda_path:         S.CudaPath = Value; break;
  case OPT_rtc:               useRuntimeDialect(); break;
  case OPT_nvrtc_options:     useNVRTCDefaults(); break;

  case OPT_offload_arch:
  case OPT_arch:              return addTargets(Value);
  case OPT_gpu_code:          Code += (Code.empty() ? "" : ",") + Value.str(); break;
  case OPT_gencode:           return addTarget(Architecture::parseGencode(Value));
  case OPT_family:            S.IsFamily = true; break;
  case OPT_mattr:             toClang({"--cuda-feature=" + Value}); break;

  case OPT_std:               return setStandard(Value);
  case OPT_define:            addMacros(Value); break;
  case OPT_undefine:          addPaths("-U", Value); break;
  case OPT_include_path:      addPaths("-I", Value); break;
  case OPT_system_include:    addPaths("-isystem", Value); break;
  case OPT_pre_include:       addPaths("-include", Value); break;
  case OPT_host_options:      addHostFlags(Value); break;
  case OPT_extended_lambda:   toClang({"-D__CUDACC_EXTENDED_LAMBDA__"}); break;
  case OPT_relaxed_constexpr: toClang({"-D__CUDACC_RELAXED_CONSTEXPR__"}); break;
  case OPT_default_stream:    toClang({Twine(Value == "per-thread" ? "-D" : "-U") +
                                       "CUDA_API_PER_THREAD_DEFAULT_STREAM"}); break;
  case OPT_default_device:    toClang({"-D__PTXLOWER_DEFAULT_DEVICE"}); break;
  case OPT_move_forward:      toClang({"-D__PTXLOWER_MOVE_FORWARD=" + Value}); break;
  case OPT_initializer_list:  toClang({"-D__PTXLOWER_INITIALIZER_LIST=" + Value}); break;
  case OPT_no_warnings:       toClang({"-w"}); break;
  case OPT_werror:
    for (StringRef Kind : split(Value, ','))
      if (Kind == "all-warnings")
        toClang({"-Werror"});
      else if (Kind == "reorder" || Kind == "deprecated-declarations")
        toClang({"-Werror=" + Kind});
    break;

  case OPT_fast_math:         Math.FastFunctions = true; break;
  case OPT_ftz:               Math.FlushDenormals = IsTrue; break;
  case OPT_prec_div:          PreciseDivision = IsTrue; break;
  case OPT_prec_sqrt:         PreciseSquareRoot = IsTrue; break;
  case OPT_fmad:              Math.FuseMultiplyAdd = IsTrue; break;
  case OPT_max_registers:     return readNumber(Option, S.Passes.MaxRegisters);
  case OPT_rdc:               S.Relocatable = IsTrue; break;
  case OPT_whole_program:     S.Passes.IsWholeProgram = true; break;
  case OPT_device_c:          S.Relocatable = true; WantsObject = true; break;
  case OPT_device_w:          S.Relocatable = false; WantsObject = true; break;
  case OPT_extensible:        toClang({"-D__CUDACC_EWP__"}); S.Ptxas.emplace_back("-ewp"); break;
  case OPT_debug:             Debugs = true; break;
  case OPT_dopt:              OptimizesAnyway = true; break;
  case OPT_line_info:         HasLineInfo = true; break;
  case OPT_time:              S.TimesFile = Value; break;
  case OPT_float128:          S.Lacks = "__float128"; break;
  case OPT_stack_protector:   S.Lacks = IsTrue ? "stack canaries" : S.Lacks; break;
  case OPT_ptxas_options:
    for (StringRef Flag : split(Value, ','))
      S.Ptxas.emplace_back(Flag);
    break;
  case OPT_unscoped:          S.Passes.UnscopedIsSystem = Value == "system"; break;
  case OPT_nvcc_names:        S.Passes.CallsNvccNames = true; break;
  case OPT_static_stubs:      S.Passes.HasStaticTemplateStubs = IsTrue; break;
  case OPT_hidden_entities:   S.Passes.HidesDeviceEntities = IsTrue; break;
  case OPT_keep_ir:           S.Passes.KeepIR = true; break;
  case OPT_disable_pass:      return disablePasses(Value);

  case OPT_no_cache:          S.UseCache &= S.IsNVRTC; break;
  case OPT_cache_remarks:     S.CacheRemarks = true; break;
  case OPT_cache_stats:       S.Asks = Query::CacheStatistics; break;
  case OPT_cache_clear:       S.Asks = Query::CacheClear; break;

  case OPT_help:              S.Asks = Query::Help; break;
  case OPT_version:           S.Asks = Query::Version; break;
  case OPT_list_builtins:     S.Asks = Query::Builtins; break;
  case OPT_explain:           S.Asks = Query::Explanation; S.Subject = Value; break;
  case OPT_print_reference:   S.Asks = Query::Reference; break;
  case OPT_write_reference:   S.Asks = Query::ReferencePages; S.Subject = Value; break;
  case OPT_print_declarations: S.Asks = Query::Declarations; break;
  case OPT_print_options:     S.Asks = Query::Options; break;
  case OPT_print_plugin_path: S.Asks = Query::PluginPath; break;
  default:                    reportFatalInternalError("an option of Options.td has no case");
  }
  // clang-format on
  return Error::success();
}

Error Builder::takeClangs(const opt::Arg &Option,
                          ArrayRef<const char *> Words) {
  using namespace clang::options;
  switch (Option.getOption().getID()) {
  case OPT_emit_llvm:
    S.Emit = OutputKind::LLVM;
    return Error::success();
  case OPT_E:
    S.Emit = OutputKind::Preprocessed;
    return Error::success();
  case OPT_fsyntax_only:
    S.Emit = OutputKind::Nothing;
    return Error::success();
  case OPT_o:
    S.Output = Option.getValue();
    return Error::success();
  case OPT_fgpu_rdc:
  case OPT_fno_gpu_rdc:
    S.Relocatable = Option.getOption().matches(OPT_fgpu_rdc);
    return Error::success();
  case OPT_fplugin_EQ:
  case OPT_fpass_plugin_EQ:
  case OPT_ftime_report:
  case OPT_ftime_report_EQ:
  case OPT_ftime_report_json:
  case OPT_save_temps_EQ:
  case OPT_M:
  case OPT_MM:
    return createStringError(Twine("'") + Words.front() +
                             "' needs clang itself; use it with the plugin");
  case OPT_MD:
  case OPT_MMD:
    S.WritesDependencies = true;
    break;
  case OPT_MF:
    S.HasDependencyFile = true;
    break;
  case OPT_MT:
  case OPT_MQ:
    S.HasDependencyTarget = true;
    break;
  case OPT_no_offload_inc:
    S.NeedsToolkitHeaders = false;
    break;
  default:
    break;
  }
  append_range(S.Clang, Words);
  return Error::success();
}

void Builder::settleDebugging() {
  if (Debugs)
    toClang({"-D__CUDACC_DEBUG__"});
  if (Debugs && !OptimizesAnyway) {
    toClang({"-O0", "-g"});
    S.Ptxas.emplace_back("-g");
  } else if (Debugs || HasLineInfo) {
    toClang({"-gline-directives-only"});
    S.Ptxas.emplace_back("-lineinfo");
  }
}

void Builder::settleMath() {
  MathOptions &Math = S.Passes.Math;
  bool IsFast = Math.FastFunctions;
  if (IsFast && !Math.FlushDenormals)
    Math.FlushDenormals = true;
  Math.ApproximateSquareRoot = !PreciseSquareRoot.value_or(!IsFast);
  if (!PreciseDivision.value_or(!IsFast))
    Math.Divide = IsFast ? Division::Approximate : Division::FullRange;
}

Expected<Settings> Builder::finish() {
  settleDebugging();
  settleMath();
  if (S.Relocatable)
    toClang({"-fgpu-rdc", "-D__CUDACC_RDC__"});
  if (!Code.empty()) {
    if (S.Targets.size() != 1)
      return createStringError("'-code' needs one '-arch=compute_NN'");
    if (Error Failure = S.Targets.front().setCode(Code))
      return Failure;
  }
  if (WantsObject && !NamesOutputKind && S.Emit == OutputKind::PTX &&
      is_contained({".o", ".obj"}, sys::path::extension(S.Output)))
    return createStringError(
        "'" + S.Output +
        "' would hold PTX, since this command compiles device code only; make "
        "an object file with clang and the plugin, or give -ptx or -cubin");
  return std::move(S);
}

Expected<Settings> Settings::parse(ArrayRef<std::string> Words, Front Whose) {
  Builder B;
  std::string Ambient = sys::Process::GetEnv("PTXLOWER_FLAGS").value_or("");
  SmallVector<StringRef> Pieces;
  SplitString(Ambient, Pieces);
  std::vector<std::string> Arguments;
  for (StringRef Piece : Pieces)
    Arguments.push_back(Piece.ltrim('-').str());
  if (Error Failure = parseOptions(Arguments, Front::Plugin, B))
    return createStringError("PTXLOWER_FLAGS: " + toString(std::move(Failure)));
  if (Error Failure = parseOptions(Words, Whose, B))
    return Failure;
  return B.finish();
}

} // namespace ptxlower
