//===- Toolchain.cpp - Where the programs are -----------------------------===//

#include "Toolchain.h"
#include "Options/Installation.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace ptxlower::nvcc {

void warn(const Twine &Message) {
  WithColor::warning(errs(), "ptxlower-nvcc") << Message << '\n';
}

Expected<std::string> outputOf(const Words &Command) {
  SmallString<128> Path;
  if (std::error_code Code =
          sys::fs::createTemporaryFile("ptxlower", "txt", Path))
    return createStringError("cannot make a temporary file: " + Code.message() +
                             "; check TMPDIR");
  FileRemover Remover(Path);
  SmallVector<StringRef> Arguments(Command.begin(), Command.end());
  if (sys::ExecuteAndWait(Command.front(), Arguments, std::nullopt,
                          {StringRef(), Path.str(), StringRef()}))
    return createStringError("cannot run '" + Command.front() + "'");
  auto Text = MemoryBuffer::getFile(Path);
  if (!Text)
    return createFileError(Path, Text.getError());
  return (*Text)->getBuffer().trim().str();
}

/// -ccbin names a folder, or either of a compiler's drivers for C and C++.
static Expected<std::string> findHostCompiler(StringRef Named) {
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

Expected<std::string> Toolchain::gccFolder() const {
  Expected<std::string> Library =
      outputOf({HostCompiler, "-print-libgcc-file-name"});
  if (!Library)
    return Library;
  return sys::path::parent_path(*Library).str();
}

Expected<Toolchain> Toolchain::find(const char *Program, const Request &R) {
  Toolchain Tools;
  Installation Where = cantFail(Installation::find(""));
  if (Where.Toolkit.empty())
    return createStringError(
        "no CUDA toolkit found; install CUDA 13, then set CUDA_HOME");
  Tools.Toolkit = Where.Toolkit;
  Tools.Includes = Where.Toolkit + "/include";
  std::string Libraries = Where.Toolkit + "/lib64";
  if (!sys::fs::exists(Libraries))
    Libraries = Where.Toolkit + "/lib";
  Tools.Libraries = {"-L" + Libraries + "/stubs", "-L" + Libraries};

  if (Error Failure =
          outputOf({Where.ptxas(), "--version"}).moveInto(Tools.Version))
    return Failure;
  Tools.Version =
      StringRef(Tools.Version).split(", V").second.split('\n').first;
  if (Error Failure = findPlugin(Program).moveInto(Tools.Plugin))
    return Failure;
  Tools.OpenMPAdapter =
      (sys::path::parent_path(Tools.Plugin) + "/ptxlower/gomp.bc").str();
  if (Error Failure = findHostCompiler(R.value(options::OPT_ccbin, "g++"))
                          .moveInto(Tools.HostCompiler))
    return Failure;
  return Tools;
}

} // namespace ptxlower::nvcc
