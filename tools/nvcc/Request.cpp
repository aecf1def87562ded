//===- Request.cpp - What a command line for nvcc asks for ----------------===//

#include "Request.h"
#include "Options/Parser.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace ptxlower::nvcc {

using namespace options;

namespace {

class Reader final : public OptionSink {
public:
  Error take(const opt::Arg &Option) override;
  Error takeUnknown(StringRef Word, Error Complaint) override;
  Expected<Request> finish();

private:
  Error readFiles(StringRef List);
  void stopAfter(Phase Named) { R.Last = std::min(R.Last, Named); }

  Request R;
  /// The options that mean the same to the ptxlower command.
  Words Shared;
  Words Unknown;
  std::string FirstComplaint;
  unsigned FileDepth = 0;
};

} // namespace

static Words splitAsShell(StringRef Text) {
  BumpPtrAllocator Storage;
  StringSaver Saver(Storage);
  SmallVector<const char *> Pieces;
  cl::TokenizeGNUCommandLine(Text, Saver, Pieces);
  return {Pieces.begin(), Pieces.end()};
}

/// nvcc splits a list at each comma that is not quoted or escaped, and a shell
/// then reads the pieces.
static void appendList(Words &To, StringRef List) {
  std::string Text = List.str();
  bool IsQuoted = false;
  for (size_t I = 0; I < Text.size(); ++I)
    if (Text[I] == '\\')
      ++I;
    else if (Text[I] == '"')
      IsQuoted = !IsQuoted;
    else if (Text[I] == ',' && !IsQuoted)
      Text[I] = ' ';
  // nvcc itself takes the quotes off, so they do not hold a space either.
  if (StringRef Inner = Text; Inner.count('"') == 2 &&
                              Inner.consume_front("\"") &&
                              Inner.consume_back("\""))
    Text = Inner.str();
  append_range(To, splitAsShell(Text));
}

Error Reader::readFiles(StringRef List) {
  if (constexpr unsigned MaxDepth = 16; FileDepth == MaxDepth)
    return createStringError("options file '" + List + "' includes itself");
  for (StringRef Path : split(List, ',')) {
    BumpPtrAllocator Storage;
    SmallVector<const char *> Read;
    if (Error Failure =
            cl::ExpansionContext(Storage, cl::TokenizeGNUCommandLine)
                .readConfigFile(Path, Read))
      return Failure;
    append_range(R.FromFiles, Read);
    ++FileDepth;
    Error Failure =
        parseOptions(Words(Read.begin(), Read.end()), Front::Nvcc, *this);
    --FileDepth;
    if (Failure)
      return Failure;
  }
  return Error::success();
}

Error Reader::take(const opt::Arg &Option) {
  StringRef Value = Option.getNumValues() ? Option.getValue() : "";
  const opt::Option &Kind = Option.getOption();
  R.Values[Kind.getID()] = Value;
  std::string Spelled = (Kind.getPrefixedName() + Value).str();
  if (Kind.hasVisibilityFlag(Plugin)) {
    R.PluginArguments.push_back(Spelled.substr(2));
    Shared.push_back(Spelled);
  }
  auto Each = [&](StringRef Prefix, Words &To) {
    for (StringRef Item : split(Value, ','))
      To.push_back((Prefix + Item).str());
  };
  // What has no case here is looked up in Values.
  // clang-format off
  switch (Kind.getID()) {
  case OPT_INPUT:             R.Inputs.push_back(Value.str()); break;
  case OPT_options_file:      return readFiles(Value);

  case OPT_dependencies:
  case OPT_user_dependencies: stopAfter(Phase::Dependencies); break;
  case OPT_preprocess:        stopAfter(Phase::Preprocess); break;
  case OPT_ptx:               stopAfter(Phase::PTX); break;
  case OPT_cubin:             stopAfter(Phase::Cubin); break;
  case OPT_fatbin:            stopAfter(Phase::FatBinary); break;
  case OPT_device_c:
  case OPT_device_w:          R.Relocatable = Kind.matches(OPT_device_c); [[fallthrough]];
  case OPT_compile:           stopAfter(Phase::Compile); break;
  case OPT_device_link:       stopAfter(Phase::DeviceLink); break;
  case OPT_lib:               stopAfter(Phase::Archive); break;
  case OPT_run:               stopAfter(Phase::Run); break;
  case OPT_rdc:               R.Relocatable = Value == "true"; break;
  case OPT_extensible:        R.Relocatable = true; break;
  case OPT_gencode:           R.Gencodes.push_back(Value.str()); break;
  case OPT_gpu_code:          R.Codes += (R.Codes.empty() ? "" : ",") + Value.str(); break;

  case OPT_threads:
  case OPT_define:
  case OPT_undefine:
  case OPT_include_path:
  case OPT_system_include:
  case OPT_pre_include:
  case OPT_extended_lambda:
  case OPT_relaxed_constexpr:
  case OPT_default_stream:    Shared.push_back(Spelled); break;
  case OPT_werror:            Each("", R.FatalWarnings); break;

  case OPT_host_options:      appendList(R.HostFlags, Value); break;
  case OPT_optimize:          R.HostFlags.push_back("-O" + Value.str()); break;
  case OPT_host_debug:        R.HostFlags.emplace_back("-g"); break;
  case OPT_profile:           R.HostFlags.emplace_back("-pg"); break;
  case OPT_no_exceptions:     R.HostFlags.emplace_back("-fno-exceptions"); break;
  case OPT_no_warnings:       R.HostFlags.emplace_back("-w"); break;
  case OPT_reorder:           R.HostFlags.emplace_back("-Wreorder"); break;
  case OPT_allow_deprecated:  R.HostFlags.emplace_back("-Wno-deprecated-declarations"); break;
  case OPT_template_depth:
  case OPT_backtrace_limit:   R.HostFlags.push_back(Spelled.substr(1)); break;

  case OPT_library:           Each("-l", R.Libraries); break;
  case OPT_library_path:      Each("-L", R.Libraries); break;
  case OPT_linker_options:    appendList(R.Linker, Value); break;
  case OPT_archive_options:   appendList(R.Archiver, Value); break;
  case OPT_ptxas_options:     appendList(R.Ptxas, Value); break;
  case OPT_entries:           append_values(R.Ptxas, "-e", Value.str()); break;
  case OPT_resource_usage:    R.Ptxas.emplace_back("-v"); R.Nvlink.emplace_back("-v"); break;
  case OPT_nvlink_options:    appendList(R.Nvlink, Value); break;
  case OPT_fatbin_options:    appendList(R.Fatbinary, Value); break;
  case OPT_compress_mode:     R.Fatbinary.push_back(Spelled); break;
  case OPT_no_compress:       R.Fatbinary.emplace_back("-compress=false"); break;
  case OPT_run_args:          appendList(R.RunArguments, Value); break;
  default:                    break;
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
  if (!R.has(OPT_forward_to_linker) || R.has(OPT_forward_unknown))
    R.HostFlags.push_back(Word.str());
  else
    R.Linker.push_back(Word.str());
  return Error::success();
}

Expected<Request> Reader::finish() {
  if (!Unknown.empty() && !R.has(OPT_forward_unknown) &&
      !R.has(OPT_forward_to_linker))
    return createStringError(FirstComplaint);
  if (R.value(OPT_stack_protector) == "true")
    return createStringError("--device-stack-protector is not supported: the "
                             "backend has no stack canaries");
  if (R.has(OPT_time))
    return createStringError("--time is not supported: it times the phases of "
                             "NVIDIA's compiler; -v shows the commands here");
  if (R.value(OPT_language) == "ir")
    return createStringError("'-x' takes 'c', 'c++' or 'cu', not 'ir'");
  Expected<Settings> Common = Settings::parse(Shared);
  if (!Common)
    return Common.takeError();
  R.Preprocessor = Common->Clang;
  R.Threads = Common->Threads;
  if (std::optional<std::string> Compiler = sys::Process::GetEnv("NVCC_CCBIN");
      !R.has(OPT_ccbin))
    R.Values[OPT_ccbin] = Compiler;
  return std::move(R);
}

Expected<Request> Request::parse(ArrayRef<std::string> Given) {
  auto From = [](StringRef Variable) {
    return splitAsShell(sys::Process::GetEnv(Variable).value_or(""));
  };
  Words All = From("NVCC_PREPEND_FLAGS");
  append_range(All, Given);
  append_range(All, From("NVCC_APPEND_FLAGS"));
  Reader Sink;
  if (Error Failure = parseOptions(All, Front::Nvcc, Sink))
    return Failure;
  return Sink.finish();
}

} // namespace ptxlower::nvcc
