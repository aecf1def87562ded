//===- Reader.cpp - What each option does ---------------------------------===//

#include "Options/Reader.h"
#include "Basic/Warnings.h"
#include "Options/Lists.h"
#include "Options/Table.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;

namespace ptxlower {

static Error readNumber(const opt::Arg &Option, unsigned &Into) {
  if (to_integer(Option.getValue(), Into, 10))
    return Error::success();
  const opt::Arg &Written = Option.getAlias() ? *Option.getAlias() : Option;
  return createStringError("'" + Written.getSpelling().rtrim('=') +
                           "' takes a number, not '" + Option.getValue() + "'");
}

Error Reader::readFiles(StringRef List) {
  if (constexpr unsigned MaxDepth = 16; FileDepth == MaxDepth)
    return createStringError("options file '" + List + "' includes itself");
  for (const std::string &Path : splitPaths(List)) {
    BumpPtrAllocator Storage;
    SmallVector<const char *> Read;
    if (Error Failure =
            cl::ExpansionContext(Storage, cl::TokenizeGNUCommandLine)
                .readConfigFile(Path, Read))
      return Failure;
    append_range(S.FromFiles, Read);
    ++FileDepth;
    Error Failure =
        parseOptions(Words(Read.begin(), Read.end()), Front::Nvcc, *this);
    --FileDepth;
    if (Failure)
      return Failure;
  }
  return Error::success();
}

Error Reader::setLanguage(StringRef Name) {
  bool IsHosts = Name == "c" || Name == "c++";
  if (IsHosts && !isNvcc())
    return createStringError("'-x " + Name +
                             "' has no device code; ptxlower-nvcc compiles it");
  if (Name == "ir" && isNvcc())
    return createStringError("'-x' takes 'c', 'c++' or 'cu', not 'ir'");
  S.Language = Name == "c"    ? InputKind::C
               : IsHosts      ? InputKind::CXX
               : Name == "ir" ? InputKind::IR
                              : InputKind::CUDA;
  return Error::success();
}

Error Reader::setStandard(StringRef Name) {
  if (S.Whose == Front::NVRTC &&
      !is_contained({"c++03", "c++11", "c++14", "c++17", "c++20", "c++23"},
                    Name))
    return createStringError("invalid value for --std (-std): " + Name);
  S.Source.Standard = Name;
  return Error::success();
}

Error Reader::disablePasses(StringRef Names) {
  static constexpr StringRef Optional[] = {
#define LOWERING(...)
#define TUNING(NAME, ...) "ptxlower-" NAME,
#include "Basic/PassRegistry.def"
  };
  for (StringRef Name : split(Names, ',')) {
    Name.consume_front("ptxlower-");
    StringRef Closest = nearest("ptxlower-" + Name.str(), Optional);
    if (Name == "all")
      append_range(S.Frontend.Passes.Disabled, Optional);
    else if (Closest == "ptxlower-" + Name.str())
      S.Frontend.Passes.Disabled.push_back(Closest);
    else
      return createStringError("no tuning pass is named '" + Name +
                               "'; the nearest is '" + Closest + "'");
  }
  return Error::success();
}

Error Reader::refuse(const Twine &Reason) {
  if (!isNvcc())
    return make_error<RefusedOption>(Reason);
  if (S.NeedsNvcc.empty())
    S.NeedsNvcc = Reason.str();
  return Error::success();
}

void Reader::note(const opt::Arg &Option, ArrayRef<const char *> Spelling) {
  using namespace options;
  if (Option.getOption().hasVisibilityFlag(Nvcc | StandIn) &&
      !is_contained<unsigned>({OPT_INPUT, OPT_output, OPT_output_folder,
                               OPT_options_file, OPT_device_link, OPT_lib,
                               OPT_link, OPT_run},
                              Option.getOption().getID()))
    append_range(S.ForOneInput, Spelling);
}

/// NVRTC goes on without \p Feature where NVIDIA's library is not installed.
Error Reader::lack(StringRef Feature, StringRef Flag) {
  if (isNvcc())
    return refuse(Flag.rtrim('=') + " is not supported: ptxlower has no " +
                  Feature);
  S.Lacks = Feature;
  return Error::success();
}

/// Of the phases that nvcc is given, the earliest counts.
void Reader::stopAfter(Phase Named) {
  if (!isNvcc() && Named == Phase::Compile) {
    WantsObject = true;
    return;
  }
  S.Last = isNvcc() ? std::min(S.Last, Named) : Named;
  NamesOutputKind = true;
}

void Reader::addMacros(StringRef Flag, StringRef List) {
  for (const std::string &Macro : S.Whose == Front::NVRTC
                                      ? Words{List.str()}
                                      : splitMacros(List, isNvcc()))
    S.Source.Macros.push_back(Flag.str() + Macro);
}

void Reader::addPaths(Words &To, StringRef List, StringRef Flag) {
  for (const std::string &Path :
       S.Whose == Front::NVRTC ? Words{List.str()} : splitPaths(List))
    To.push_back(Flag.str() + Path);
}

void Reader::addWarnings(StringRef Messages, ArrayRef<StringRef> Prefixes) {
  for (const std::string &Message : splitFlags(Messages))
    for (StringRef Group : warningGroups(Message))
      for (StringRef Prefix : Prefixes)
        S.Source.Warnings.push_back((Prefix + Group).str());
}

/// Of several limits, the widest counts.
Error Reader::addThreads(const opt::Arg &Option) {
  unsigned Limit = 0;
  if (Error Failure = readNumber(Option, Limit))
    return Failure;
  S.Threads =
      Limit && S.Threads != 0 ? std::max(Limit, S.Threads.value_or(1)) : 0;
  return Error::success();
}

/// To clang, each -MT adds a target.
void Reader::addRuleTarget(StringRef Name) {
  std::string &Target = S.Rule.Target;
  Target = (isNvcc() || Target.empty() ? "" : Target + " ") + Name.str();
}

Error Reader::take(const opt::Arg &Option) {
  using namespace options;
  using Headers = RuleSettings::Headers;
  const opt::Option &Kind = Option.getOption();
  StringRef Value = Option.getNumValues() ? Option.getValue() : "";
  std::string Spelled = (Kind.getPrefixedName() + Value).str();
  if (Kind.hasVisibilityFlag(Plugin))
    S.Frontend.Spelled.push_back(Spelled.substr(2));
  bool IsTrue = Value == "true";
  Dialect &Language = S.Frontend.Language;
  PassOptions &Passes = S.Frontend.Passes;
  auto AddFlags = [&](Words &To) { append_range(To, splitFlags(Value)); };
  auto Define = [&](StringRef Macro) { addMacros("-D", Macro); };
  // clang-format off
  switch (Kind.getID()) {
  case OPT_INPUT:             S.Inputs.push_back(Value.str()); break;
  case OPT_options_file:      return readFiles(Value);
  case OPT_output:            S.Output = Value; break;
  case OPT_output_folder:     S.OutputFolder = Value; break;
  case OPT_language:          return setLanguage(Value);
  case OPT_threads:
  case OPT_split_compile:
  case OPT_split_extended:    return addThreads(Option);
  case OPT_jobserver:         S.AsksJobserver = true; break;
  case OPT_cuda_path:         S.CudaPath = Value; break;
  case OPT_nvrtc_options:     S.Whose = Front::NVRTC; [[fallthrough]];
  case OPT_rtc:               Language.Of = Dialect::NVRTC; break;
  case OPT_gcc_version:       std::ignore = Language.GCC.tryParse(Value); break;
  case OPT_stated_target:     Passes.ForcedTarget = Target::parse(Value.split(':').first, Value.split(':').second); break;
  case OPT_nvcc_checks:       to_integer(Value.split(':').first, Language.Warns); to_integer(Value.split(':').second, Language.Refuses); break;
  case OPT_nvcc_dialect:      Language.Of = Dialect::Nvcc; Language.RelaxesConstexpr = Value == "relaxed"; break;

  case OPT_dependencies:      stopAfter(Phase::Dependencies); [[fallthrough]];
  case OPT_also_dependencies: S.Rule.Lists = Headers::All; break;
  case OPT_user_dependencies: stopAfter(Phase::Dependencies); [[fallthrough]];
  case OPT_also_user_dependencies: S.Rule.Lists = std::max(S.Rule.Lists, Headers::User); break;
  case OPT_dependency_file:   S.Rule.File = Value; break;
  case OPT_dependency_target: addRuleTarget(Value); break;
  case OPT_phony_targets:     S.Rule.AddsPhonyTargets = true; break;
  case OPT_preprocess:        stopAfter(Phase::Preprocess); break;
  case OPT_syntax_only:       if (!isNvcc()) stopAfter(Phase::Syntax); break;
  case OPT_emit:              stopAfter(Value == "ptx" ? Phase::PTX : Value == "llvm" ? Phase::LLVM : Phase::Cubin); break;
  case OPT_ptx:               stopAfter(Phase::PTX); break;
  case OPT_cubin:             stopAfter(Phase::Cubin); break;
  case OPT_fatbin:            stopAfter(Phase::FatBinary); break;
  case OPT_device_c:
  case OPT_device_w:          S.Device.Relocatable = Kind.matches(OPT_device_c); [[fallthrough]];
  case OPT_compile:           stopAfter(Phase::Compile); break;
  case OPT_device_link:       S.LinksDeviceCodeOnly = true; stopAfter(Phase::DeviceLink); break;
  case OPT_lib:               stopAfter(Phase::Archive); break;
  case OPT_run:               stopAfter(Phase::Run); break;
  case OPT_link:              stopAfter(Phase::Link); break;
  case OPT_run_args:          AddFlags(S.Host.RunArguments); break;
  case OPT_clean:             S.Cleans = true; break;
  case OPT_keep:              KeepsFiles = true; break;
  case OPT_keep_folder:       KeptFolder = Value; break;
  case OPT_verbose:           S.Verbose = true; break;
  case OPT_dry_run:           S.IsDryRun = true; break;

  case OPT_offload_arch:
  case OPT_arch:              Architectures.push_back(Value.trim('"').str()); break;
  case OPT_gpu_code:          Codes.push_back(Value.str()); break;
  case OPT_gencode:           Gencodes.push_back(Value.str()); break;
  case OPT_family:            S.Frontend.IsFamily = true; break;
  case OPT_mattr:             S.Source.Clang.push_back("--cuda-feature=" + Value.str()); break;

  case OPT_std:               return setStandard(Value);
  case OPT_define:            Define(Value); break;
  case OPT_undefine:          addMacros("-U", Value); break;
  case OPT_include_path:      addPaths(S.Source.Folders, Value); break;
  case OPT_system_include:    addPaths(S.Source.SystemFolders, Value); break;
  case OPT_pre_include:       addPaths(S.Source.ForcedIncludes, Value); break;
  case OPT_no_source_include: Language.SearchesBesideSource = false; break;
  case OPT_extended_lambda:   Define("__CUDACC_EXTENDED_LAMBDA__"); break;
  case OPT_relaxed_constexpr: Define("__CUDACC_RELAXED_CONSTEXPR__"); Language.RelaxesConstexpr = isNvcc(); break;
  case OPT_default_stream:    addMacros(Value == "per-thread" ? "-D" : "-U", "CUDA_API_PER_THREAD_DEFAULT_STREAM"); break;
  case OPT_default_device:    Language.DefaultsToDevice = true; break;
  case OPT_move_forward:      Define("__PTXLOWER_MOVE_FORWARD=" + Value.str()); break;
  case OPT_initializer_list:  Define("__PTXLOWER_INITIALIZER_LIST=" + Value.str()); break;
  case OPT_int128:            Define("__CUDACC_RTC_INT128__"); break;
  case OPT_minimal:           Define("__PTXLOWER_MINIMAL"); break;
  case OPT_no_warnings:       S.Source.HidesWarnings = true; break;
  case OPT_default_stream_warning: Language.Warns |= Dialect::DefaultStreamLaunch; break;
  case OPT_launch_bounds_warning:  Language.Warns |= Dialect::MissingLaunchBounds; break;
  case OPT_this_warning:      Language.Warns |= Dialect::CapturedThis; break;
  case OPT_diag_suppress:     addWarnings(Value, {"-Wno-"}); break;
  case OPT_diag_warn:         addWarnings(Value, {"-W", "-Wno-error="}); break;
  case OPT_diag_error:        addWarnings(Value, {"-Werror="}); break;
  case OPT_werror:            AddFlags(S.Source.FatalWarnings); break;

  case OPT_fast_math:         Passes.Math.FastFunctions = true; break;
  case OPT_ftz:               Passes.Math.FlushDenormals = IsTrue; break;
  case OPT_prec_div:          PreciseDivision = IsTrue; break;
  case OPT_prec_sqrt:         PreciseSquareRoot = IsTrue; break;
  case OPT_fmad:              Passes.Math.FuseMultiplyAdd = IsTrue; break;
  case OPT_max_registers:     return readNumber(Option, Passes.MaxRegisters);
  case OPT_restrict:          Passes.RestrictsKernels = true; break;
  case OPT_fast_compile:      FastCompile = Value; break;
  case OPT_rdc:               S.Device.Relocatable = IsTrue; break;
  case OPT_extensible:        Define("__CUDACC_EWP__"); (isNvcc() ? S.Device.Relocatable : S.Device.Extensible) = true; break;
  case OPT_whole_program:     Passes.IsWholeProgram = true; break;
  case OPT_keep_functions:    KeepsFunctions = true; break;
  case OPT_debug:             Debugs = true; break;
  case OPT_dopt:              OptimizesAnyway = true; break;
  case OPT_line_info:         HasLineInfo = true; break;
  case OPT_float128:          return lack("__float128", Kind.getPrefixedName());
  case OPT_stack_protector:   return IsTrue ? lack("stack canaries", Kind.getPrefixedName()) : Error::success();
  case OPT_time:              S.TimesFile = Value; break;
  case OPT_time_trace:        S.TraceFile = Value; break;
  case OPT_time_granularity:  return readNumber(Option, S.TraceGranularity);
  case OPT_unscoped:          Passes.UnscopedIsSystem = Value == "system"; break;
  case OPT_nvcc_names:        Passes.CallsNvccNames = true; break;
  case OPT_static_stubs:      StaticStubs = IsTrue; break;
  case OPT_hidden_entities:   Passes.HidesDeviceEntities = IsTrue; break;
  case OPT_kernel_remarks:    Passes.ExplainsKernels = true; break;
  case OPT_keep_ir:           Passes.KeepIR = true; break;
  case OPT_disable_pass:      return disablePasses(Value);

  case OPT_ptxas_options:     AddFlags(S.Device.Ptxas); break;
  case OPT_entries:           append_values(S.Device.Ptxas, "-e", Value.str()); break;
  case OPT_resource_usage:    S.Device.Ptxas.emplace_back("-v"); S.Device.Nvlink.emplace_back("-v"); break;
  case OPT_nvlink_options:    AddFlags(S.Device.Nvlink); break;
  case OPT_fatbin_options:    AddFlags(S.Device.Fatbinary); break;
  case OPT_compress_mode:     S.Device.Fatbinary.push_back(Spelled); break;
  case OPT_no_compress:       S.Device.Fatbinary.emplace_back("-compress=false"); break;

  case OPT_ccbin:             S.Host.Compiler = Value; break;
  case OPT_host_options:      AddFlags(S.Host.Flags); break;
  case OPT_forward_unknown:   ForwardsToCompiler = true; break;
  case OPT_forward_to_linker: ForwardsToLinker = true; break;
  case OPT_optimize:          HostLevel = Value; break;
  case OPT_host_debug:        OwnHostFlags.emplace_back("-g"); break;
  case OPT_profile:           OwnHostFlags.emplace_back("-pg"); break;
  case OPT_no_exceptions:     OwnHostFlags.emplace_back("-fno-exceptions"); break;
  case OPT_reorder:           OwnHostFlags.emplace_back("-Wreorder"); break;
  case OPT_allow_deprecated:  OwnHostFlags.emplace_back("-Wno-deprecated-declarations"); break;
  case OPT_conversions:       OwnHostFlags.emplace_back("-Wconversion"); break;
  case OPT_max_errors:
  case OPT_stdlib:
  case OPT_random_seed:
  case OPT_template_depth:
  case OPT_backtrace_limit:   OwnHostFlags.push_back(Spelled.substr(1)); break;
  case OPT_shared:            S.Host.Shared = true; break;
  case OPT_no_device_link:    S.Host.LinksDeviceCode = false; break;
  case OPT_cudart:            S.Host.Runtime = Value; break;
  case OPT_cudadevrt:         S.Host.LinksDeviceRuntime = Value != "none"; break;
  case OPT_library:           addPaths(S.Host.Libraries, Value, "-l"); break;
  case OPT_library_path:      addPaths(S.Host.Libraries, Value, "-L"); break;
  case OPT_linker_options:    AddFlags(S.Host.Linker); break;
  case OPT_archiver:          S.Host.Archiver = Value; break;
  case OPT_archive_options:   AddFlags(S.Host.ArchiverFlags); break;

  case OPT_no_cache:          (S.Whose == Front::NVRTC ? S.Frontend.ReusesResults : S.Frontend.UseCache) = false; break;
  case OPT_no_result_cache:   S.Frontend.ReusesResults = false; break;
  case OPT_cache_remarks:     S.Frontend.CacheRemarks = true; break;
  case OPT_cache_stats:       S.Asks = Query::CacheStatistics; break;
  case OPT_cache_clear:       S.Asks = Query::CacheClear; break;

  case OPT_help:              S.Asks = Query::Help; break;
  case OPT_version:           S.Asks = Query::Version; break;
  case OPT_list_real:         S.Asks = Query::Targets; S.ListsReal = true; break;
  case OPT_list_virtual:      S.Asks = Query::Targets; S.ListsVirtual = true; break;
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

Error Reader::takeClangs(const opt::Arg &Option,
                         ArrayRef<const char *> Spelling) {
  using namespace clang::options;
  using Headers = RuleSettings::Headers;
  // clang-format off
  switch (Option.getOption().getID()) {
  case OPT_emit_llvm:         stopAfter(Phase::LLVM); break;
  case OPT_E:                 stopAfter(Phase::Preprocess); break;
  case OPT_fsyntax_only:      stopAfter(Phase::Syntax); break;
  case OPT_o:                 S.Output = Option.getValue(); break;
  case OPT_fgpu_rdc:          S.Device.Relocatable = true; break;
  case OPT_fno_gpu_rdc:       S.Device.Relocatable = false; break;
  case OPT_MD:                S.Rule.Lists = Headers::All; break;
  case OPT_MMD:               S.Rule.Lists = Headers::User; break;
  case OPT_MF:                S.Rule.File = Option.getValue(); break;
  case OPT_MT:                addRuleTarget(Option.getValue()); break;
  case OPT_MQ:                addRuleTarget(escapeForMake(Option.getValue())); break;
  case OPT_MP:                S.Rule.AddsPhonyTargets = true; break;
  case OPT_fplugin_EQ:
  case OPT_fpass_plugin_EQ:
  case OPT_ftime_report:
  case OPT_ftime_report_EQ:
  case OPT_ftime_report_json:
  case OPT_save_temps_EQ:
  case OPT_M:
  case OPT_MM:
    return createStringError(Twine("'") + Spelling.front() + "' needs clang itself; use it with the plugin");
  case OPT_no_offload_inc:    S.Source.NeedsToolkitHeaders = false; [[fallthrough]];
  default:                    append_range(S.Source.Clang, Spelling);
  }
  // clang-format on
  return Error::success();
}

/// The flag that allows this may still come.
Error Reader::takeUnknown(StringRef Word, Error Complaint) {
  std::string Text = toString(std::move(Complaint));
  if (Unknown.empty())
    FirstComplaint = Text;
  Unknown.push_back(Word.str());
  S.ForOneInput.push_back(Word.str());
  return Error::success();
}

} // namespace ptxlower
