//===- Instance.cpp - A CompilerInstance, set up for a job ----------------===//

#include "Driver/Clang/Instance.h"
#include "Driver/Clang/ClangHeaders.h"
#include "Driver/Clang/NVRTCHeaders.h"
#include "Driver/Clang/NVRTCLog.h"
#include "Driver/Clang/ResultKeys.h"
#include "Frontend/Backend.h"
#include "Frontend/Prelude.h"
#include "Support/Files.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace ptxlower {

/// Whether this has clang's wrappers of the host's C++ library.
static bool isWrapperFolder(const HeaderSearchOptions::Entry &Folder) {
  return StringRef(Folder.Path).ends_with("/cuda_wrappers");
}

Instance::Instance(const Job &J, const Resources &With, Verdict &Outcome)
    : J(J), Outcome(Outcome), Language(J.Args.Language), Passes(J.Args.Passes),
      Memory(makeMemoryFiles()),
      CI(std::make_shared<CompilerInvocation>(With.CC1)) {
  CI.getFrontendOpts().DisableFree = With.ShortLived;
  CI.getCodeGenOpts().DisableFree = With.ShortLived;
  CI.getCodeGenOpts().ClearASTBeforeBackend = With.ShortLived;
  findLibdevice(CI, Passes);
  Passes.DropCookies = J.Emit == OutputKind::LLVM;
  Passes.TracksLocations = With.TracksLocations;
  Passes.OnModule = [&Outcome](llvm::Module &) { Outcome.HadModule = true; };
  if (std::optional<ResultCache::Keys> Keys = resultKeys(J, With))
    Results = std::make_unique<ResultCache>(*With.Cache, *Keys, *J.Input,
                                            Outcome, J.Args.CacheRemarks);
  if (J.Emit == OutputKind::PTX && !J.IsIR) {
    if (CI.getCodeGenOpts().getDebugInfo() ==
        llvm::codegenoptions::DebugDirectivesOnly)
      Passes.OnOptimized = [this](llvm::Module &M) { Lines.emplace().mark(M); };
    else if (With.Threads && KernelsApart::suits(CI))
      Kernels.emplace(CI, Passes, Results.get(), *With.Threads);
  }

  auto Files = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(
      Results ? Results->disk() : llvm::vfs::getRealFileSystem());
  Files->pushOverlay(Memory);
  mountHeaders();
  if (J.PosesAsNVRTC) {
    // This leaves out clang's count of errors.
    CI.getDiagnosticOpts().ShowCarets = false;
    Log = std::make_unique<NVRTCLog>(Outcome, CI.getDiagnosticOpts());
  } else {
    Log = std::make_unique<DiagnosticLog>(Outcome, CI.getDiagnosticOpts());
  }
  CI.createVirtualFileSystem(Files, Log.get());
  CI.setVerboseOutputStream(Log->stream());
}

bool Instance::addFile(const Twine &Path, StringRef Contents) {
  return Memory->addFileNoOwn(Path, /*ModificationTime=*/0,
                              llvm::MemoryBufferRef(Contents, ""));
}

void Instance::mountHeader(const Header &H) {
  bool IsAbsolute = llvm::sys::path::is_absolute(H.Name);
  std::string Path = IsAbsolute ? H.Name : MemoryHeaderFolder.str() + H.Name;
  if (Language.Of != Dialect::NVRTC) {
    addFile(Path, H.Text);
    // A quoted #include looks beside the source first.
    SmallString<128> Beside(llvm::sys::path::parent_path(J.Input->Name));
    llvm::sys::path::append(Beside, H.Name);
    if (!IsAbsolute)
      Memory->addHardLink(Beside, Path);
    return;
  }
  // To NVRTC a name is no path: it may have dots, or be another's folder.
  SmallString<128> Plain(Path);
  llvm::sys::path::remove_dots(Plain, /*remove_dot_dot=*/true);
  if (Plain != Path || !addFile(Path, H.Text)) {
    Path = (MemoryHeaderFolder + "<" + Twine(Language.NamedHeaders.size()) +
            ">" + llvm::sys::path::filename(H.Name))
               .str();
    addFile(Path, H.Text);
  }
  // Those of the prelude's stand-ins lead to it by themselves.
  if (!IsAbsolute && !Memory->exists(NVRTCHeaderFolder + H.Name))
    Language.NamedHeaders[H.Name] = Path;
}

void Instance::mountHeaders() {
  addFile(NotClangHeader, "#undef __clang__\n");
  addFile(PlaceholderFile, PlaceholderText);
  // Clang's wrapper includes this only to correct its declarations.
  constexpr StringRef FromCuRAND = "/curand_mtgp32_kernel.h";
  if (Language.Of != Dialect::NVRTC &&
      !llvm::sys::fs::exists(J.Where.Includes + FromCuRAND))
    addFile(ClangFolder + "/include" + FromCuRAND, "");
  if (Language.Of == Dialect::NVRTC)
    for (const Header &H : nvrtcHeaders())
      addFile(H.Name, H.Text);
  for (const Header &H : J.Input->Headers)
    mountHeader(H);
  auto SearchFirst = [&](StringRef Folder) {
    auto &Entries = CI.getHeaderSearchOpts().UserEntries;
    Entries.emplace(Entries.begin(), Folder.drop_back(), frontend::Angled,
                    /*isFramework=*/false, /*ignoreSysRoot=*/true);
  };
  if (!J.Input->Headers.empty())
    SearchFirst(MemoryHeaderFolder);
  if (Language.Of == Dialect::NVRTC) {
    SearchFirst(NVRTCHeaderFolder);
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
  if (CI.getLangOpts().CUID.empty())
    CI.getLangOpts().CUID = J.UnitID;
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

void Instance::exchangeResults() {
  StringRef RuleFile = CI.getDependencyOutputOpts().OutputFile;
  std::string Written =
      RuleFile.empty() ? ""
                       : expectedToOptional(readInput(RuleFile)).value_or("");
  std::string Rule = Written;
  Results->finish(Outcome.Succeeded, Output, Rule);
  if (Rule != Written)
    if (llvm::Error Failure = writeOutput(RuleFile, Rule))
      addError(Outcome, std::move(Failure));
}

void Instance::finish() {
  Outcome.NeedsWholeModule = Kernels && Kernels->hasFailed();
  Outcome.Succeeded = Log->getNumErrors() == 0 && !Outcome.NeedsWholeModule;
  if (Kernels && Outcome.Succeeded)
    Output = Kernels->complete(Output);
  if (Lines && Outcome.Succeeded)
    Output = Lines->rewrite(Output);
  if (Results)
    exchangeResults();
  if (!Outcome.Succeeded)
    return;
  Outcome.Output = Output.str();
  if (std::optional<Target> Stated = J.Args.Passes.ForcedTarget;
      Stated && J.Emit == OutputKind::PTX) {
    restate(Outcome.Output, "\n.version ", ptxVersionName(Stated->PTX));
    restate(Outcome.Output, "\n.target ", Stated->name());
  }
}

} // namespace ptxlower
