//===- HostCompiler.cpp - The flags of the host's compiler ----------------===//

#include "Driver/Questions.h"
#include "Driver/Tools/Tools.h"
#include "Options/Lists.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace ptxlower {

Expected<std::string> findHostCompiler(StringRef Named) {
  SmallString<128> Path(Named);
  if (sys::fs::is_directory(Named))
    sys::path::append(Path, "g++");
  std::string Name = sys::path::filename(Path).str();
  for (auto [C, CXX] : {std::pair<StringRef, StringRef>{"gcc", "g++"},
                        {"clang", "clang++"},
                        {"cc", "c++"}})
    if (size_t At = Name.rfind(C);
        At != std::string::npos && !StringRef(Name).contains("++"))
      Name.replace(At, C.size(), CXX);
  SmallString<128> Sibling(sys::path::parent_path(Path));
  sys::path::append(Sibling, Name);
  for (StringRef Candidate : {Sibling.str(), Path.str()})
    if (ErrorOr<std::string> Found = sys::findProgramByName(Candidate);
        Found && sys::fs::can_execute(*Found))
      return *Found;
  return createStringError("cannot find the host compiler '" + Path +
                           "'; -ccbin names another");
}

static StringRef restOfLine(StringRef Report, StringRef Start) {
  return Report.split(Start).second.split('\n').first;
}

/// Of the flags that the compiler's driver got, those that shape the source.
static Words ownFlags(StringRef Report, bool IsClang) {
  Words All = splitAsShell(
      restOfLine(Report, IsClang ? " -cc1 " : "COLLECT_GCC_OPTIONS="));
  Words Kept;
  for (auto [Index, Flag] : enumerate(All))
    if (is_contained({"-D", "-U", "-I", "-include"}, Flag) &&
        Index + 1 < All.size())
      append_values(Kept, Flag, All[Index + 1]);
    else if (Flag == "-pthread" || StringRef(Flag).starts_with("-march="))
      Kept.push_back(Flag);
  return Kept;
}

/// A wrapper's answer is not, and neither is one that would change with a
/// folder.
static bool isLasting(StringRef Report, StringRef Compiler) {
  return sys::fs::equivalent(restOfLine(Report, "COLLECT_GCC="), Compiler) &&
         none_of(split(Report, '\n'), [](StringRef Line) {
           return Line.consume_front("ignoring nonexistent directory ") &&
                  sys::fs::exists(Line.trim('"'));
         });
}

Expected<HostProfile> askHostCompiler(const Build &B) {
  Words Command = {B.Tools.HostCompiler, "-x", "c++", "-E", "-v", "/dev/null"};
  append_range(Command, sortHostFlags(B).ForProfile);
  std::string Environment;
  for (StringRef Variable :
       {"COMPILER_PATH", "CPLUS_INCLUDE_PATH", "GCC_EXEC_PREFIX"})
    (Environment += sys::Process::GetEnv(Variable).value_or("")) += '\n';
  // Clang reads CPATH by itself.
  Expected<std::string> Answer =
      ask(Command, {"LC_ALL=C", "CPATH="}, Environment,
          [&](StringRef Report) { return isLasting(Report, Command.front()); });
  if (!Answer)
    return Answer.takeError();
  StringRef Report = *Answer;

  HostProfile Host;
  Host.IsClang = Report.contains("clang version ");
  std::ignore = Host.Version.tryParse(
      restOfLine(Report, Host.IsClang ? "clang version " : "gcc version ")
          .take_while([](char C) { return isDigit(C) || C == '.'; }));
  Host.Triple = restOfLine(Report, "\nTarget: ");
  if (Host.Version.empty() || Host.Triple.empty())
    return createStringError("the host compiler '" + B.Tools.HostCompiler +
                             "' is neither GCC nor clang");
  Host.Flags = ownFlags(Report, Host.IsClang);
  StringRef List = Report.split("#include <...> search starts here:\n")
                       .second.split("End of search list.")
                       .first;
  for (StringRef Line : split(List, '\n')) {
    std::string Folder = Line.trim().str();
    if (Folder.empty() || is_contained(Host.Flags, Folder))
      continue;
    Host.SystemFolders.push_back(Folder);
    // The C library has neither, and libc++ only the second.
    if (sys::fs::exists(Folder + "/stdarg.h") &&
        sys::fs::exists(Folder + "/stddef.h"))
      Host.OwnFolder = Folder;
  }
  return Host;
}

static Step compiler(const Build &B, InputKind Language,
                     bool WithForcedIncludes) {
  const Settings &Args = B.Args;
  bool IsC = Language == InputKind::C;
  Step S;
  S.Command = {B.Tools.HostCompiler, "-x", IsC ? "c" : "c++"};
  if (!IsC && !Args.Source.Standard.empty())
    S.Command.push_back("-std=" + Args.Source.Standard);
  append_range(S.Command, Args.Host.Flags);
  append_range(S.Command, preprocessorFlags(B, WithForcedIncludes));
  if (is_contained(Args.Source.FatalWarnings, "all-warnings"))
    S.Command.emplace_back("-Werror");
  return S;
}

Step hostCompileStep(const Build &B, InputKind Language, StringRef Action,
                     const std::string &Source, const std::string &Output) {
  Step S = compiler(B, Language, /*WithForcedIncludes=*/true);
  append_values(S.Command, Action.str(), Source, "-o", Output);
  S.Writes = {Output};
  return S;
}

Step linkStubStep(const Build &B, const std::string &Embedded,
                  const std::string &Registration, const std::string &Object) {
  Step S = compiler(B, InputKind::CXX, /*WithForcedIncludes=*/false);
  append_values(S.Command, "-c", "-w", "-fPIC", "-I.",
                "-DFATBINFILE=\"" + Embedded + "\"",
                "-DREGISTERLINKBINARYFILE=\"" + Registration + "\"",
                "-D__NV_EXTRA_INITIALIZATION=", "-D__NV_EXTRA_FINALIZATION=",
                "-D__CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__",
                B.Tools.Kit.LinkStub, "-o", Object);
  S.Writes = {Object};
  return S;
}

Step linkStep(const Build &B, const Words &Objects,
              const std::string &Program) {
  const HostSettings &Host = B.Args.Host;
  Step S;
  Words &Command = S.Command = {B.Tools.HostCompiler};
  append_range(Command, Host.Flags);
  Command.emplace_back("-Wl,--start-group");
  append_range(Command, Objects);
  if (Host.Shared)
    Command.emplace_back("-shared");
  for (const std::string &Flag : Host.Linker)
    append_values(Command, "-Xlinker", Flag);
  append_range(Command, Host.Libraries);
  append_range(Command, B.Tools.Kit.libraryFlags());
  if (Host.LinksDeviceRuntime)
    Command.emplace_back("-lcudadevrt");
  if (Host.Runtime == "static")
    append_values(Command, "-lcudart_static", "-lrt", "-lpthread", "-ldl");
  // NVIDIA's wheels have no libcudart.so.
  if (Host.Runtime == "shared")
    Command.push_back("-l:libcudart.so." + utostr(B.Tools.Kit.CUDA.major()));
  append_values(Command, "-Wl,--end-group", "-o", Program);
  S.Writes = {Program};
  return S;
}

} // namespace ptxlower
