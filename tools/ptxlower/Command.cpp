//===- Command.cpp - The ptxlower command ---------------------------------===//

#include "Commands.h"
#include "Queries.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;

namespace ptxlower {

Expected<int> runCommand(StringRef Folder, const Words &Given) {
  if (!Given.empty() && Given.front() == "run")
    return runSwitched(Folder, ArrayRef(Given).drop_front());
  if (!Given.empty() && Given.front() == "compare")
    return runComparison(Folder, ArrayRef(Given).drop_front());
  SmallVector<const char *> Expanded =
      map_to_vector(Given, std::mem_fn(&std::string::c_str));
  BumpPtrAllocator Storage;
  if (Error Unreadable =
          cl::ExpansionContext(Storage, cl::TokenizeGNUCommandLine)
              .expandResponseFiles(Expanded))
    return Unreadable;
  Expected<Settings> Args =
      Settings::parse(Words(Expanded.begin(), Expanded.end()), Front::Command,
                      Toolkit::releaseAt);
  if (!Args)
    return Args.takeError();
  if (Args->Asks != Query::None) {
    if (Error Failure = answerQuery(Folder, *Args))
      return Failure;
    return EXIT_SUCCESS;
  }
  Args->HasColors = errs().has_colors();
  Toolchain Tools;
  if (Error Failure = Toolkit::find(Args->CudaPath).moveInto(Tools.Kit))
    return Failure;
  Workspace Files = Workspace::onDisk();
  Expected<Plan> P = planCommand(*Args, Tools, Files);
  return P ? carryOut(*P, *Args, Files) : P.takeError();
}

} // namespace ptxlower
