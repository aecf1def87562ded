//===- Queries.cpp - Flags that print something and compile nothing -------===//

#include "Queries.h"
#include "Builtins/Describe.h"
#include "Builtins/Reference.h"
#include "Cache/Store.h"
#include "Driver/Handover.h"
#include "Options/Help.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace ptxlower {

static Error explain(StringRef Name) {
  const Builtin *B = findBuiltin(Name);
  if (!B)
    return createStringError(
        "no builtin is named '" + Name + "'; the nearest is '" +
        nearest(Name, map_to_vector(
                          builtins(),
                          [](const Builtin &Known) { return Known.Name; })) +
        "'");
  explainBuiltin(*B, outs());
  return Error::success();
}

static Error printPluginPath(StringRef Folder) {
  SmallString<128> Path;
  // The first is where an installation has it, the second a build tree.
  for (StringRef Relative : {PTXLOWER_LIBDIR_FROM_BINDIR, "../lib"})
    if (!sys::fs::real_path(Folder + "/" + Relative + "/ptxlower.so", Path)) {
      outs() << Path << '\n';
      return Error::success();
    }
  return createStringError(
      "ptxlower.so is not installed with the program in '" + Folder + "'");
}

Error answerQuery(StringRef Folder, const Settings &Args) {
  switch (Args.Asks) {
  case Query::None:
  case Query::Targets:
    break;
  case Query::Help:
    printHelp(outs());
    break;
  case Query::Version:
    outs() << "ptxlower " PTXLOWER_VERSION " (LLVM " LLVM_VERSION_STRING ")\n";
    break;
  case Query::Builtins:
    listBuiltins(outs());
    break;
  case Query::Explanation:
    return explain(Args.Subject);
  case Query::Reference:
    printReference(outs());
    break;
  case Query::ReferencePages:
    return writeReference(Args.Subject);
  case Query::Declarations:
    printEditorHeader(outs());
    break;
  case Query::Options:
    printOptionsPage(outs());
    break;
  case Query::PluginPath:
    return printPluginPath(Folder);
  case Query::CacheStatistics:
    Store(/*ShortLived=*/true).printStatistics(outs());
    HandoverRecord::printAll(outs());
    break;
  case Query::CacheClear:
    return Store(/*ShortLived=*/true).clear();
  }
  return Error::success();
}

} // namespace ptxlower
