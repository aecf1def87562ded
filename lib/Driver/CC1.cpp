//===- CC1.cpp - Asks clang's driver for a frontend command line ----------===//

#include "Driver/DiagnosticLog.h"
#include "Driver/Job.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/TargetParser/Host.h"

using namespace clang;

namespace ptxlower {

static std::vector<std::string> clangCommand(const Arguments &Args, Target GPU,
                                             StringRef Toolkit) {
  // Clang 22 has no family targets; Instance puts the suffix back.
  if (GPU.Variant == 'f')
    GPU.Variant = 0;
  std::vector<std::string> Command = {PTXLOWER_CLANG,
                                      "--driver-mode=g++",
                                      "--cuda-device-only",
                                      "-S",
                                      "-O3",
                                      "--cuda-gpu-arch=" + GPU.name(),
                                      "-fuse-cuid=none",
                                      "-fno-color-diagnostics",
                                      "-Wno-unknown-cuda-version",
                                      "--no-cuda-version-check"};
  if (Toolkit.empty())
    llvm::append_values(Command, "-nocudainc", "-nocudalib",
                        "--cuda-feature=+ptx88");
  else
    Command.push_back("--cuda-path=" + Toolkit.str());
  llvm::append_range(Command, Args.Clang);
  llvm::append_values(Command, "-x", "cuda", "input.cu", "-o", "-");
  return Command;
}

static std::shared_ptr<const FrontendCommand>
parse(ArrayRef<const char *> Words, Result &Into) {
  DiagnosticOptions Options;
  DiagnosticLog Log(Into, Options, "ptxlower");
  DiagnosticsEngine Diagnostics(DiagnosticIDs::create(), Options, &Log,
                                /*ShouldOwnClient=*/false);
  auto Parsed = std::make_shared<CompilerInvocation>();
  if (!CompilerInvocation::CreateFromArgs(*Parsed, Words, Diagnostics))
    return nullptr;
  // Only CodeView records these, and each compile would copy and join them.
  Parsed->getCodeGenOpts().CommandLineArgs.clear();
  return std::make_shared<FrontendCommand>(
      FrontendCommand{{Words.begin(), Words.end()}, std::move(Parsed)});
}

std::shared_ptr<const FrontendCommand> buildCC1(const Arguments &Args,
                                                const Target &GPU,
                                                StringRef Toolkit,
                                                Result &Into) {
  std::vector<std::string> Command = clangCommand(Args, GPU, Toolkit);
  SmallVector<const char *> Words;
  for (const std::string &Word : Command)
    Words.push_back(Word.c_str());

  std::unique_ptr<DiagnosticOptions> Parsed = CreateAndPopulateDiagOpts(Words);
  DiagnosticOptions &Options = *Parsed;
  DiagnosticLog Log(Into, Options, "ptxlower");
  DiagnosticsEngine Diagnostics(DiagnosticIDs::create(), Options, &Log,
                                /*ShouldOwnClient=*/false);
  ProcessWarningOptions(Diagnostics, Options, *llvm::vfs::getRealFileSystem(),
                        /*ReportDiags=*/false);

  driver::Driver Clang(PTXLOWER_CLANG, llvm::sys::getDefaultTargetTriple(),
                       Diagnostics);
  Clang.setCheckInputsExist(false);
  std::unique_ptr<driver::Compilation> Plan(Clang.BuildCompilation(Words));
  if (Diagnostics.hasErrorOccurred())
    return nullptr;
  if (!Plan || Plan->getJobs().size() != 1 ||
      !llvm::is_contained(Plan->getJobs().begin()->getArguments(),
                          StringRef("-fcuda-is-device"))) {
    addError(Into, llvm::createStringError(
                       "these flags do not describe one device compile; use "
                       "clang with the plugin for anything else"));
    return nullptr;
  }
  return parse(ArrayRef(Plan->getJobs().begin()->getArguments()).drop_front(),
               Into);
}

} // namespace ptxlower
