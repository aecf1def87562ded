//===- Instance.cpp - A CompilerInstance, set up for a job ----------------===//

#include "Driver/Instance.h"
#include "Driver/RuntimeDialect.h"
#include "Frontend/Attach.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace ptxlower {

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
  Log = std::make_unique<DiagnosticLog>(Outcome, CI.getDiagnosticOpts());
  CI.createVirtualFileSystem(Files, Log.get());
  CI.setVerboseOutputStream(Log->stream());
}

void Instance::addFile(const Twine &Path, StringRef Contents) {
  Memory->addFileNoOwn(Path, /*ModificationTime=*/0,
                       llvm::MemoryBufferRef(Contents, ""));
}

void Instance::mountHeaders() {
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
    // These wrap the host's C++ library.
    llvm::erase_if(CI.getHeaderSearchOpts().UserEntries, [](const auto &Entry) {
      return StringRef(Entry.Path).ends_with("/cuda_wrappers");
    });
  }
}

void Instance::setMainFile(StringRef Name, StringRef Text) {
  FrontendInputFile &Input = CI.getFrontendOpts().Inputs.front();
  Input = FrontendInputFile(Name, Input.getKind());
  CI.getCodeGenOpts().MainFileName = llvm::sys::path::filename(Name);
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
