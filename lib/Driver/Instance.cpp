//===- Instance.cpp - A CompilerInstance, set up for a job ----------------===//

#include "Driver/Instance.h"
#include "Driver/ClangHeaders.h"
#include "Driver/RuntimeDialect.h"
#include "Driver/RuntimeLog.h"
#include "Frontend/Attach.h"
#include "Frontend/Prelude.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace ptxlower {

/// Whether this has clang's wrappers of the host's C++ library.
static bool isWrapperFolder(const HeaderSearchOptions::Entry &Folder) {
  return StringRef(Folder.Path).ends_with("/cuda_wrappers");
}

Instance::Instance(const Job &J, const Resources &With, Result &Outcome)
    : J(J), Outcome(Outcome), Passes(J.Args.Passes),
      Memory(llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>()),
      CI(std::make_shared<CompilerInvocation>(With.CC1)) {
  CI.getFrontendOpts().DisableFree = With.ShortLived;
  CI.getCodeGenOpts().DisableFree = With.ShortLived;
  CI.getCodeGenOpts().ClearASTBeforeBackend = false;
  findLibdevice(CI, Passes);
  Passes.IsWholeProgram |=
      !J.IsIR && !J.Args.Relocatable && J.Args.Emit != OutputKind::LLVM;
  Passes.DropCookies = J.Args.Emit == OutputKind::LLVM;

  auto Files = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(
      llvm::vfs::getRealFileSystem());
  Files->pushOverlay(Memory);
  mountHeaders();
  if (J.Args.IsNVRTC) {
    // This leaves out clang's count of errors.
    CI.getDiagnosticOpts().ShowCarets = false;
    Log = std::make_unique<RuntimeLog>(Outcome, CI.getDiagnosticOpts());
  } else {
    Log = std::make_unique<DiagnosticLog>(Outcome, CI.getDiagnosticOpts());
  }
  CI.createVirtualFileSystem(Files, Log.get());
  CI.setVerboseOutputStream(Log->stream());
}

void Instance::addFile(const Twine &Path, StringRef Contents) {
  HasFilesInMemory = true;
  Memory->addFileNoOwn(Path, /*ModificationTime=*/0,
                       llvm::MemoryBufferRef(Contents, ""));
}

/// The wheel runs without clang, and without cuRAND.
void Instance::mountMissingHeaders() {
  HeaderSearchOptions &Search = CI.getHeaderSearchOpts();
  std::string Resources = Search.ResourceDir + "/include/";
  // Clang's wrapper includes this only to correct its declarations.
  constexpr StringRef FromCuRAND = "curand_mtgp32_kernel.h";
  if (!J.Args.RuntimeDialect &&
      !llvm::sys::fs::exists(J.Where.Toolkit + "/include/" + FromCuRAND))
    addFile(Resources + FromCuRAND, "");
  if (llvm::sys::fs::exists(Resources + CUDAWrapper))
    return;
  for (auto [Name, Text] : clangHeaders())
    addFile(Resources + Name, Text);
  // Debian's driver leaves out the folder if it does not exist.
  auto Wrappers = llvm::find_if(Search.UserEntries, isWrapperFolder);
  if (Wrappers != Search.UserEntries.end())
    Search.UserEntries.emplace(std::next(Wrappers), Resources, frontend::System,
                               /*isFramework=*/false, /*ignoreSysRoot=*/true);
}

void Instance::mountHeaders() {
  mountMissingHeaders();
  for (const Header &H : J.Input.Headers) {
    bool IsAbsolute = llvm::sys::path::is_absolute(H.Name);
    std::string Path = IsAbsolute ? H.Name : MemoryHeaderFolder.str() + H.Name;
    addFile(Path, H.Text);
    // A quoted #include looks beside the source first.
    SmallString<128> Beside(llvm::sys::path::parent_path(J.Input.Name));
    llvm::sys::path::append(Beside, H.Name);
    if (!IsAbsolute)
      Memory->addHardLink(Beside, Path);
  }
  auto SearchFirst = [&](StringRef Folder) {
    auto &Entries = CI.getHeaderSearchOpts().UserEntries;
    Entries.emplace(Entries.begin(), Folder.drop_back(), frontend::Angled,
                    /*isFramework=*/false, /*ignoreSysRoot=*/true);
  };
  if (!J.Input.Headers.empty())
    SearchFirst(MemoryHeaderFolder);
  if (J.Args.RuntimeDialect) {
    for (const Header &H : runtimeHeaders())
      addFile(H.Name, H.Text);
    SearchFirst(RuntimeHeaderFolder);
    CI.getHeaderSearchOpts().AddPath(StandardHeaderFolder, frontend::After,
                                     /*IsFramework=*/false,
                                     /*IgnoreSysRoot=*/true);
    llvm::erase_if(CI.getHeaderSearchOpts().UserEntries, isWrapperFolder);
  }
}

void Instance::setMainFile(StringRef Name, StringRef Text) {
  FrontendInputFile &Input = CI.getFrontendOpts().Inputs.front();
  Input = FrontendInputFile(Name, Input.getKind());
  CI.getCodeGenOpts().MainFileName = llvm::sys::path::filename(Name);
  // This keeps static kernels apart in a link. Clang would use the file's
  // inode.
  if (std::string &Unique = CI.getLangOpts().CUID;
      J.Args.Relocatable && Unique.empty())
    Unique = llvm::utohexstr(
        llvm::xxh3_64bits((Name + Text + llvm::join(J.Args.Clang, " ")).str()));
  MainFile = llvm::MemoryBuffer::getMemBuffer(Text, Name);
  CI.getPreprocessorOpts().addRemappedFile(Name, MainFile.get());
  CI.getPreprocessorOpts().RetainRemappedFileBuffers = true;
}

void Instance::start() {
  CI.createDiagnostics(Log.get(), /*ShouldOwnClient=*/false);
}

void Instance::run(FrontendAction &Action) {
  start();
  CI.setOutputStream(outputStream());
  CI.ExecuteAction(Action);
}

std::unique_ptr<llvm::raw_pwrite_stream> Instance::outputStream() {
  return std::make_unique<llvm::raw_svector_ostream>(Output);
}

void Instance::finish() {
  Outcome.Succeeded = Log->getNumErrors() == 0;
  if (Outcome.Succeeded)
    Outcome.Output = Output.str();
}

} // namespace ptxlower
