//===- Build.cpp - Compiles each input for each target --------------------===//

#include "Build.h"
#include "Driver/Input.h"
#include "Driver/Runner.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/ThreadPool.h"

using namespace llvm;

namespace ptxlower {
namespace {

struct Task {
  Job Work;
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

static std::string outputPath(const Job &J, StringRef Input,
                              bool IsOneOfSeveral) {
  const Settings &Args = J.Args;
  SmallString<128> Path(Args.Output);
  if (Path.empty() && (Input == "-" || Args.Emit == OutputKind::Preprocessed))
    return "-";
  if (Path.empty() || sys::fs::is_directory(Path)) {
    static constexpr StringRef Extensions[] = {".ptx", ".ll", ".cubin", ".cui",
                                               ""};
    sys::path::append(Path, sys::path::stem(Input) +
                                Extensions[static_cast<unsigned>(Args.Emit)]);
  }
  if (IsOneOfSeveral && !isStream(Path))
    sys::path::replace_extension(Path, J.TargetName +
                                           sys::path::extension(Path).str());
  return Path.str().str();
}

static void addDependencyFlags(Task &T) {
  SmallString<128> Depfile(T.Output);
  sys::path::replace_extension(Depfile, ".d");
  if (!T.Work.Args.HasDependencyFile)
    append_values(T.Work.Clang, "-MF", Depfile.str().str());
  if (!T.Work.Args.HasDependencyTarget)
    append_values(T.Work.Clang, "-MQ", T.Output);
}

/// The tasks refer to \p Inputs, which this fills.
static Expected<std::vector<Task>> plan(const Settings &Args,
                                        std::list<Request> &Inputs) {
  if (Args.Inputs.empty())
    return createStringError(
        "no input file; name one, or '-' for standard input (see --help)");
  Expected<Installation> Where = Installation::find(Args.CudaPath);
  if (!Where)
    return Where.takeError();

  std::vector<Task> Tasks;
  StringSet<> Outputs;
  for (const std::string &Path : Args.Inputs) {
    Request &Input = Inputs.emplace_back();
    Input.Name = Path == "-" ? "<stdin>" : Path;
    if (Error Unreadable = readInput(Path).moveInto(Input.Text))
      return Unreadable;
    Expected<std::vector<Job>> Jobs = planJobs(Args, *Where, Input);
    if (!Jobs)
      return Jobs.takeError();
    for (const Job &J : *Jobs) {
      Task &T =
          Tasks.emplace_back(Task{J, outputPath(J, Path, Jobs->size() > 1)});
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

Expected<bool> build(const Settings &Args) {
  std::list<Request> Inputs;
  Expected<std::vector<Task>> Tasks = plan(Args, Inputs);
  if (!Tasks)
    return Tasks.takeError();

  constexpr size_t FewTasks = 4;
  Runner TheRunner({/*ShortLived=*/Tasks->size() <= FewTasks});
  auto Compile = [&](Task &T) { T.Outcome = TheRunner.run(T.Work); };
  if (Args.Threads == 1) {
    for_each(*Tasks, Compile);
  } else {
    DefaultThreadPool Pool(hardware_concurrency(Args.Threads));
    for (Task &T : *Tasks)
      Pool.async(Compile, std::ref(T));
  }

  bool Succeeded = true;
  for (const Task &T : *Tasks) {
    errs() << T.Outcome.Log;
    Succeeded &= T.Outcome.Succeeded;
    if (!T.Outcome.Succeeded || Args.Emit == OutputKind::Nothing)
      continue;
    if (Error Failure = write(T.Output, T.Outcome.Output))
      return createStringError("cannot write '" + T.Output +
                               "': " + toString(std::move(Failure)) +
                               "; name a writable path with -o");
  }
  return Succeeded;
}

} // namespace ptxlower
