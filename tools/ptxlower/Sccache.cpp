//===- Sccache.cpp - Running behind sccache -------------------------------===//

#include "Sccache.h"
#include "Cache/Store.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/xxhash.h"
#include <deque>
#include <unistd.h>

using namespace llvm;

namespace ptxlower {

/// sccache keeps what it learned of a compiler by the name of its file.
static constexpr StringLiteral StepName = "ptxlower-nvcc-step";
/// sccache hashes the flags that it does not know, and keeps their order.
static constexpr StringLiteral Wrapper = "--nvcc=";
/// It does not hash this one, so paths that differ between checkouts travel in
/// it, and leave a gap among the others. What they lead to is in the source.
static constexpr StringLiteral Carrier = "-I";
static constexpr StringLiteral Gap = "--path";

static bool isPath(StringRef Word, StringRef Before, const Settings &Args) {
  return is_contained({"-I", "-isystem", "-include"}, Before) ||
         Word.starts_with("-I") || Word.starts_with("-isystem=") ||
         is_contained(Args.Inputs, Word);
}

bool isSccacheDryRun(ArrayRef<std::string> Given) {
  if (Given.take_back(2) != ArrayRef<std::string>{"--dryrun", "--keep"})
    return false;
  auto Parent =
      MemoryBuffer::getFileAsStream("/proc/" + Twine(getppid()) + "/comm");
  return Parent && (*Parent)->getBuffer() == "sccache\n";
}

/// What changes the output, and is in neither the flags nor the source.
static std::string digestOfSetting(const Build &B) {
  Words Facts = {buildID().str(), B.Tools.Release, B.Tools.HostCompiler,
                 sys::Process::GetEnv("PTXLOWER_FLAGS").value_or("")};
  StringRef Before;
  for (StringRef Word : B.Args.FromFiles)
    if (!isPath(Word, std::exchange(Before, Word), B.Args))
      Facts.push_back(Word.str());
  return utohexstr(xxh3_64bits(join(Facts, "\n")));
}

Words sccacheStep(ArrayRef<std::string> Given, const Build &B) {
  SmallString<128> Step(B.Tools.Self);
  sys::path::remove_filename(Step);
  sys::path::append(Step, StepName);
  // sccache skips a command without this macro.
  Words Command = {Step.str().str(), "-D__NVCC__",
                   "--setting=" + digestOfSetting(B)};
  StringRef Before;
  for (Given = Given.drop_back(2); !Given.empty();) {
    StringRef Word = Given.consume_front();
    if (Word == "-o" || Word == "--keep-dir")
      Given.consume_front();
    else if (isPath(Word, std::exchange(Before, Word), B.Args))
      append_values(Command, Gap.str(), (Carrier + Wrapper + Word).str());
    else
      Command.push_back((Wrapper + Word).str());
  }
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

bool isSameInEachCheckout(const Build &B) {
  return B.Args.Device.Debug == DeviceSettings::Debugging::None &&
         !B.Args.Device.Relocatable &&
         none_of(B.Args.Host.Flags,
                 [](StringRef Flag) { return Flag.starts_with("-g"); }) &&
         sortHostFlags(B).NeedHostCompiler.empty();
}

bool isSccacheStep(StringRef Program) {
  return sys::path::filename(Program) == StepName;
}

Words unwrapSccacheStep(ArrayRef<std::string> Given) {
  std::deque<StringRef> Paths;
  for (StringRef Word : Given)
    if (Word.consume_front(Carrier) && Word.consume_front(Wrapper))
      Paths.push_back(Word);
  Words Unwrapped;
  for (StringRef Word : Given)
    if (Word.consume_front(Wrapper)) {
      Unwrapped.push_back(Word.str());
    } else if (Word == Gap && !Paths.empty()) {
      Unwrapped.push_back(Paths.front().str());
      Paths.pop_front();
    }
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
