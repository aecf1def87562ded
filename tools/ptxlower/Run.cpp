//===- Run.cpp - Runs a build in which nvcc is ptxlower-nvcc --------------===//

// Builds take nvcc from PATH, or from bin/ of the toolkit that a variable
// names. So they are shown a toolkit of links, which differs in that one
// program.

#include "Cache/Store.h"
#include "Commands.h"
#include "Support/Files.h"
#include "Support/Process.h"
#include "Support/Signals.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace ptxlower {

static constexpr StringLiteral EventsVariable = "PTXLOWER_EVENTS";

void noteEvent(Event What, StringRef Detail) {
  std::optional<std::string> Path = sys::Process::GetEnv(EventsVariable);
  int File = -1;
  // A server, such as Bazel's, may outlive the run.
  if (!Path || sys::fs::openFileForWrite(*Path, File, sys::fs::CD_OpenExisting,
                                         sys::fs::OF_Append))
    return;
  std::ignore = writeAll(File, static_cast<char>(What) + Detail.str() + '\n');
  std::ignore = sys::fs::closeFile(File);
}

/// Links each entry of \p From into \p To, but for the one named \p Own.
static Error mirror(const Twine &From, const std::string &To, StringRef Own) {
  std::error_code Code = sys::fs::create_directories(To);
  for (sys::fs::directory_iterator Entry(From, Code), End;
       !Code && Entry != End; Entry.increment(Code))
    if (StringRef Name = sys::path::filename(Entry->path()); Name != Own)
      std::ignore = sys::fs::create_link(Entry->path(), To + "/" + Name);
  return Code ? createFileError(To, Code) : Error::success();
}

/// Build folders remember their compiler, so the path is the same each time.
static Expected<std::string> makeToolkit(StringRef Real,
                                         const std::string &Program) {
  std::string Root =
      Store(/*ShortLived=*/true).folder() + "/toolkit-" +
      utohexstr(xxh3_64bits(Real.str() + Program), /*LowerCase=*/true);
  if (Error Failure = joinErrors(mirror(Real, Root, "bin"),
                                 mirror(Real + "/bin", Root + "/bin", "nvcc")))
    return Failure;
  std::ignore = sys::fs::create_link(Program, Root + "/bin/nvcc");
  if (!sys::fs::equivalent(Program, Root + "/bin/nvcc"))
    return createStringError("cannot make a link in '" + Root +
                             "'; PTXLOWER_CACHE_DIR names another folder");
  return Root;
}

static void summarize(StringRef Events) {
  auto Count = [&](Event What) {
    return count_if(split(Events, '\n'), [&](StringRef Line) {
      return Line.starts_with(static_cast<char>(What));
    });
  };
  if (Events.empty()) {
    errs() << "ptxlower: the command never called ptxlower-nvcc. Either it had "
              "nothing to compile, or it "
              "has the path of nvcc from an earlier run; then use a new build "
              "folder\n";
    return;
  }
  errs() << formatv("ptxlower: {0} files compiled, {1} handed over to nvcc, "
                    "{2} cache hits in {3} compiles\n",
                    Count(Event::Compiled), Count(Event::HandedOver),
                    Count(Event::Hit), Count(Event::Hit) + Count(Event::Miss));
  for (StringRef Line : split(Events, '\n'))
    if (Line.starts_with(static_cast<char>(Event::HandedOver)))
      errs() << "  " << Line.drop_front() << '\n';
}

Expected<int> runSwitched(StringRef Folder, ArrayRef<std::string> Command) {
  if (!Command.empty() && Command.front() == "--")
    Command = Command.drop_front();
  if (Command.empty())
    return createStringError("usage: ptxlower run -- COMMAND...");
  Expected<Toolkit> Kit = Toolkit::find("");
  if (Error Failure = Kit ? Kit->require() : Kit.takeError())
    return Failure;
  SmallString<128> Real(Kit->Root);
  std::ignore = sys::fs::make_absolute(Real);
  Expected<std::string> Root =
      makeToolkit(Real, (Folder + "/ptxlower-nvcc").str());
  if (!Root)
    return Root.takeError();

  Workspace Files = Workspace::onDisk();
  std::string Events = Files.path("events");
  if (Error Failure = Files.create())
    return Failure;
  if (Error Failure = Files.write(Events, ""))
    return Failure;
  Words Variables = {(EventsVariable + "=" + Events).str(),
                     ("PTXLOWER_TOOLKIT=" + Real).str(),
                     "CUDACXX=" + *Root + "/bin/nvcc"};
  for (const char *Name :
       {"CUDA_HOME", "CUDA_PATH", "CUDA_ROOT", "CUDA_TOOLKIT_PATH"})
    Variables.push_back(Name + ("=" + *Root));
  // The command itself may be nvcc.
  setenv("PATH",
         (*Root + "/bin:" + sys::Process::GetEnv("PATH").value_or("")).c_str(),
         /*replace=*/1);
  deferSignals();
  Process Build;
  if (Error Failure = Build.start(Command, /*KeepsLog=*/false, Variables))
    return Failure;
  int Code = exitCode(Build.waitOrInterrupt());
  Expected<std::string> Noted = Files.read(Events);
  if (!Noted)
    return Noted.takeError();
  summarize(*Noted);
  return Code;
}

Expected<int> runComparison(StringRef Folder, ArrayRef<std::string> Given) {
  std::string Scripts = (Folder + "/../share/ptxlower/compare").str();
  Expected<Toolkit> Kit = Toolkit::find("");
  if (Error Failure = Kit ? Kit->require() : Kit.takeError())
    return Failure;
  Words Command = {"python3", "-B", Scripts,
                   "--ours=" + Folder.str() + "/ptxlower-nvcc",
                   "--nvcc=" + Kit->tool("nvcc")};
  append_range(Command, Given);
  Process Python;
  if (Error Failure = Python.start(Command, /*KeepsLog=*/false))
    return Failure;
  return exitCode(Python.wait());
}

} // namespace ptxlower
