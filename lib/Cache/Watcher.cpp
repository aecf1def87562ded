//===- Watcher.cpp - Records what a layer's headers depend on -------------===//

#include "Cache/Watcher.h"
#include "Basic/Assert.h"
#include "Cache/Internals.h"
#include "Cache/Outliner.h"
#include "Cache/SearchPath.h"
#include "Dialect/Folders.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/Utils.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace ptxlower {
namespace {

class Callbacks final : public Watcher, public PPCallbacks {
public:
  Callbacks(CompilerInstance &CI, const LayerSource &Source, const Chain &Below,
            llvm::vfs::FileSystem *Memory, Layer &Into)
      : PP(CI.getPreprocessor()), SM(PP.getSourceManager()), Source(Source),
        Memory(Memory), Into(Into), Outlines(Outliner::attach(CI)) {
    if (!Below.Links.empty())
      Into.Conditions.AsksForPositions =
          Below.Links.back().Contents->Conditions.AsksForPositions;
    for (const Link &L : Below.Links)
      for (const Dependency &D : L.Contents->Conditions.Files)
        if (D.What == Dependency::Kind::Contents)
          HashesBelow[D.Path] = D.Hash;
  }

  void InclusionDirective(SourceLocation Hash, const Token &, StringRef Name,
                          bool IsAngled, CharSourceRange,
                          OptionalFileEntryRef File, StringRef, StringRef,
                          const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    noteLookup(Hash, Name, IsAngled, File);
  }
  void HasInclude(SourceLocation Location, StringRef Name, bool IsAngled,
                  OptionalFileEntryRef File,
                  SrcMgr::CharacteristicKind) override {
    noteLookup(Location, Name, IsAngled, File);
  }
  void EmbedDirective(SourceLocation, StringRef, bool, OptionalFileEntryRef,
                      const LexEmbedParametersResult &) override {
    Into.Refusal = "they use #embed";
  }
  void HasEmbed(SourceLocation, StringRef, bool,
                OptionalFileEntryRef) override {
    Into.Refusal = "they use __has_embed";
  }
  void LexedFileChanged(FileID Entered, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind Kind, FileID,
                        SourceLocation) override;
  void FileSkipped(const FileEntryRef &File, const Token &,
                   SrcMgr::CharacteristicKind) override;
  void MacroExpands(const Token &Name, const MacroDefinition &Definition,
                    SourceRange, const MacroArgs *) override;
  void MacroUndefined(const Token &Name, const MacroDefinition &Definition,
                      const MacroDirective *) override;
  void PragmaDirective(SourceLocation Location, PragmaIntroducerKind) override;
  void PragmaDiagnosticPush(SourceLocation Location, StringRef) override {
    Into.Effects.PushedWarnings.push_back(Location.getRawEncoding());
  }
  void PragmaDiagnosticPop(SourceLocation, StringRef) override {
    if (Into.Effects.PushedWarnings.empty())
      ++Into.Effects.PoppedWarnings;
    else
      Into.Effects.PushedWarnings.pop_back();
  }
  void finish() override;
  void checkLowerLayers() override;

  void notePrerequisite(StringRef Name, bool IsSystem);

private:
  /// Whether \p Location is in one of the steps, which is then the current one.
  bool enterStep(SourceLocation Location);
  void noteLookup(SourceLocation Location, StringRef Name, bool IsAngled,
                  OptionalFileEntryRef Found);
  Dependency &dependOn(StringRef Path, Dependency::Kind What);
  bool isGuarded(FileEntryRef File);
  bool settleMacro(const FlagMacro &M, uint32_t Offset);

  Preprocessor &PP;
  SourceManager &SM;
  const LayerSource &Source;
  llvm::vfs::FileSystem *Memory;
  Layer &Into;
  Outliner &Outlines;
  int64_t Started = currentTime();
  uint32_t CurrentStep = 0;
  llvm::StringMap<size_t> KnownFiles;
  llvm::StringMap<uint64_t> HashesBelow;
  llvm::StringSet<> KnownNames;
  llvm::StringSet<> KnownPrerequisites[2];
};

struct Collector : DependencyCollector {
  explicit Collector(Callbacks &Owner) : Owner(Owner) {}
  void maybeAddDependency(StringRef Name, bool, bool IsSystem, bool,
                          bool) override {
    Owner.notePrerequisite(Name, IsSystem);
  }
  Callbacks &Owner;
};

} // namespace

bool Callbacks::enterStep(SourceLocation Location) {
  auto [File, Offset] = SM.getDecomposedExpansionLoc(Location);
  if (File != SM.getMainFileID() || Offset < Source.StepOffsets.front())
    return false;
  CurrentStep = llvm::upper_bound(Source.StepOffsets, Offset) -
                Source.StepOffsets.begin() - 1;
  return true;
}

Dependency &Callbacks::dependOn(StringRef Path, Dependency::Kind What) {
  std::vector<Dependency> &Files = Into.Conditions.Files;
  auto [Known, IsNew] = KnownFiles.try_emplace(Path, Files.size());
  if (IsNew) {
    Dependency &New = Files.emplace_back();
    New.Path = Path;
    New.What = What;
    New.Step = CurrentStep;
  }
  return Files[Known->second];
}

void Callbacks::noteLookup(SourceLocation Location, StringRef Name,
                           bool IsAngled, OptionalFileEntryRef Found) {
  // A macro can hide such a lookup from the scan, which then gives no folder.
  if (const PreambleStep *S =
          enterStep(Location) ? Source.Steps[CurrentStep] : nullptr;
      S && !IsAngled && S->Name.empty() && S->Folder.empty())
    Into.Refusal = "a macro looks for \"" + Name.str() + "\"";
  using Kind = Dependency::Kind;
  if (Found)
    dependOn(Found->getName(), Kind::Present);
  if (llvm::sys::path::is_absolute(Name)) {
    dependOn(Name, Found ? Kind::Present : Kind::Missing);
    return;
  }
  OptionalFileEntryRef Includer =
      SM.getFileEntryRefForID(SM.getFileID(SM.getExpansionLoc(Location)));
  if (!IsAngled && Includer) {
    SmallString<256> Beside(Includer->getDir().getName());
    llvm::sys::path::append(Beside, Name);
    OptionalFileEntryRef Near = PP.getFileManager().getOptionalFileRef(Beside);
    // The scan of each compile looks beside its own steps.
    if (!SM.isWrittenInMainFile(Location) ||
        Source.Steps[CurrentStep]->Name.empty())
      dependOn(Beside, Near ? Kind::Present : Kind::Missing);
    // A header in memory by that name would win over the neighbour.
    if (Near && Near == Found && !isPastNVRTCPrelude(PP))
      return;
  }
  if (KnownNames.insert(Name).second)
    Into.Conditions.SoughtNames.push_back(Name.str());
}

void Callbacks::LexedFileChanged(FileID Entered, LexedFileChangeReason Reason,
                                 SrcMgr::CharacteristicKind Kind, FileID,
                                 SourceLocation) {
  OptionalFileEntryRef File = SM.getFileEntryRefForID(Entered);
  if (Reason != LexedFileChangeReason::EnterFile || !File ||
      Entered == SM.getMainFileID())
    return;
  Dependency &D = dependOn(File->getName(), Dependency::Kind::Present);
  if (D.What == Dependency::Kind::Contents)
    return;
  D.recordContents(SM.getBufferData(Entered),
                   Memory && Memory->exists(D.Path) ? 0 : Started);
  for (StringRef Builtin :
       {"__builtin_LINE", "__builtin_FILE", "__builtin_source_location"})
    Into.Conditions.AsksForPositions |=
        SM.getBufferData(Entered).contains(Builtin);
  D.IsSystem = SrcMgr::isSystem(Kind);
}

/// Under another name than it was read by, a header is skipped only as long as
/// that name leads to it.
void Callbacks::FileSkipped(const FileEntryRef &File, const Token &,
                            SrcMgr::CharacteristicKind) {
  Dependency &D = dependOn(File.getName(), Dependency::Kind::Present);
  if (D.What == Dependency::Kind::Present && !HashesBelow.contains(D.Path))
    D.recordTarget(Memory);
}

void Callbacks::checkLowerLayers() {
  llvm::DenseMap<const FileEntry *, uint64_t> Wanted;
  for (const auto &[Path, Hash] : HashesBelow)
    if (auto File = PP.getFileManager().getOptionalFileRef(Path))
      Wanted[*File] = Hash;
    else
      Into.IsStale = true;
  for (auto [File, Contents] :
       llvm::make_range(SM.fileinfo_begin(), SM.fileinfo_end()))
    if (std::optional<StringRef> Read = Contents->getBufferDataIfLoaded();
        Wanted.contains(File))
      Into.IsStale |= Contents->IsBufferInvalid ||
                      (Read && llvm::xxh3_64bits(*Read) != Wanted[File]);
}

void Callbacks::notePrerequisite(StringRef Name, bool IsSystem) {
  if (!Name.ends_with(">") && KnownPrerequisites[IsSystem].insert(Name).second)
    Into.Effects.Prerequisites.push_back({Name.str(), CurrentStep, IsSystem});
}

void Callbacks::MacroExpands(const Token &Name,
                             const MacroDefinition &Definition, SourceRange,
                             const MacroArgs *) {
  if (!Definition.getMacroInfo()->isBuiltinMacro())
    return;
  StringRef Spelling = Name.getIdentifierInfo()->getName();
  if (llvm::is_contained({"__DATE__", "__TIME__", "__TIMESTAMP__",
                          "__BASE_FILE__", "__INCLUDE_LEVEL__"},
                         Spelling) ||
      (llvm::is_contained({"__LINE__", "__FILE__", "__FILE_NAME__"},
                          Spelling) &&
       enterStep(Name.getLocation())))
    Into.Refusal = ("they use " + Spelling).str();
}

/// A step is left out if its header is known to be guarded.
void Callbacks::MacroUndefined(const Token &Name,
                               const MacroDefinition &Definition,
                               const MacroDirective *) {
  const MacroInfo *Macro = Definition.getMacroInfo();
  if (Macro && Macro->isUsedForHeaderGuard() &&
      SM.isLoadedSourceLocation(Macro->getDefinitionLoc()))
    Into.Refusal = "they undefine the include guard " +
                   Name.getIdentifierInfo()->getName().str();
}

/// Clang keeps this warning to itself when it precompiles a file.
void Callbacks::PragmaDirective(SourceLocation Location, PragmaIntroducerKind) {
  if (!enterStep(Location) || !Source.Steps[CurrentStep]->IsPragmaOnce)
    return;
  size_t Word = StringRef(SM.getCharacterData(Location)).find("once");
  PP.Diag(Location.getLocWithOffset(static_cast<int>(Word)),
          diag::pp_pragma_once_in_main_file);
}

bool Callbacks::isGuarded(FileEntryRef File) {
  HeaderSearch &Search = PP.getHeaderSearchInfo();
  if (!Search.isFileMultipleIncludeGuarded(File))
    return false;
  HeaderFileInfo &Info = Search.getFileInfo(File);
  const IdentifierInfo *Guard =
      Info.getControllingMacro(Search.getExternalLookup());
  return Info.isPragmaOnce || (Guard && PP.isMacroDefined(Guard));
}

/// Returns whether the layer would be the same with any other macro of that
/// name, or with none.
bool Callbacks::settleMacro(const FlagMacro &M, uint32_t Offset) {
  IdentifierInfo *Name = PP.getIdentifierInfo(M.Name);
  const auto *Latest = dyn_cast_if_present<DefMacroDirective>(
      PP.getLocalMacroDirectiveHistory(Name));
  auto IsFromFlag = [&](SourceLocation Location) {
    auto [File, At] = SM.getDecomposedLoc(Location);
    return File == SM.getMainFileID() && At < Source.StepOffsets.front();
  };
  const MacroDirective *Before = Latest;
  while (Before && IsFromFlag(Before->getLocation()))
    Before = Before->getPrevious();
  bool IsUntouched = Before != Latest && !(Before && Before->isDefined()) &&
                     !pushedMacros(PP).contains(Name);
  if (IsUntouched) {
    undefineMacro(PP, *Name);
    // Each compile runs these lines, and so warns of them, by itself.
    llvm::erase_if(Into.Effects.Messages, [&](const StoredMessage &Message) {
      return Message.Location - (Into.Effects.Source + Offset) <
             M.Directive.size();
    });
  }
  if (!IsUntouched || Latest->getInfo()->isUsed()) {
    Into.Conditions.Macros.push_back({M.Directive, Offset, !IsUntouched});
    return false;
  }
  // A name without parentheses does not use a function-like macro.
  if (Latest->getInfo()->isFunctionLike())
    Into.Conditions.Macros.push_back({M.Directive, Offset, false});
  return true;
}

void Callbacks::finish() {
  LayerConditions &Conditions = Into.Conditions;
  // The layer's lines and name are not those of the file that it serves.
  if (Conditions.AsksForPositions &&
      llvm::any_of(Source.Steps, std::mem_fn(&PreambleStep::IsCode)))
    Into.Refusal = "a declaration between them may ask for its own position";
  llvm::StringSet<> Irrelevant;
  for (auto [M, Offset] : llvm::zip(Source.Macros, Source.MacroOffsets))
    if (settleMacro(*M, Offset))
      Irrelevant.insert(M->Name);
  std::vector<StringRef> Identifiers;
  for (const auto &Entry : PP.getIdentifierTable())
    if (!Irrelevant.contains(Entry.getKey()))
      Identifiers.push_back(Entry.getKey());
  Conditions.setIdentifiers(Identifiers);

  for (Dependency &D : Conditions.Files)
    if (auto File = PP.getFileManager().getOptionalFileRef(D.Path))
      D.IsGuarded = isGuarded(*File);
  Outlines.findBodies({});
  Outlines.outline(Conditions.Files);
  Conditions.SpoilsOutlinesBelow = Outlines.spoilsLayers();
  Conditions.SearchResult = SearchPath(PP.getHeaderSearchInfo(), Memory)
                                .resultFor(Conditions.SoughtNames);
}

Watcher &Watcher::attach(CompilerInstance &CI, const LayerSource &Source,
                         const Chain &Below, llvm::vfs::FileSystem *Memory,
                         Layer &Into) {
  PTXLOWER_ASSERT(!Source.Steps.empty());
  Preprocessor &PP = CI.getPreprocessor();
  auto Owned = std::make_unique<Callbacks>(CI, Source, Below, Memory, Into);
  Callbacks &Result = *Owned;
  auto Prerequisites = std::make_shared<Collector>(Result);
  Prerequisites->attachToPreprocessor(PP);
  CI.addDependencyCollector(std::move(Prerequisites));
  // The later callbacks run first, so the collector finds the step up to date.
  PP.addPPCallbacks(std::move(Owned));
  return Result;
}

} // namespace ptxlower
