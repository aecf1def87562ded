//===- Queries.cpp - Flags that print something and compile nothing -------===//

#include "Queries.h"
#include "Builtins/Describe.h"
#include "Cache/Store.h"
#include "Driver/Arguments.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace ptxlower {

static constexpr StringLiteral Help =
    R"(Usage: ptxlower [flags] INPUT... [-o OUTPUT]

Compiles CUDA source, or LLVM IR (.ll, .bc), to PTX. '-' is standard input or
output, and @FILE reads flags from a file.

  --cuda-gpu-arch=sm_NN   The target, sm_90 by default; may be repeated
  --emit=ptx|llvm|cubin   What to write, PTX by default
  -o PATH                 A file, or a folder for several inputs
  -j N                    Run N compiles at once
  -x cuda|ir              The language of the inputs
  --cuda-path=FOLDER      The CUDA toolkit
  --no-cache              Do not use the header cache
  --cache-remarks         Say why each file hit or missed the header cache
  --rtc                   Compile as NVRTC does, without the host's headers
  --unscoped=system       Give plain atomic builtins system scope
  --keep-ir               Leave atomics as LLVM instructions

  --list-builtins         Print each builtin's name, signature and least target
  --explain NAME          Print what one builtin takes, needs and becomes
  --print-reference       Print all of that as Markdown
  --print-plugin-path     Print the path to give clang's -fplugin=
  --cache-stats           Print the size, hits and misses of the header cache
  --cache-clear           Empty the header cache
  --version, --help

From nvcc: -ptx, -cubin, -arch, -gencode, --use_fast_math, --ftz, --fmad,
--prec-div, --prec-sqrt, -lineinfo, -G, -maxrregcount, -Xptxas, -rdc, -dc,
--expt-relaxed-constexpr and --extended-lambda.
Any other flag goes to clang; -O3 is the default.

Environment:
  CUDA_HOME, CUDA_PATH    The CUDA toolkit
  PTXLOWER_CACHE_DIR      The header cache, ~/.cache/ptxlower by default
  PTXLOWER_CACHE_SIZE     Its limit in MiB, 1024 by default
)";

static Error explain(StringRef Name) {
  if (Name.empty())
    return createStringError(
        "'--explain' needs a builtin's name; see --list-builtins");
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

static Error printPluginPath(const char *Program) {
  std::string Executable = sys::fs::getMainExecutable(Program, nullptr);
  StringRef Folder = sys::path::parent_path(Executable);
  SmallString<128> Path;
  // The first is where an installation has it, the second a build tree.
  for (StringRef Relative : {PTXLOWER_LIBDIR_FROM_BINDIR, "../lib"})
    if (!sys::fs::real_path(Folder + "/" + Relative + "/ptxlower.so", Path)) {
      outs() << Path << '\n';
      return Error::success();
    }
  return createStringError("ptxlower.so is not installed with '" + Executable +
                           "'");
}

Expected<bool> answerQuery(const char *Program, ArrayRef<std::string> Words) {
  auto Answered = [](Error Failure) -> Expected<bool> {
    if (Failure)
      return Failure;
    return true;
  };
  for (size_t I = 0; I < Words.size(); ++I) {
    StringRef Word = Words[I];
    if (Word == "--explain")
      return Answered(explain(I + 1 < Words.size() ? Words[I + 1] : ""));
    if (Word.consume_front("--explain="))
      return Answered(explain(Word));
    if (Word == "--print-plugin-path")
      return Answered(printPluginPath(Program));
    if (Word == "--cache-clear")
      return Answered(Store(/*ShortLived=*/true).clear());

    if (Word == "--help" || Word == "-h")
      outs() << Help;
    else if (Word == "--version")
      outs() << "ptxlower " PTXLOWER_VERSION " (LLVM " LLVM_VERSION_STRING
                ")\n";
    else if (Word == "--cache-stats")
      Store(/*ShortLived=*/true).printStatistics(outs());
    else if (Word == "--list-builtins")
      listBuiltins(outs());
    else if (Word == "--print-reference")
      printReference(outs());
    else
      continue;
    return true;
  }
  return false;
}

} // namespace ptxlower
