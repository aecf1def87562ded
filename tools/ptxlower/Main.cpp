//===- Main.cpp - ptxlower or ptxlower-nvcc, by its name ------------------===//

#include "Commands.h"
#include "Sccache.h"
#include "Support/Signals.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Support/WithColor.h"
#include <filesystem>
#include <malloc.h>
#include <unistd.h>

using namespace llvm;
using namespace ptxlower;

/// Whether the program was started as "ptxlower", or by a link that leads
/// there. Any other name is nvcc's, as the file's own is.
static bool isCalledAsCommand(StringRef Called) {
  ErrorOr<std::string> Found = sys::findProgramByName(Called);
  std::filesystem::path Path = Found ? *Found : Called.str();
  std::error_code NoLink;
  while (Path.filename() != "ptxlower" && !NoLink)
    Path = Path.parent_path() / std::filesystem::read_symlink(Path, NoLink);
  return !NoLink;
}

/// The libraries compile no host code, and so do without these.
static void addHostTargets() {
  LLVMInitializeX86TargetInfo();
  LLVMInitializeX86Target();
  LLVMInitializeX86TargetMC();
  LLVMInitializeX86AsmParser();
  LLVMInitializeX86AsmPrinter();
  LLVMInitializeAArch64TargetInfo();
  LLVMInitializeAArch64Target();
  LLVMInitializeAArch64TargetMC();
  LLVMInitializeAArch64AsmParser();
  LLVMInitializeAArch64AsmPrinter();
}

int main(int Argc, const char **Argv) {
  // One step of the heap then lasts for a small compile.
  mallopt(M_TOP_PAD, 16 << 20);
  // If the parent ignores this, no status of a child would ever arrive.
  std::signal(SIGCHLD, SIG_DFL);
  Words Given(Argv + 1, Argv + Argc);
  std::string Folder =
      sys::path::parent_path(sys::fs::getMainExecutable(Argv[0], nullptr))
          .str();
  bool IsCommand = isCalledAsCommand(Argv[0]);
  if (!IsCommand)
    addHostTargets();
  Expected<int> Status = IsCommand
                             ? runCommand(Folder, Given)
                             : runAsNvcc(Folder, Given, isSccacheStep(Argv[0]));
  stopDeferringSignals();
  int Code = Status ? *Status : EXIT_FAILURE;
  if (!Status)
    WithColor::error(errs(), IsCommand ? "ptxlower" : "ptxlower-nvcc")
        << toString(Status.takeError()) << '\n';
  outs().flush();
  // LLVM's static destructors would take longer than some compiles.
  _exit(outs().has_error() ? EXIT_FAILURE : Code);
}
