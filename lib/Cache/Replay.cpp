//===- Replay.cpp - Makes a compile look as if it had parsed its layers ---===//

#include "Cache/Replay.h"
#include "Basic/Assert.h"
#include "Cache/Internals.h"
#include "Cache/Loader.h"
#include "Frontend/EmissionOrder.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Basic/SourceManagerInternals.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/Utils.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace ptxlower {
namespace {

class Replayer : public Loader {
public:
  Replayer(CompilerInstance &CI, Preamble P, Chain Layers,
           std::string Predefines, std::shared_ptr<EmissionQueue> Queue,
           std::function<void()> OnUnfitSource)
      : Loader(CI, P.Language.Of, std::move(Layers), std::move(Predefines)),
        P(std::move(P)), Queue(std::move(Queue)),
        OnUnfitSource(std::move(OnUnfitSource)) {}

  void Initialize(ASTContext &AST) override;
  void HandleInterestingDecl(DeclGroupRef Group) override;
  void HandleTranslationUnit(ASTContext &AST) override;

private:
  void resume() override;
  void rejectSource() override { OnUnfitSource(); }
  void placeSource(size_t Depth);
  void listPrerequisites(const Link &L);
  void report(size_t Depth, const StoredMessage &Message);
  CharSourceRange range(size_t Depth, const StoredRange &Stored) const {
    return {{location(Depth, Stored.Begin), location(Depth, Stored.End)},
            Stored.EndsAtToken};
  }
  const LayerEffects &effects(size_t Depth) const {
    return Layers.Links[Depth].Contents->Effects;
  }

  Preamble P;
  std::shared_ptr<EmissionQueue> Queue;
  std::function<void()> OnUnfitSource;
  llvm::DenseMap<GlobalDeclID, std::pair<size_t, const DeferredMessages *>>
      Deferred;
};

} // namespace

/// Gives the directives in a layer's source the file names and lines that they
/// have in this compile.
void Replayer::placeSource(size_t Depth) {
  SourceManager &SM = CI.getSourceManager();
  std::vector<LineEntry> Markers;
  auto Mark = [&](unsigned Offset, ArrayRef<Place> Places) {
    PTXLOWER_ASSERT(Places.size() < MarkerSpace);
    unsigned Includer = 0;
    Offset -= MarkerSpace;
    for (const Place &Each : Places) {
      // A marker numbers the line after it, and an includer is on its own line.
      Markers.push_back(LineEntry::get(
          Offset, Each.Line + (&Each != &Places.back()),
          SM.getLineTableFilenameID(Each.File), SrcMgr::C_User, Includer));
      Includer = Offset++;
    }
  };
  const Link &L = Layers.Links[Depth];
  for (const ConsultedMacro &Consulted : L.Contents->Conditions.Macros)
    for (const FlagMacro &M : P.Macros)
      if (M.Directive == Consulted.Directive)
        Mark(Consulted.Offset, {Place{"<built-in>", P.FlagsLine},
                                Place{"<command line>", M.Line}});
  PTXLOWER_ASSERT(P.stepsToRun(L.Begin, L.End).size() ==
                  effects(Depth).StepOffsets.size());
  PTXLOWER_ASSERT(Depth < Chain::MaxLinks);
  for (auto [S, Offset] :
       llvm::zip(P.stepsToRun(L.Begin, L.End), effects(Depth).StepOffsets))
    Mark(Offset, S->Places);

  FileID Source = SM.getFileID(location(Depth, effects(Depth).Source));
  SM.getLineTable().AddEntry(Source, Markers);
  auto &Entry = const_cast<SrcMgr::SLocEntry &>(SM.getSLocEntry(Source));
  SrcMgr::FileInfo Info = SrcMgr::FileInfo::get(
      location(0, effects(0).Anchor).getLocWithOffset(static_cast<int>(Depth)),
      const_cast<SrcMgr::ContentCache &>(Entry.getFile().getContentCache()),
      SrcMgr::C_User, Entry.getFile().getName());
  Info.setHasLineDirectives();
  Entry = SrcMgr::SLocEntry::get(Entry.getOffset(), Info);
}

void Replayer::Initialize(ASTContext &AST) {
  Loader::Initialize(AST);
  // Locations are ordered through a common includer. An unreadable one ends a
  // stack of includes without showing in it.
  SourceManager &SM = CI.getSourceManager();
  joinLoadedFiles(SM);
  SM.getSLocEntry(SM.getFileID(location(0, effects(0).Anchor)))
      .getFile()
      .getContentCache()
      .IsBufferInvalid = true;
  for (size_t Depth = 0; Depth < Layers.Links.size(); ++Depth) {
    placeSource(Depth);
    for (const DeferredMessages &Each : effects(Depth).Deferred)
      Deferred[declID(Depth, Each.Function)] = {Depth, &Each};
  }
}

void Replayer::listPrerequisites(const Link &L) {
  std::vector<const PreambleStep *> Steps = P.stepsToRun(L.Begin, L.End);
  for (const auto &Collector : dependencyCollectors(CI)) {
    auto Add = [&](StringRef Name, bool IsSystem) {
      Collector->maybeAddDependency(
          llvm::sys::path::remove_leading_dotslash(Name), /*FromModule=*/false,
          IsSystem, /*IsModuleFile=*/false, /*IsMissing=*/false);
    };
    for (const Prerequisite &Each : L.Contents->Effects.Prerequisites) {
      for (const Place &Includer : llvm::drop_begin(Steps[Each.Step]->Places))
        Add(Includer.File, /*IsSystem=*/false);
      Add(Each.Name, Each.IsSystem);
    }
  }
}

void Replayer::report(size_t Depth, const StoredMessage &Message) {
  SmallVector<CharSourceRange> Ranges;
  for (const StoredRange &Stored : Message.Ranges)
    Ranges.push_back(range(Depth, Stored));
  SmallVector<FixItHint> Fixes;
  for (const StoredFix &Fix : Message.Fixes)
    Fixes.push_back(
        FixItHint::CreateReplacement(range(Depth, Fix.Remove), Fix.Insert));
  CI.getDiagnostics().Report(StoredDiagnostic(
      static_cast<DiagnosticsEngine::Level>(Message.Level), Message.ID,
      Message.Text,
      FullSourceLoc(location(Depth, Message.Location), CI.getSourceManager()),
      Ranges, Fixes));
}

void Replayer::resume() {
  Loader::resume();
  // Sema skips its check if this is empty, before it loads any function.
  if (!Deferred.empty())
    CI.getSema().DeviceDeferredDiags[nullptr];
  for (const Link &L : Layers.Links)
    listPrerequisites(L);
  // Any layer may hold warnings about the command line, and those come first.
  for (bool AboutFlags : {true, false})
    for (size_t Depth = 0; Depth < Layers.Links.size(); ++Depth) {
      const LayerEffects &Effects = effects(Depth);
      bool IsAboutFlags = false;
      for (const StoredMessage &Message : Effects.Messages) {
        if (Message.Level != DiagnosticsEngine::Note)
          IsAboutFlags =
              Message.Location - Effects.Source < Effects.StepOffsets.front();
        if (IsAboutFlags == AboutFlags)
          report(Depth, Message);
      }
    }
}

void Replayer::HandleInterestingDecl(DeclGroupRef Group) {
  Loader::HandleInterestingDecl(Group);
  for (Decl *D : Group) {
    auto [Depth, Found] = Deferred.lookup(D->getCanonicalDecl()->getGlobalID());
    if (!Found)
      continue;
    Deferred.erase(D->getCanonicalDecl()->getGlobalID());
    Sema &S = CI.getSema();
    for (const StoredMessage &Message : Found->Messages) {
      // No flag changes the level of a custom warning again.
      unsigned Kind = diag::err_fe_backend_plugin;
      if (Message.Level == DiagnosticsEngine::Note)
        Kind = diag::note_fe_backend_plugin;
      else if (Message.ID == diag::warn_fe_backend_plugin)
        Kind = Message.ID;
      else if (Message.Level == DiagnosticsEngine::Warning)
        Kind = S.Diags.getCustomDiagID(DiagnosticsEngine::Warning, "%0");
      PartialDiagnostic Restored = S.PDiag(Kind);
      Restored << Message.Text;
      for (const StoredRange &Stored : Message.Ranges)
        Restored << range(Depth, Stored);
      S.DeviceDeferredDiags[cast<FunctionDecl>(D)].emplace_back(
          location(Depth, Message.Location), std::move(Restored));
    }
  }
}

void Replayer::HandleTranslationUnit(ASTContext &) {
  std::vector<Emission> Cached;
  bool DescribesTypes = CI.getCodeGenOpts().hasReducedDebugInfo();
  for (size_t Depth = 0; Depth < Layers.Links.size(); ++Depth) {
    for (const StoredEmission &Stored : effects(Depth).Emissions)
      if (auto What = static_cast<Emission::Kind>(Stored.What);
          What != Emission::Kind::DebugInfo || DescribesTypes)
        Cached.push_back({What, decl(Depth, Stored.Subject)});
    // Loading one is enough to put it into the queue.
    for (StoredDecl Function : effects(Depth).CalledByName)
      decl(Depth, Function);
    if (DescribesTypes)
      for (StoredDecl Type : effects(Depth).RequiredTypes)
        cast<TagDecl>(decl(Depth, Type))->setCompleteDefinitionRequired();
  }
  Queue->Arrived.insert(Queue->Arrived.begin(), Cached.begin(), Cached.end());
}

/// The source goes on inside these.
static void reopenConditionals(Preprocessor &PP, ArrayRef<PreambleStep> Steps) {
  const SourceManager &SM = PP.getSourceManager();
  SmallVector<PPConditionalInfo> Open;
  for (const PreambleStep &S : Steps)
    if (S.OpensAt)
      Open.push_back({SM.getComposedLoc(SM.getMainFileID(), *S.OpensAt),
                      /*WasSkipping=*/false, /*FoundNonSkip=*/true,
                      S.OpensElse});
  if (!Open.empty())
    PP.setReplayablePreambleConditionalStack(Open, std::nullopt);
}

std::unique_ptr<ASTConsumer> replayLayers(CompilerInstance &CI, Preamble P,
                                          Chain Layers,
                                          std::shared_ptr<EmissionQueue> Queue,
                                          std::function<void()> OnUnfitSource) {
  std::string Predefines = P.FlagLines;
  for (const FlagMacro &M : P.Macros)
    if (Layers.hasAbsorbed(M))
      for (unsigned Offset : M.Offsets)
        blankLine(Predefines, Offset);
  for (const PreambleStep &S : ArrayRef(P.Steps).take_front(Layers.end()))
    if (S.IsFromFlag)
      blankLine(Predefines, S.Offset);
    else if (!S.Includer)
      CI.getPreprocessor().setSkipMainFilePreamble(S.Offset,
                                                   /*StartOfLine=*/false);
  reopenConditionals(CI.getPreprocessor(),
                     ArrayRef(P.Steps).take_front(Layers.end()));
  Predefines.insert(0, "#line " + std::to_string(P.FlagsLine) + "\n");
  return std::make_unique<Replayer>(CI, std::move(P), std::move(Layers),
                                    std::move(Predefines), std::move(Queue),
                                    std::move(OnUnfitSource));
}

} // namespace ptxlower
