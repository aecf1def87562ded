//===- Main.cpp - The ptxlower command ------------------------------------===//

#include "Build.h"
#include "Queries.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/WithColor.h"
#include <malloc.h>
#include <unistd.h>

using namespace llvm;
using namespace ptxlower;

static Expected<bool> run(SmallVectorImpl<const char *> &CommandLine) {
  BumpPtrAllocator Storage;
  if (Error Unreadable =
          cl::ExpansionContext(Storage, cl::TokenizeGNUCommandLine)
              .expandResponseFiles(CommandLine))
    return Unreadable;
  std::vector<std::string> Words(CommandLine.begin() + 1, CommandLine.end());
  if (errs().has_colors())
    Words.insert(Words.begin(), "-fcolor-diagnostics");
  Expected<Settings> Args = Settings::parse(Words);
  if (!Args)
    return Args.takeError();
  if (Args->Asks == Query::None)
    return build(*Args);
  if (Error Failure = answerQuery(CommandLine.front(), *Args))
    return Failure;
  return true;
}

int main(int Argc, const char **Argv) {
  // One step of the heap then lasts for a small compile.
  mallopt(M_TOP_PAD, 16 << 20);
  SmallVector<const char *> CommandLine(Argv, Argv + Argc);
  Expected<bool> Succeeded = run(CommandLine);
  bool Failed = !Succeeded || !*Succeeded;
  if (!Succeeded)
    WithColor::error(errs(), "ptxlower")
        << toString(Succeeded.takeError()) << '\n';
  outs().flush();
  // LLVM's static destructors would take longer than some compiles.
  _exit(Failed || outs().has_error());
}
