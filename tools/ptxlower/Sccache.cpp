//===- Sccache.cpp - Running behind sccache -------------------------------===//

#include "Sccache.h"
#include "Cache/Store.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/xxhash.h"
#include <unistd.h>

using namespace llvm;

namespace ptxlower {

/// sccache keeps what it learned of a compiler by the name of its file.
static constexpr StringLiteral StepName = "ptxlower-nvcc-step";
/// sccache hashes the flags that it does not know, and keeps their order.
static constexpr StringLiteral Wrapper = "--nvcc=";

bool isSccacheDryRun(ArrayRef<std::string> Given) {
  if (Given.take_back(2) != ArrayRef<std::string>{"--dryrun", "--keep"})
    return false;
  auto Parent =
      MemoryBuffer::getFileAsStream("/proc/" + Twine(getppid()) + "/comm");
  return Parent && (*Parent)->getBuffer() == "sccache\n";
}

/// What changes the output, and is in neither the flags nor the source.
static std::string digestOfSetting(const Build &B) {
  Words Facts = B.Args.FromFiles;
  append_values(Facts, buildID().str(), B.Tools.Release, B.Tools.HostCompiler,
                sys::Process::GetEnv("PTXLOWER_FLAGS").value_or(""));
  return utohexstr(xxh3_64bits(join(Facts, "\n")));
}

Words sccacheStep(ArrayRef<std::string> Given, const Build &B) {
  SmallString<128> Step(B.Tools.Self);
  sys::path::remove_filename(Step);
  sys::path::append(Step, StepName);
  // sccache skips a command without this macro.
  Words Command = {Step.str().str(), "-D__NVCC__",
                   "--setting=" + digestOfSetting(B)};
  for (Given = Given.drop_back(2); !Given.empty(); Given.consume_front())
    if (Given.front() == "-o" || Given.front() == "--keep-dir")
      Given.consume_front();
    else
      Command.push_back((Wrapper + Given.front()).str());
  std::string Output = B.Args.Output;
  // With -E it is run but not cached, since the hash would lack the libraries.
  // Otherwise the output is joined to its flag, or sccache renames a ".ptx".
  if (B.Args.Last > Phase::Compile)
    append_values(Command, "-E", "-o", Output);
  else
    append_values(Command, "-x", "c++", "-c", B.Args.Inputs.front(),
                  "-o" + Output);
  return Command;
}

bool isSccacheStep(StringRef Program) {
  return sys::path::filename(Program) == StepName;
}

Words unwrapSccacheStep(ArrayRef<std::string> Given) {
  Words Unwrapped;
  for (StringRef Word : Given)
    if (Word.consume_front(Wrapper))
      Unwrapped.push_back(Word.str());
  // sccache first preprocesses a C file, to learn which compiler this is.
  if (Unwrapped.empty()) {
    Unwrapped = Given;
    Unwrapped.emplace_back("-U__NVCC__");
  } else if (const auto *Flag = find(Given.drop_back(), "-o");
             Flag != &Given.back()) {
    append_values(Unwrapped, Flag[0], Flag[1]);
  } else {
    Unwrapped.emplace_back("-E");
  }
  return Unwrapped;
}

} // namespace ptxlower
