//===- PrecompiledHeader.cpp - Makes and uses a pruned header -------------===//

#include "Driver/PrecompiledHeader.h"
#include "Driver/Pruning.h"
#include "Driver/SourceAction.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Serialization/ASTWriter.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SmallVectorMemoryBuffer.h"

using namespace clang;
namespace path = llvm::sys::path;

namespace ptxlower {
namespace {

/// Notes each path that clang looks for on disk, found or not.
struct RecordingFileSystem : llvm::vfs::ProxyFileSystem {
  RecordingFileSystem() : ProxyFileSystem(llvm::vfs::getRealFileSystem()) {}

  llvm::ErrorOr<llvm::vfs::Status> status(const Twine &Path) override {
    llvm::ErrorOr<llvm::vfs::Status> Status = ProxyFileSystem::status(Path);
    note(Path, Status);
    return Status;
  }
  bool exists(const Twine &Path) override {
    return static_cast<bool>(status(Path));
  }
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const Twine &Path) override {
    auto File = ProxyFileSystem::openFileForRead(Path);
    note(Path, File ? (*File)->status() : File.getError());
    return File;
  }

  void note(const Twine &Path, const llvm::ErrorOr<llvm::vfs::Status> &Status) {
    PathKind Kind = PathKind::Missing;
    if (Status)
      Kind = Status->isDirectory() ? PathKind::Folder : PathKind::File;
    Paths.try_emplace(Path.str(), Kind);
  }

  std::map<std::string, PathKind> Paths;
};

/// Watches for preprocessor state that a precompiled header cannot carry.
struct Watcher : PPCallbacks {
  explicit Watcher(const Preprocessor &PP) : PP(PP) {}

  void MacroExpands(const Token &Name, const MacroDefinition &Definition,
                    SourceRange, const MacroArgs *) override {
    if (Definition.getMacroInfo()->isBuiltinMacro())
      IsVolatile |= llvm::is_contained(
          {"__DATE__", "__TIME__", "__TIMESTAMP__", "__BASE_FILE__"},
          Name.getIdentifierInfo()->getName());
  }
  void LexedFileChanged(FileID, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind, FileID Previous,
                        SourceLocation) override {
    PastPrelude |= Reason == LexedFileChangeReason::ExitFile &&
                   Previous == PP.getPredefinesFileID();
  }
  void PragmaDirective(SourceLocation Location, PragmaIntroducerKind) override {
    // The CUDA prelude leaves macros pushed that nothing ever pops.
    const SourceManager &SM = PP.getSourceManager();
    if (!PastPrelude && SM.isInSystemHeader(Location))
      return;
    auto [File, Offset] = SM.getDecomposedSpellingLoc(Location);
    StringRef Line = SM.getBufferData(File).substr(Offset).split('\n').first;
    PushedMacros += Line.contains("push_macro") - Line.contains("pop_macro");
  }

  const Preprocessor &PP;
  bool PastPrelude = false;
  bool IsVolatile = false;
  int PushedMacros = 0;
};

class WriteAction : public ASTFrontendAction {
public:
  /// Reads what the header depends on while clang still holds it.
  CacheEntry Entry;
  IntrusiveRefCntPtr<RecordingFileSystem> Disk =
      llvm::makeIntrusiveRefCnt<RecordingFileSystem>();

protected:
  TranslationUnitKind getTranslationUnitKind() override { return TU_Prefix; }
  bool BeginSourceFileAction(CompilerInstance &CI) override {
    CI.getLangOpts().CompilingPCH = true;
    auto Callbacks = std::make_unique<Watcher>(CI.getPreprocessor());
    Watch = Callbacks.get();
    CI.getPreprocessor().addPPCallbacks(std::move(Callbacks));
    return true;
  }
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef) override {
    // Without timestamps, a header that was only touched is still recognized.
    return std::make_unique<PCHGenerator>(
        CI.getPreprocessor(), CI.getModuleCache(), "-", "", Buffer,
        CI.getCodeGenOpts(), ArrayRef<std::shared_ptr<ModuleFileExtension>>(),
        /*AllowASTWithErrors=*/false, /*IncludeTimestamps=*/false);
  }
  void EndSourceFileAction() override;

private:
  std::shared_ptr<PCHBuffer> Buffer = std::make_shared<PCHBuffer>();
  Watcher *Watch = nullptr;
  int64_t Started = currentTime();
};

/// Skips the preamble, and restores what pruning took out.
class ResumingConsumer : public DeferredDiagnosticRestorer {
public:
  explicit ResumingConsumer(unsigned PreambleSize)
      : PreambleSize(PreambleSize) {}
  void InitializeSema(Sema &S) override {
    S.getPreprocessor().setSkipMainFilePreamble(
        PreambleSize, /*StartOfLine=*/PreambleSize == 0);
    DeferredDiagnosticRestorer::InitializeSema(S);
  }

private:
  unsigned PreambleSize;
};

} // namespace

void WriteAction::EndSourceFileAction() {
  CompilerInstance &CI = getCompilerInstance();
  SourceManager &SM = CI.getSourceManager();
  bool HasRelativePath = false;
  bool ShowsPaths = CI.getCodeGenOpts().getDebugInfo() >
                    llvm::codegenoptions::LocTrackingOnly;
  for (const auto &[Path, Kind] : Disk->Paths) {
    Dependency &D = Entry.Dependencies.emplace_back(Dependency{Path, Kind});
    if (Kind == PathKind::Missing)
      D.recordAbsence(Started);
    OptionalFileEntryRef File =
        Kind == PathKind::File ? CI.getFileManager().getOptionalFileRef(Path)
                               : std::nullopt;
    if (!File || !SM.hasFileInfo(*File))
      continue;
    if (std::optional<llvm::MemoryBufferRef> Contents =
            SM.getMemoryBufferForFileOrNone(*File)) {
      StringRef Text = Contents->getBuffer();
      D.recordContents(Text, Started);
      HasRelativePath |= path::is_relative(Path);
      ShowsPaths |=
          !SM.isInSystemHeader(
              SM.getLocForStartOfFile(SM.translateFile(*File))) &&
          (Text.contains("source_location") || Text.contains("__builtin_FILE"));
    }
  }

  // Clang stores none of this: relative paths, which variables the host uses,
  // and the stacks of push_macro.
  const ASTContext &AST = CI.getASTContext();
  bool LosesState = (HasRelativePath && ShowsPaths) || Watch->IsVolatile ||
                    Watch->PushedMacros > 0 ||
                    !AST.CUDADeviceVarODRUsedByHost.empty() ||
                    !AST.CUDAExternalDeviceDeclODRUsedByHost.empty();
  if (Buffer->IsComplete && !LosesState)
    Entry.Header = std::make_unique<llvm::SmallVectorMemoryBuffer>(
        std::move(Buffer->Data), /*RequiresNullTerminator=*/false);
}

bool allowsPrecompiledHeader(CompilerInstance &CI, const Job &J) {
  const PreprocessorOptions &Preprocessor = CI.getPreprocessorOpts();
  // Full debug info describes declarations that no code uses.
  return J.Args.Emit != OutputKind::Preprocessed &&
         !CI.getCodeGenOpts().hasReducedDebugInfo() &&
         Preprocessor.ImplicitPCHInclude.empty() && !CI.getLangOpts().Modules &&
         !CI.getLangOpts().EmitAllDecls &&
         CI.getHeaderSearchOpts().VFSOverlayFiles.empty() &&
         !CI.getDependencyOutputOpts().ShowHeaderIncludes &&
         llvm::none_of(CI.getDiagnosticOpts().Warnings, [](StringRef Flag) {
           return Flag.ends_with("everything") ||
                  Flag.ends_with("unused-macros") || Flag == "system-headers";
         });
}

static std::string preamblePath(const Job &J, const Preamble &P) {
  SmallString<128> Path(P.UsesFolder ? path::parent_path(J.Input.Name)
                                     : "/<nowhere>");
  path::append(Path, "<preamble>");
  return Path.str().str();
}

/// Programs that compile at run time vary their macros from call to call, and
/// NVRTC's own prelude does not see them either.
static bool isLateMacro(const Job &J, const Preamble &P, StringRef Definition) {
  return J.Args.RuntimeDialect && P.Text.empty() &&
         !Definition.starts_with("__") && Definition != "NDEBUG";
}

static void keepMacros(PreprocessorOptions &Options, const Job &J,
                       const Preamble &P, bool Late) {
  llvm::erase_if(Options.Macros, [&](const auto &Macro) {
    return isLateMacro(J, P, Macro.first) != Late;
  });
}

bool isHiddenByMemoryHeader(const CacheEntry &Entry, const Job &J) {
  return llvm::any_of(J.Input.Headers, [&](const Header &H) {
    std::string Tail = path::is_absolute(H.Name) ? H.Name : "/" + H.Name;
    return llvm::any_of(Entry.Dependencies, [&](const Dependency &D) {
      return StringRef(D.Path).ends_with(Tail);
    });
  });
}

std::string cacheKey(CompilerInstance &CI, const Job &J, const Preamble &P) {
  std::string Key = J.GPU.name() + '\0' + preamblePath(J, P) + '\0' + P.Text;
  auto Add = [&](StringRef Part) { (Key += '\0') += Part; };
  for (auto Word = J.CC1.Words.begin(); Word != J.CC1.Words.end(); ++Word) {
    if (*Word == "-dependency-file" || *Word == "-MT" ||
        ((*Word == "-D" || *Word == "-U") && isLateMacro(J, P, Word[1])))
      ++Word;
    else if (!StringRef(*Word).contains("-compilation-dir=") &&
             *Word != "-fcolor-diagnostics")
      Add(*Word);
  }

  const PreprocessorOptions &Preprocessor = CI.getPreprocessorOpts();
  bool UsesWorkingFolder =
      P.UsesFolder || Preprocessor.Includes.size() > 1 ||
      !Preprocessor.MacroIncludes.empty() ||
      llvm::any_of(CI.getHeaderSearchOpts().UserEntries, [](const auto &Entry) {
        return path::is_relative(Entry.Path);
      });
  if (UsesWorkingFolder)
    if (llvm::ErrorOr<std::string> Folder =
            CI.getVirtualFileSystem().getCurrentWorkingDirectory())
      Add(*Folder);
  return Key;
}

CacheEntry buildPrecompiledHeader(const Job &J, const Preamble &P) {
  // An entry outlives the request's headers, so it must not use them. The
  // compile that follows can reuse what this one frees.
  Request DiskOnly;
  Job Freeing{DiskOnly, J.Args, J.Source, J.GPU, J.CC1, /*ShortLived=*/false};
  SourceAction<WriteAction> Action(Freeing, createPruner());
  Instance I(Freeing, Action.Disk);
  I.clang().getDependencyOutputOpts() = {};
  // These serve checks that are off when the header is used.
  I.clang().getHeaderSearchOpts().ModulesSkipDiagnosticOptions = true;
  I.clang().getHeaderSearchOpts().ModulesSkipHeaderSearchPaths = true;
  keepMacros(I.clang().getPreprocessorOpts(), J, P, /*Late=*/false);
  I.setMainFile(preamblePath(J, P), P.Text);
  I.run(Action);
  // A compile from the header would not repeat its warnings.
  if (!I.finish().Diagnostics.empty())
    Action.Entry.Header.reset();
  return std::move(Action.Entry);
}

std::unique_ptr<ASTConsumer> usePrecompiledHeader(Instance &I, const Job &J,
                                                  const Preamble &P,
                                                  StringRef Header) {
  PreprocessorOptions &Options = I.clang().getPreprocessorOpts();
  Options.ImplicitPCHInclude = "/<preamble>.pch";
  I.mount(Options.ImplicitPCHInclude, Header);
  // The cache has made stricter checks than clang would.
  Options.DisablePCHOrModuleValidation = DisableValidationForModuleKind::All;
  Options.UsePredefines = false;
  keepMacros(Options, J, P, /*Late=*/true);
  Options.Includes.clear();
  Options.MacroIncludes.clear();
  return std::make_unique<ResumingConsumer>(P.Size);
}

} // namespace ptxlower
