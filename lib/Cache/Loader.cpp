//===- Loader.cpp - Starts a compile from a chain of layers ---------------===//

#include "Cache/Loader.h"
#include "Cache/Internals.h"
#include "Dialect/Engine.h"
#include "Frontend/LibraryTemplates.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/MultiplexExternalSemaSource.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaCUDA.h"
#include "clang/Serialization/ASTReader.h"
#include "clang/Serialization/InMemoryModuleCache.h"
#include "clang/Serialization/ModuleCache.h"

using namespace clang;

namespace ptxlower {
namespace {

/// Keeps a layer's memory for as long as clang refers to it.
class SharedAST : public llvm::MemoryBuffer {
public:
  explicit SharedAST(std::shared_ptr<MemoryBuffer> AST) : AST(std::move(AST)) {
    init(this->AST->getBufferStart(), this->AST->getBufferEnd(),
         /*RequiresNullTerminator=*/false);
  }
  BufferKind getBufferKind() const override { return AST->getBufferKind(); }

private:
  std::shared_ptr<MemoryBuffer> AST;
};

/// Clang may load the fields of a class alone, and then puts the other members
/// before them. Debug info would show that order.
class WholeClasses : public MultiplexExternalSemaSource {
public:
  explicit WholeClasses(IntrusiveRefCntPtr<ASTReader> Reader)
      : MultiplexExternalSemaSource(
            std::move(Reader),
            llvm::makeIntrusiveRefCnt<ExternalSemaSource>()) {}

  static void install(CompilerInstance &CI) {
    auto Source = llvm::makeIntrusiveRefCnt<WholeClasses>(CI.getASTReader());
    CI.getASTContext().setExternalSource(Source);
    Source->incrementGeneration(CI.getASTContext());
  }

  void FindExternalLexicalDecls(const DeclContext *Scope,
                                llvm::function_ref<bool(Decl::Kind)> IsWanted,
                                SmallVectorImpl<Decl *> &Result) override {
    bool IsClass = Scope->isRecord();
    if (IsClass)
      Scope->setHasExternalLexicalStorage(false);
    MultiplexExternalSemaSource::FindExternalLexicalDecls(
        Scope, [&](Decl::Kind K) { return IsClass || IsWanted(K); }, Result);
  }
};

} // namespace

/// The first file that ends is "<command line>", with its macros defined.
struct Loader::Trigger : PPCallbacks {
  explicit Trigger(Loader &Owner) : Owner(&Owner) {}
  void FileChanged(SourceLocation, FileChangeReason Reason,
                   SrcMgr::CharacteristicKind, FileID) override {
    if (Owner && Reason == ExitFile)
      std::exchange(Owner, nullptr)->resume();
  }
  Loader *Owner;
};

std::string virtualName(const Layer &L) {
  return "/<ptxlower>/" + llvm::utohexstr(L.Stored.Hash) + ".pch";
}

/// Clang drops each "./" from a stored path, but shows the first name that it
/// knew a file by.
static void keepSpellings(const Layer &L, SourceManager &SM) {
  for (const Dependency &D : L.Conditions.Files) {
    StringRef Path = D.Path;
    if (D.What == Dependency::Kind::Contents &&
        (Path.starts_with("./") || Path.contains("/./") || Path.contains("//")))
      if (auto File = SM.getFileManager().getOptionalFileRef(Path))
        SM.setFileIsTransient(*File);
  }
}

Loader::Loader(CompilerInstance &CI, Dialect::Owner Rules, Chain Below,
               std::string Predefines)
    : CI(CI), Layers(std::move(Below)), Rules(Rules),
      Predefines(std::move(Predefines)) {
  if (Layers.Links.empty())
    return;
  PreprocessorOptions &Options = CI.getPreprocessorOpts();
  for (const Link &L : Layers.Links) {
    Options.ImplicitPCHInclude = virtualName(*L.Contents);
    CI.getFileManager().getVirtualFileRef(Options.ImplicitPCHInclude,
                                          L.Contents->AST->getBufferSize(), 0);
    CI.getModuleCache().getInMemoryModuleCache().addBuiltPCM(
        Options.ImplicitPCHInclude,
        std::make_unique<SharedAST>(L.Contents->AST));
    keepSpellings(*L.Contents, CI.getSourceManager());
  }
  // The cache has made stricter checks than clang would.
  Options.DisablePCHOrModuleValidation = DisableValidationForModuleKind::All;
  // The reader would list every input file, and the layers themselves.
  Collectors.swap(dependencyCollectors(CI));
  CI.getPreprocessor().addPPCallbacks(std::make_unique<Trigger>(*this));
}

void Loader::restoreWarningStates() {
  DiagnosticsEngine &Diagnostics = CI.getDiagnostics();
  SourceManager &SM = CI.getSourceManager();
  for (auto [Depth, L] : llvm::enumerate(Layers.Links)) {
    const LayerEffects &Effects = L.Contents->Effects;
    for (uint32_t I = 0; I < Effects.PoppedWarnings; ++I)
      popWarningState(Diagnostics);
    for (StoredLocation Push : Effects.PushedWarnings)
      pushWarningStateAt(Diagnostics, location(Depth, Push));
    resumeWarningStateAt(Diagnostics, SM.getLocForEndOfFile(SM.getFileID(
                                          location(Depth, Effects.Source))));
  }
}

void Loader::Initialize(ASTContext &) {
  CI.getPreprocessor().setPredefines(std::move(Predefines));
  if (Layers.Links.empty())
    return;
  Collectors.swap(dependencyCollectors(CI));
  for (const Link &L : Layers.Links)
    Files.push_back(CI.getASTReader()->getModuleManager().lookupByFileName(
        virtualName(*L.Contents)));
  restoreWarningStates();
  for (auto [Depth, L] : llvm::enumerate(Layers.Links))
    for (StoredDecl D : L.Contents->Effects.Adjusted)
      Adjusted.insert(declID(Depth, D).getRawValue());
  if (CI.getLangOpts().CompilingPCH ||
      CI.getCodeGenOpts().hasReducedDebugInfo())
    WholeClasses::install(CI);
  // With C++20's modules, clang would look each builtin up in each layer now.
  HadModules = CI.getLangOpts().Modules;
  CI.getLangOpts().Modules = false;
}

void Loader::InitializeSema(Sema &) { CI.getLangOpts().Modules |= HadModules; }

bool Loader::HandleTopLevelDecl(DeclGroupRef Group) {
  for (Decl *D : Group)
    if (!Layers.Links.empty() && overloadsLibraryFunction(*D)) {
      rejectSource();
      CI.getDiagnostics().Report(D->getLocation(),
                                 diag::err_fe_backend_unsupported)
          << "this adds an overload to a library whose templates the header "
             "cache has instantiated";
    }
  return true;
}

void Loader::HandleInterestingDecl(DeclGroupRef Group) {
  for (Decl *D : Group) {
    if (!Adjusted.erase(D->getGlobalID().getRawValue()))
      continue;
    if (auto *Variable = dyn_cast<VarDecl>(D))
      CI.getSema().CUDA().MaybeAddConstantAttr(Variable);
    RuleEngine::define(Rules, cast<DeclaratorDecl>(*D));
  }
}

SourceLocation Loader::location(size_t Depth, StoredLocation Stored) const {
  // The layers below had the same place when this one was built.
  SourceLocation Raw = SourceLocation::getFromRawEncoding(Stored);
  if (Raw.isInvalid() || CI.getSourceManager().isLoadedSourceLocation(Raw))
    return Raw;
  return CI.getASTReader()->TranslateSourceLocation(*Files[Depth], Raw);
}

GlobalDeclID Loader::declID(size_t Depth, StoredDecl Stored) const {
  ASTReader &Reader = *CI.getASTReader();
  serialization::ModuleFile &File = *Files[Depth];
  return Reader.getGlobalDeclID(File, LocalDeclID::get(Reader, File, Stored));
}

Decl *Loader::decl(size_t Depth, StoredDecl Stored) const {
  return CI.getASTReader()->GetDecl(declID(Depth, Stored));
}

void Loader::restorePushedMacros() {
  Preprocessor &PP = CI.getPreprocessor();
  size_t Top = Layers.Links.size() - 1;
  for (const PushedMacro &Pushed :
       Layers.Links[Top].Contents->Effects.PushedMacros) {
    IdentifierInfo *Name = PP.getIdentifierInfo(Pushed.Name);
    MacroInfo *Definition = nullptr;
    for (MacroDirective *Past = PP.getLocalMacroDirectiveHistory(Name); Past;
         Past = Past->getPrevious())
      if (auto *Define = dyn_cast<DefMacroDirective>(Past);
          Define && Define->getInfo()->getDefinitionLoc() ==
                        location(Top, Pushed.Location))
        Definition = Define->getInfo();
    if (Definition)
      Definition->setIsAllowRedefinitionsWithoutWarning(true);
    pushedMacros(PP)[Name].push_back(Definition);
  }
}

void Loader::resume() {
  size_t Top = Layers.Links.size() - 1;
  const LayerEffects &Effects = Layers.Links[Top].Contents->Effects;
  CI.getPreprocessor().setCounterValue(Effects.Counter);
  restorePushedMacros();
  ASTContext &AST = CI.getASTContext();
  for (auto [Depth, L] : llvm::enumerate(Layers.Links))
    for (const StoredSection &Each : L.Contents->Effects.Sections)
      AST.SectionInfos[Each.Name] = {cast<NamedDecl>(decl(Depth, Each.First)),
                                     SourceLocation(), Each.Flags};
  for (StoredDecl D : Effects.UsedByHost)
    AST.CUDADeviceVarODRUsedByHost.insert(cast<VarDecl>(decl(Top, D)));
  for (StoredDecl D : Effects.ExternalUsedByHost)
    AST.CUDAExternalDeviceDeclODRUsedByHost.insert(
        cast<ValueDecl>(decl(Top, D)));
  for (StoredDecl D : Effects.UnusedFields)
    CI.getSema().UnusedPrivateFields.insert(cast<NamedDecl>(decl(Top, D)));
  for (StoredDecl D : Effects.Referenced)
    decl(Top, D)->setReferenced();
}

} // namespace ptxlower
