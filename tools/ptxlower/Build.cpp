//===- Build.cpp - Compiles each input for each target --------------------===//

#include "Build.h"
#include "Driver/Arguments.h"
#include "Driver/Input.h"
#include "ptxlower/Compiler.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/ThreadPool.h"

using namespace llvm;

namespace ptxlower {
namespace {

struct Task {
  Request Input;
  std::string Output;
  Result Outcome = {};
};

} // namespace

/// A device or a pipe, which cannot be replaced by renaming.
static bool isStream(StringRef Path) {
  sys::fs::file_status Status;
  return Path == "-" ||
         (!sys::fs::status(Path, Status) && sys::fs::is_other(Status));
}

static std::string outputPath(const Arguments &Args, StringRef Input,
                              StringRef TargetName) {
  SmallString<128> Path(Args.Output);
  if (Path.empty() && (Input == "-" || Args.Emit == OutputKind::Preprocessed))
    return "-";
  if (Path.empty() || sys::fs::is_directory(Path)) {
    static constexpr StringRef Extensions[] = {".ptx", ".ll", ".cubin", ".cui",
                                               ""};
    sys::path::append(Path, sys::path::stem(Input) +
                                Extensions[static_cast<unsigned>(Args.Emit)]);
  }
  if (Args.Targets.size() > 1 && !isStream(Path))
    sys::path::replace_extension(Path,
                                 TargetName + sys::path::extension(Path).str());
  return Path.str().str();
}

static void addDependencyFlags(Task &T) {
  std::vector<std::string> &Options = T.Input.Options;
  auto Has = [&](StringRef Flag) {
    return any_of(Options,
                  [&](StringRef Word) { return Word.starts_with(Flag); });
  };
  SmallString<128> Depfile(T.Output);
  sys::path::replace_extension(Depfile, ".d");
  if (!Has("-MF"))
    append_values(Options, "-MF", Depfile.str().str());
  if (!Has("-MT") && !Has("-MQ"))
    append_values(Options, "-MQ", T.Output);
}

static Expected<std::vector<Task>> plan(const Arguments &Args) {
  if (Args.Inputs.empty())
    return createStringError(
        "no input file; name one, or '-' for standard input (see --help)");
  auto Targets =
      map_to_vector(Args.Targets, [](const Target &T) { return T.name(); });
  if (Targets.empty())
    Targets.emplace_back();

  std::vector<Task> Tasks;
  StringSet<> Outputs;
  for (const std::string &Path : Args.Inputs) {
    Request Input{
        Path == "-" ? "<stdin>" : Path, std::nullopt, Args.Common, {}};
    if (Error Unreadable = readInput(Path).moveInto(Input.Text))
      return Unreadable;
    for (const std::string &Name : Targets) {
      Task &T = Tasks.emplace_back(Task{Input, outputPath(Args, Path, Name)});
      if (!Name.empty())
        T.Input.Options.push_back("--cuda-gpu-arch=" + Name);
      if (Args.WritesDependencies)
        addDependencyFlags(T);
      if (Args.Emit == OutputKind::Nothing || isStream(T.Output))
        continue;
      if (!Outputs.insert(T.Output).second)
        return createStringError(
            "two compiles would both write '" + T.Output +
            "'; give -o a folder, and the inputs different names");
      if (any_of(Args.Inputs, [&](const std::string &Source) {
            return sys::fs::equivalent(Source, T.Output);
          }))
        return createStringError("the output '" + T.Output +
                                 "' is also an input; name another with -o");
    }
  }
  return Tasks;
}

static std::error_code writeAndClose(raw_fd_ostream &OS, StringRef Contents) {
  OS << Contents;
  OS.flush();
  std::error_code Code = OS.error();
  OS.clear_error();
  return Code;
}

/// The file is replaced whole, or not at all.
static Error write(StringRef Path, StringRef Contents) {
  if (isStream(Path)) {
    std::error_code Code;
    raw_fd_ostream OS(Path, Code);
    return errorCodeToError(Code ? Code : writeAndClose(OS, Contents));
  }
  // Write through a symbolic link instead of replacing it.
  SmallString<128> Real;
  if (sys::fs::real_path(Path, Real))
    Real = Path;
  Expected<sys::fs::TempFile> Temporary =
      sys::fs::TempFile::create(Real + ".%%%%%%.tmp");
  if (!Temporary)
    return Temporary.takeError();
  raw_fd_ostream OS(Temporary->FD, /*shouldClose=*/false);
  if (std::error_code Code = writeAndClose(OS, Contents))
    return joinErrors(errorCodeToError(Code), Temporary->discard());
  return Temporary->keep(Real);
}

Expected<bool> build(std::vector<std::string> Words) {
  if (errs().has_colors())
    Words.insert(Words.begin(), "-fcolor-diagnostics");
  Expected<Arguments> Args = Arguments::parse(Words);
  if (!Args)
    return Args.takeError();
  Expected<std::vector<Task>> Tasks = plan(*Args);
  if (!Tasks)
    return Tasks.takeError();

  constexpr size_t FewTasks = 4;
  Compiler TheCompiler({/*ShortLived=*/Tasks->size() <= FewTasks});
  auto Compile = [&](Task &T) { T.Outcome = TheCompiler.compile(T.Input); };
  if (Args->Jobs == 1) {
    for_each(*Tasks, Compile);
  } else {
    DefaultThreadPool Pool(hardware_concurrency(Args->Jobs));
    for (Task &T : *Tasks)
      Pool.async(Compile, std::ref(T));
  }

  bool Succeeded = true;
  for (const Task &T : *Tasks) {
    errs() << T.Outcome.Log;
    Succeeded &= T.Outcome.Succeeded;
    if (!T.Outcome.Succeeded || Args->Emit == OutputKind::Nothing)
      continue;
    if (Error Failure = write(T.Output, T.Outcome.Output))
      return createStringError("cannot write '" + T.Output +
                               "': " + toString(std::move(Failure)) +
                               "; name a writable path with -o");
  }
  return Succeeded;
}

} // namespace ptxlower
