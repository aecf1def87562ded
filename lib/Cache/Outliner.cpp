//===- Outliner.cpp - Finds which edits of a file a compile would not see -===//

#include "Cache/Outliner.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/DiagnosticComment.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/xxhash.h"

using namespace clang;
using SrcMgr::ContentCache;

namespace ptxlower {
namespace {

struct Observations {
  /// The line of each __LINE__, by its offset.
  std::map<unsigned, unsigned> Lines;
  std::vector<unsigned> Effects;
  std::vector<Body> Bodies;
  unsigned Entries = 0;
  bool IsSystem = false;
  bool HasLineDirectives = false;
  bool IsPlaced = false;
};

class Callbacks final : public Outliner, public PPCallbacks {
public:
  explicit Callbacks(CompilerInstance &CI) : CI(CI), SM(CI.getSourceManager()) {
    Current = this;
  }
  ~Callbacks() override { Current = Outer; }

  /// A layer is built inside another compile.
  static inline thread_local Callbacks *Current = nullptr;
  void place(const SourceManager &Asked, SourceLocation Place) {
    if (&Asked == &SM)
      Seen[&contentsOf(SM.getDecomposedExpansionLoc(Place).first)].IsPlaced =
          true;
  }

  void FileChanged(SourceLocation Place, FileChangeReason Reason,
                   SrcMgr::CharacteristicKind Kind, FileID) override;
  void MacroExpands(const Token &Name, const MacroDefinition &Definition,
                    SourceRange, const MacroArgs *) override;
  void PragmaDirective(SourceLocation Place,
                       PragmaIntroducerKind Kind) override {
    if (Kind != PIK_HashPragma)
      noteEffect(Place);
  }

  void findBodies(const llvm::StringSet<> &Exposed) override;
  void outline(MutableArrayRef<Dependency> Files) override;
  bool spoilsLayers() const override;

private:
  const ContentCache &contentsOf(FileID File) const {
    return SM.getSLocEntry(File).getFile().getContentCache();
  }
  void noteEffect(SourceLocation Place) {
    auto [File, Offset] = SM.getDecomposedExpansionLoc(Place);
    Seen[&contentsOf(File)].Effects.push_back(Offset);
  }
  void noteLine(SourceLocation Place);
  bool isOtherSides(const FunctionDecl &Function,
                    const llvm::StringSet<> &Exposed) const;
  void findBodies(const Decl &D, const llvm::StringSet<> &Exposed);
  void outline(Dependency &D, const ContentCache &Contents);

  CompilerInstance &CI;
  SourceManager &SM;
  llvm::DenseMap<const ContentCache *, Observations> Seen;
  /// A skipped body before this could change its value.
  SourceLocation LastCounter;
  Callbacks *Outer = Current;
};

} // namespace

void Callbacks::FileChanged(SourceLocation Place, FileChangeReason Reason,
                            SrcMgr::CharacteristicKind Kind, FileID) {
  if (Place.isInvalid() || Reason == ExitFile)
    return;
  auto [ID, Offset] = SM.getDecomposedExpansionLoc(Place);
  Observations &File = Seen[&contentsOf(ID)];
  // A line marker can pretend to enter a file.
  if (Reason == EnterFile && !Offset) {
    File.IsSystem |= SrcMgr::isSystem(Kind);
    ++File.Entries;
  } else if (Reason != SystemHeaderPragma) {
    File.HasLineDirectives = true;
  }
}

void Callbacks::MacroExpands(const Token &Name,
                             const MacroDefinition &Definition, SourceRange,
                             const MacroArgs *) {
  if (!Definition.getMacroInfo()->isBuiltinMacro())
    return;
  StringRef Spelling = Name.getIdentifierInfo()->getName();
  if (Spelling == "__COUNTER__")
    noteEffect(LastCounter = Name.getLocation());
  else if (Spelling == "__LINE__")
    noteLine(Name.getLocation());
}

void Callbacks::noteLine(SourceLocation Place) {
  auto [ID, Offset] = SM.getDecomposedLoc(SM.getExpansionRange(Place).getEnd());
  Seen[&contentsOf(ID)].Lines[Offset] = SM.getLineNumber(ID, Offset);
}

bool Callbacks::isOtherSides(const FunctionDecl &Function,
                             const llvm::StringSet<> &Exposed) const {
  if (!CI.getLangOpts().CUDAIsDevice)
    return Function.hasSkippedBody() &&
           (LastCounter.isInvalid() ||
            SM.isBeforeInTranslationUnit(LastCounter, Function.getBeginLoc()));
  // Other code could ask for the value of one that is constexpr, or for the
  // type of what it returns.
  return !Function.hasAttr<CUDADeviceAttr>() &&
         !Function.hasAttr<CUDAGlobalAttr>() && !Function.isConstexpr() &&
         !Function.getDeclaredReturnType()->getContainedDeducedType() &&
         Function.getIdentifier() && !Exposed.contains(Function.getName());
}

void Callbacks::findBodies(const Decl &D, const llvm::StringSet<> &Exposed) {
  if (D.isFromASTFile())
    return;
  if (const auto *Template = dyn_cast<TemplateDecl>(&D)) {
    if (const Decl *Pattern = Template->getTemplatedDecl())
      findBodies(*Pattern, Exposed);
  } else if (isa<NamespaceDecl, LinkageSpecDecl, CXXRecordDecl>(D)) {
    for (const Decl *Member : cast<DeclContext>(D).noload_decls())
      findBodies(*Member, Exposed);
  } else if (const auto *Function = dyn_cast<FunctionDecl>(&D);
             Function && Function->doesThisDeclarationHaveABody() &&
             !Function->isTemplateInstantiation() &&
             isOtherSides(*Function, Exposed)) {
    const auto *Block = dyn_cast_if_present<CompoundStmt>(Function->getBody());
    if (!Block || Block->getLBracLoc().isInvalid() ||
        !Block->getLBracLoc().isFileID() || !Block->getRBracLoc().isFileID())
      return;
    auto [File, Open] = SM.getDecomposedLoc(Block->getLBracLoc());
    if (auto [Last, Close] = SM.getDecomposedLoc(Block->getRBracLoc());
        Last == File)
      Seen[&contentsOf(File)].Bodies.push_back({Open, Close});
  }
}

void Callbacks::findBodies(const llvm::StringSet<> &Exposed) {
  for (const Decl *D :
       CI.getASTContext().getTranslationUnitDecl()->noload_decls())
    findBodies(*D, Exposed);
}

/// The last line with a __LINE__ outside \p Omitted.
static uint32_t lastLine(const Observations &File, ArrayRef<Body> Omitted) {
  for (auto [Offset, Line] : llvm::reverse(File.Lines))
    if (llvm::none_of(Omitted, [At = Offset](Body B) { return B.holds(At); }))
      return Line;
  return 0;
}

/// Numbers the bodies, and drops those whose end the text alone does not tell,
/// as where an #if chooses between two opening braces.
static std::vector<uint32_t> numberBlocks(StringRef Text,
                                          const LangOptions &Language,
                                          std::vector<Body> &Bodies) {
  std::vector<uint32_t> Numbers;
  while (!Bodies.empty()) {
    Numbers.clear();
    std::vector<Body> Found =
        findBlocks(Text, Language, [&](uint32_t Number, unsigned Offset) {
          bool Opens = Numbers.size() < Bodies.size() &&
                       Bodies[Numbers.size()].Open == Offset;
          if (Opens)
            Numbers.push_back(Number);
          return Opens;
        });
    size_t Right = 0;
    while (Right < Found.size() && Found[Right].Close == Bodies[Right].Close)
      ++Right;
    if (Right == Bodies.size())
      return Numbers;
    Bodies.erase(Bodies.begin() + Right);
  }
  return {};
}

void Callbacks::outline(Dependency &D, const ContentCache &Contents) {
  Observations &File = Seen[&Contents];
  // Clang makes a file's table of lines when it first needs a line of that.
  File.IsPlaced |=
      Contents.SourceLineCache && !CI.getLangOpts().CompilingPCH &&
      (CI.getCodeGenOpts().getDebugInfo() || CI.getLangOpts().OpenMP);
  if (!File.Entries && (!D.Shape.Code || !File.IsPlaced))
    return;
  Outline Before = std::exchange(D.Shape, {});
  std::optional<StringRef> Text = Contents.getBufferDataIfLoaded();
  if (File.IsSystem || !Text ||
      (File.HasLineDirectives && !Before.Shown.empty()) ||
      llvm::xxh3_64bits(*Text) != D.Hash)
    return;

  bool IsPlaced = File.IsPlaced || File.HasLineDirectives ||
                  Before.LastLine == Outline::EveryPosition ||
                  !Before.Skipped.empty();
  uint32_t Least = IsPlaced      ? Outline::EveryPosition
                   : Before.Code ? Before.LastLine
                                 : 0;
  // A second time, the same text may be this side's.
  std::vector<Body> Bodies =
      File.Entries == 1 && !Before.Code ? File.Bodies : std::vector<Body>();
  llvm::sort(Bodies, [](Body A, Body B) { return A.Open < B.Open; });
  const LangOptions &Language = CI.getLangOpts();
  if (Language.CUDAIsDevice && !Bodies.empty()) {
    for (Body &Each : Bodies)
      Each.Effects = llvm::count_if(
          File.Effects, [&](unsigned At) { return Each.holds(At); });
    D.Shape.DeviceCode = digestCode(
        *Text, Language, std::max(Least, lastLine(File, Bodies)), Bodies);
    Bodies.clear();
  }
  D.Shape.Shown = Before.Shown;
  D.Shape.ShownText = D.Shape.digestShown(*Text);
  D.Shape.Skipped = numberBlocks(*Text, Language, Bodies);
  D.Shape.LastLine = std::max(Least, lastLine(File, Bodies));
  D.Shape.Code = digestCode(*Text, Language, D.Shape.LastLine, Bodies);
}

void Callbacks::outline(MutableArrayRef<Dependency> Files) {
  // Debug information has a checksum of each file.
  bool ReadsComments =
      CI.getCodeGenOpts().getDebugInfo() >
          llvm::codegenoptions::DebugDirectivesOnly ||
      !CI.getDiagnostics().isIgnored(diag::warn_doc_param_not_found, {});
  llvm::DenseMap<const FileEntry *, const ContentCache *> ByFile;
  for (auto [File, Contents] :
       llvm::make_range(SM.fileinfo_begin(), SM.fileinfo_end()))
    ByFile[File] = Contents;
  for (Dependency &D : Files) {
    if (D.What != Dependency::Kind::Contents)
      continue;
    OptionalFileEntryRef File = CI.getFileManager().getOptionalFileRef(D.Path);
    if ((ReadsComments && !CI.getLangOpts().CompilingPCH) ||
        (LastCounter.isValid() && !D.Shape.Skipped.empty()))
      D.Shape = {};
    else if (const ContentCache *Contents =
                 File ? ByFile.lookup(*File) : nullptr)
      outline(D, *Contents);
  }
}

bool Callbacks::spoilsLayers() const {
  return (LastCounter.isValid() && !CI.getLangOpts().CUDAIsDevice) ||
         llvm::any_of(llvm::make_second_range(Seen),
                      [](const Observations &File) {
                        return File.IsPlaced && !File.Entries;
                      });
}

void Outliner::notePosition(const SourceManager &SM, SourceLocation Place) {
  if (Callbacks::Current)
    Callbacks::Current->place(SM, Place);
}

Outliner &Outliner::attach(CompilerInstance &CI) {
  auto Owned = std::make_unique<Callbacks>(CI);
  Callbacks &Result = *Owned;
  CI.getPreprocessor().addPPCallbacks(std::move(Owned));
  return Result;
}

} // namespace ptxlower
