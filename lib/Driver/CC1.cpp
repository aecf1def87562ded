//===- CC1.cpp - Asks clang's driver for a frontend command line ----------===//

#include "Driver/Compile.h"
#include "Driver/DiagnosticLog.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/TargetParser/Host.h"

using namespace clang;

namespace ptxlower {

static std::shared_ptr<const CompilerInvocation>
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
  return Parsed;
}

std::shared_ptr<const CompilerInvocation> buildCC1(const Job &J, Result &Into) {
  SmallVector<const char *> Words;
  for (const std::string &Word : J.Clang)
    Words.push_back(Word.c_str());
  llvm::append_values(Words, "-x", "cuda", "input.cu", "-o", "-");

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
