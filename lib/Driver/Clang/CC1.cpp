//===- CC1.cpp - Asks clang's driver for a frontend command line ----------===//

#include "Driver/Clang/Compile.h"
#include "Driver/Clang/DiagnosticLog.h"
#include "clang/Driver/Compilation.h"
#include "clang/Driver/Driver.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/TargetParser/Host.h"

using namespace clang;

namespace ptxlower {

static std::shared_ptr<CompilerInvocation> parse(ArrayRef<const char *> Words,
                                                 Verdict &Into) {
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

/// Clang's driver knows only one layout of a toolkit, so it is shown this one.
static constexpr llvm::StringLiteral PlainToolkit = "/<toolkit>";

static IntrusiveRefCntPtr<llvm::vfs::FileSystem> driverFiles() {
  auto Memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  auto Add = [&](const Twine &Path, StringRef Text = "") {
    Memory->addFileNoOwn(Path, 0, llvm::MemoryBufferRef(Text, ""));
  };
  Add(PlainToolkit + "/bin/ptxas");
  Add(PlainToolkit + "/include/cuda.h", "#define CUDA_VERSION 13000\n");
  Add(PlainToolkit + "/nvvm/libdevice" + LibdeviceFile);
  Add(ClangFolder + "/include/stddef.h");
  auto Files = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(
      llvm::vfs::getRealFileSystem());
  Files->pushOverlay(Memory);
  return Files;
}

static void useRealToolkit(const Job &J, CompilerInvocation &CC1) {
  for (auto &File : CC1.getCodeGenOpts().LinkBitcodeFiles)
    if (StringRef(File.Filename).starts_with(PlainToolkit))
      File.Filename = J.Where.LibdeviceFolder + LibdeviceFile.str();
  // As a system folder, it would lose the place that -I has given it.
  bool IsNamed = llvm::is_contained(J.Clang, "-I" + J.Where.Includes);
  auto &Folders = CC1.getHeaderSearchOpts().UserEntries;
  auto IsPlain = [](const HeaderSearchOptions::Entry &Folder) {
    return StringRef(Folder.Path).starts_with(PlainToolkit);
  };
  auto Plain = llvm::find_if(Folders, IsPlain);
  if (Plain == Folders.end())
    return;
  HeaderSearchOptions::Entry Real = *Plain;
  llvm::erase_if(Folders, IsPlain);
  if (IsNamed)
    return;
  // Clang would look first in a folder that may hold another toolkit's headers.
  auto Place = llvm::find_if(Folders, [](const auto &Folder) {
    return Folder.Group == frontend::System &&
           Folder.Path == "/usr/local/include";
  });
  for (const char *Part : {"/cccl", ""}) {
    Real.Path = J.Where.Includes + Part;
    Place = Folders.insert(Place, Real);
  }
}

/// Debian's driver looks for its headers on the disk, and takes the system's or
/// none. They belong after the C++ library.
static void useOwnHeaders(CompilerInvocation &CC1) {
  using Entry = HeaderSearchOptions::Entry;
  std::vector<Entry> &Folders = CC1.getHeaderSearchOpts().UserEntries;
  std::string Own = ClangFolder.str() + "/include";
  auto Find = [&](StringRef Path) {
    return llvm::find_if(Folders,
                         [&](const Entry &Each) { return Each.Path == Path; });
  };
  auto Wrappers = Find(Own + "/cuda_wrappers");
  if (Wrappers == Folders.end() || Find(Own) != Folders.end())
    return;
  Folders.emplace(std::find_if(std::next(Wrappers), Folders.end(),
                               [](const Entry &Each) {
                                 return !StringRef(Each.Path).contains("/c++/");
                               }),
                  Own, frontend::System, /*isFramework=*/false,
                  /*ignoreSysRoot=*/true);
  llvm::erase_if(Folders, [](const Entry &Each) {
    return StringRef(Each.Path).starts_with("/usr/include/clang/");
  });
}

std::shared_ptr<const CompilerInvocation> buildCC1(const Job &J,
                                                   Verdict &Into) {
  std::string Program = ClangFolder.str() + "/bin/clang++";
  std::string Resources = "-resource-dir=" + ClangFolder.str();
  std::string Toolkit = "--cuda-path=" + PlainToolkit.str();
  bool MakesObject = J.Emit == OutputKind::Object;
  SmallVector<const char *> Words = {Program.c_str(),
                                     "--driver-mode=g++",
                                     "--no-default-config",
                                     Resources.c_str(),
                                     Toolkit.c_str(),
                                     J.Emit == OutputKind::Preprocessed ? "-E"
                                     : MakesObject                      ? "-c"
                                                                        : "-S"};
  for (const std::string &Word : J.Clang)
    Words.push_back(Word.c_str());
  llvm::append_values(Words, "-x", "cuda", "input.cu", "-o",
                      MakesObject ? J.Output.c_str() : "-");

  std::unique_ptr<DiagnosticOptions> Parsed = CreateAndPopulateDiagOpts(Words);
  DiagnosticOptions &Options = *Parsed;
  DiagnosticLog Log(Into, Options, "ptxlower");
  DiagnosticsEngine Diagnostics(DiagnosticIDs::create(), Options, &Log,
                                /*ShouldOwnClient=*/false);
  ProcessWarningOptions(Diagnostics, Options, *llvm::vfs::getRealFileSystem(),
                        /*ReportDiags=*/false);

  driver::Driver Clang(Program, llvm::sys::getDefaultTargetTriple(),
                       Diagnostics, "ptxlower", driverFiles());
  Clang.setCheckInputsExist(false);
  std::unique_ptr<driver::Compilation> Plan(Clang.BuildCompilation(Words));
  if (Diagnostics.hasErrorOccurred())
    return nullptr;
  if (!Plan || Plan->getJobs().size() != 1 ||
      J.isForHost() ==
          llvm::is_contained(Plan->getJobs().begin()->getArguments(),
                             StringRef("-fcuda-is-device"))) {
    addError(Into,
             llvm::createStringError(
                 "these flags do not describe one compile for one side; use "
                 "clang with the plugin for anything else"));
    return nullptr;
  }
  auto CC1 = parse(
      ArrayRef(Plan->getJobs().begin()->getArguments()).drop_front(), Into);
  if (CC1) {
    useRealToolkit(J, *CC1);
    useOwnHeaders(*CC1);
  }
  return CC1;
}

} // namespace ptxlower
