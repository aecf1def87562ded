//===- Builder.cpp - Precompiles one layer --------------------------------===//

#include "Cache/Builder.h"
#include "Cache/Internals.h"
#include "Cache/Loader.h"
#include "Cache/Nested.h"
#include "Cache/Pruning.h"
#include "Cache/Watcher.h"
#include "Frontend/Attach.h"
#include "Frontend/EmissionOrder.h"
#include "Frontend/Prelude.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"
#include "clang/Serialization/ASTWriter.h"
#include "llvm/Support/SmallVectorMemoryBuffer.h"

using namespace clang;

namespace ptxlower {

static constexpr llvm::StringLiteral SourceName = "<ptxlower layer ";

static StoredRange store(CharSourceRange Range) {
  return {Range.getBegin().getRawEncoding(), Range.getEnd().getRawEncoding(),
          Range.isTokenRange()};
}

static StoredMessage store(const StoredDiagnostic &Message) {
  StoredMessage Result;
  Result.ID = Message.getID();
  Result.Level = Message.getLevel();
  Result.Location = Message.getLocation().getRawEncoding();
  Result.Text = Message.getMessage();
  for (CharSourceRange Range : Message.getRanges())
    Result.Ranges.push_back(store(Range));
  for (const FixItHint &Fix : Message.getFixIts())
    Result.Fixes.push_back({store(Fix.RemoveRange), Fix.CodeToInsert});
  return Result;
}

namespace {

/// Clang's writer makes each name absolute, even that of a #line directive.
struct RelativeNames : llvm::vfs::ProxyFileSystem {
  using ProxyFileSystem::ProxyFileSystem;
  std::error_code makeAbsolute(SmallVectorImpl<char> &) const override {
    return {};
  }
};

struct MessageRecorder : DiagnosticConsumer {
  explicit MessageRecorder(Layer &Into) : Into(Into) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override {
    StoredDiagnostic Message(Level, Info);
    if (Level >= DiagnosticsEngine::Error && Into.Refusal.empty())
      Into.Refusal = "they do not compile alone: " + Message.getMessage().str();
    // Each compile warns of its own flags.
    if (Message.getLocation().isValid())
      Into.Effects.Messages.push_back(store(Message));
  }

  Layer &Into;
};

/// Comes before the other consumers, so that the rules and checks still see the
/// templates that it instantiates.
struct Pruner : ASTConsumer {
  Pruner(CompilerInstance &CI, Layer &Into) : CI(CI), Into(Into) {}

  void HandleTranslationUnit(ASTContext &) override {
    if (const char *Unsaved = findUnsavedState(CI.getSema()))
      Into.Refusal = Unsaved;
    if (Into.Refusal.empty())
      prune(CI.getSema());
  }

  CompilerInstance &CI;
  Layer &Into;
};

/// Writes the AST, and beside it what clang's writer leaves out.
class Writer : public PCHGenerator {
public:
  Writer(CompilerInstance &CI, Watcher &Watch, const EmissionQueue &Queue,
         Layer &Into)
      // Without timestamps, a header that was only touched is still recognized.
      : PCHGenerator(CI.getPreprocessor(), CI.getModuleCache(), "-", "",
                     std::make_shared<PCHBuffer>(), CI.getCodeGenOpts(), {},
                     /*AllowASTWithErrors=*/false, /*IncludeTimestamps=*/false),
        CI(CI), Watch(Watch), Queue(Queue), Into(Into) {}

  void HandleTagDeclRequiredDefinition(const TagDecl *D) override {
    if (D->isFromASTFile() || D == D->getASTContext().VaListTagDecl)
      RequiredTypes.push_back(D);
  }
  void HandleTranslationUnit(ASTContext &AST) override;

private:
  StoredDecl id(const Decl *D);
  void recordDefinitions(const EmissionQueue::Plan &Plan);
  void recordDeferredMessages(Sema &S);
  void recordState(Sema &S, ArrayRef<const Decl *> Referenced);

  CompilerInstance &CI;
  Watcher &Watch;
  const EmissionQueue &Queue;
  Layer &Into;
  std::vector<const Decl *> RequiredTypes;
};

class BuildAction : public ASTFrontendAction {
public:
  BuildAction(const LayerRequest &Request, const LayerSource &Source,
              Layer &Into)
      : Request(Request), Source(Source), Into(Into) {}

protected:
  TranslationUnitKind getTranslationUnitKind() override { return TU_Prefix; }
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef) override;

private:
  const LayerRequest &Request;
  const LayerSource &Source;
  Layer &Into;
};

} // namespace

StoredDecl Writer::id(const Decl *D) {
  LocalDeclID ID = getWriter().getDeclID(D);
  if (ID.isInvalid())
    Into.Refusal = "clang does not store one of their declarations";
  return ID.getRawValue();
}

/// Whether instantiating its definition may have changed \p D itself.
static bool isAdjusted(const Decl &D) {
  if (const auto *Function = dyn_cast<FunctionDecl>(&D))
    return llvm::any_of(Function->parameters(), [](const ParmVarDecl *Each) {
      return Each->getType().isRestrictQualified();
    });
  return isa<VarDecl>(D) &&
         (D.hasAttr<CUDAConstantAttr>() || D.hasAttr<CUDADeviceAttr>());
}

void Writer::recordDefinitions(const EmissionQueue::Plan &Plan) {
  LayerEffects &Effects = Into.Effects;
  for (auto [What, Subject] : Plan.InOrder)
    Effects.Emissions.push_back({static_cast<uint8_t>(What), id(Subject)});
  for (const Decl *D : Plan.OnDemand)
    if (const auto *Function = dyn_cast<FunctionDecl>(D);
        Function && (Function->isExternC() || D->hasAttr<AsmLabelAttr>()))
      Effects.CalledByName.push_back(id(D));
  for (const Emission &E : Queue.Arrived)
    if (E.Subject->isFromASTFile() && isAdjusted(*E.Subject))
      Effects.Adjusted.push_back(id(E.Subject));
  for (const auto &[Name, Section] : CI.getASTContext().SectionInfos)
    if (Section.Decl && !Section.Decl->isFromASTFile())
      Effects.Sections.push_back(
          {Name.str(), id(Section.Decl), Section.SectionFlags});
}

void Writer::recordDeferredMessages(Sema &S) {
  for (auto &[Function, Messages] : S.DeviceDeferredDiags) {
    DeferredMessages Stored;
    bool IsShown = false;
    for (auto &[Location, Message] : Messages) {
      DiagnosticsEngine::Level Level =
          S.Diags.getDiagnosticLevel(Message.getDiagID(), Location);
      if (Level != DiagnosticsEngine::Note)
        IsShown = Level != DiagnosticsEngine::Ignored;
      if (!IsShown)
        continue;
      SmallString<128> Text;
      Message.EmitToString(S.Diags, Text);
      Stored.Messages.push_back(
          store(StoredDiagnostic(Level, Message.getDiagID(), Text,
                                 FullSourceLoc(Location, S.getSourceManager()),
                                 Message.getStorage()->DiagRanges, {})));
    }
    if (Stored.Messages.empty())
      continue;
    // A function that nothing refers to is not written, and cannot be emitted.
    Stored.Function = getWriter().getDeclID(Function).getRawValue();
    if (Stored.Function)
      Into.Effects.Deferred.push_back(std::move(Stored));
  }
}

void Writer::recordState(Sema &S, ArrayRef<const Decl *> Referenced) {
  LayerEffects &Effects = Into.Effects;
  Preprocessor &PP = CI.getPreprocessor();
  Effects.Counter = PP.getCounterValue();
  for (const auto &[Name, Stack] : pushedMacros(PP))
    for (const MacroInfo *Macro : Stack)
      Effects.PushedMacros.push_back(
          {Name->getName().str(),
           Macro ? Macro->getDefinitionLoc().getRawEncoding() : 0});
  auto Record = [&](std::vector<StoredDecl> &List, const auto &Declarations) {
    for (const Decl *D : Declarations)
      List.push_back(id(D));
  };
  Record(Effects.UsedByHost, S.Context.CUDADeviceVarODRUsedByHost);
  Record(Effects.ExternalUsedByHost,
         S.Context.CUDAExternalDeviceDeclODRUsedByHost);
  Record(Effects.UnusedFields, S.UnusedPrivateFields);
  Record(Effects.RequiredTypes, RequiredTypes);
  Record(Effects.Referenced, Referenced);
}

/// A chained header tells that an earlier declaration was used, but not that it
/// was named.
static std::vector<const Decl *> referencedFromBelow(Sema &S) {
  std::vector<const Decl *> Result;
  auto &Unused = S.UnusedFileScopedDecls;
  for (const DeclaratorDecl *D :
       llvm::make_range(Unused.begin(S.getExternalSource()), Unused.end()))
    if (D->isFromASTFile() && D->isReferenced())
      Result.push_back(D);
  return Result;
}

void Writer::HandleTranslationUnit(ASTContext &AST) {
  Sema &S = CI.getSema();
  Watch.finish();
  if (!Into.Refusal.empty())
    return Watch.checkLowerLayers();

  std::vector<const Decl *> Referenced = referencedFromBelow(S);
  EmissionQueue::Plan Plan = EmissionQueue{Queue.Arrived, {}}.plan();
  resetWarningState(S.Diags);
  CI.getFileManager().setVirtualFileSystem(
      llvm::makeIntrusiveRefCnt<RelativeNames>(CI.getVirtualFileSystemPtr()));
  PCHGenerator::HandleTranslationUnit(AST);
  recordDefinitions(Plan);
  recordDeferredMessages(S);
  recordState(S, Referenced);
  Watch.checkLowerLayers();
  if (isComplete() && Into.Refusal.empty())
    Into.AST = std::make_shared<llvm::SmallVectorMemoryBuffer>(
        std::move(getPCH()), /*RequiresNullTerminator=*/false);
}

std::unique_ptr<ASTConsumer>
BuildAction::CreateASTConsumer(CompilerInstance &CI, StringRef) {
  SourceManager &SM = CI.getSourceManager();
  auto Start = [&](FileID File) {
    return SM.getLocForStartOfFile(File).getRawEncoding();
  };
  bool IsPrelude = Request.Below.Links.empty();
  Into.Effects.Source = Start(SM.getMainFileID());
  Into.Effects.StepOffsets = Source.StepOffsets;
  if (IsPrelude)
    Into.Effects.Anchor = Start(
        SM.createFileID(llvm::MemoryBuffer::getMemBufferCopy(
                            std::string(Chain::MaxLinks, ' '), "<ptxlower>"),
                        SrcMgr::C_System));

  installPragmaHooks(CI.getPreprocessor());
  Watcher &Watch =
      Watcher::attach(CI, Source, Request.Below, Request.Memory, Into);
  auto Queue = std::make_shared<EmissionQueue>();
  std::vector<std::unique_ptr<ASTConsumer>> Consumers;
  Consumers.push_back(std::make_unique<Pruner>(CI, Into));
  Consumers.push_back(attach(CI, Request.Steps.Language, PassOptions()));
  Consumers.push_back(std::make_unique<Loader>(
      CI, Request.Steps.Language.Of, Request.Below,
      IsPrelude ? Request.Steps.Builtins
                : CommandLineMarker.str() + "# 1 \"<built-in>\" 2\n"));
  Consumers.push_back(std::make_unique<QueueingConsumer>(
      std::make_unique<Writer>(CI, Watch, *Queue, Into), Queue));
  return std::make_unique<MultiplexConsumer>(std::move(Consumers));
}

static std::shared_ptr<CompilerInvocation>
invocationFor(const LayerRequest &Request, llvm::MemoryBuffer &Source) {
  auto Invocation = nestedInvocation(Request.Parent);
  std::string Name =
      SourceName.str() + std::to_string(Request.Below.Links.size()) + ">";
  std::string Path =
      (Request.Folder.empty() ? "/<nowhere>" : Request.Folder).str() + "/" +
      Name;
  Invocation->getCodeGenOpts().MainFileName = Name;
  Invocation->getLangOpts().CompilingPCH = true;

  FrontendOptions &Frontend = Invocation->getFrontendOpts();
  Frontend.Inputs = {FrontendInputFile(Path, Frontend.DashX)};

  PreprocessorOptions &Preprocessor = Invocation->getPreprocessorOpts();
  Preprocessor.clearRemappedFiles();
  Preprocessor.addRemappedFile(Path, &Source);
  Preprocessor.RetainRemappedFileBuffers = true;
  Preprocessor.Macros.clear();
  Preprocessor.Includes.clear();

  HeaderSearchOptions &Search = Invocation->getHeaderSearchOpts();
  // These serve checks that are off when the layer is used.
  Search.ModulesSkipDiagnosticOptions = true;
  Search.ModulesSkipHeaderSearchPaths = true;
  return Invocation;
}

/// Only a few warnings show in system headers, and those are on by default.
static bool ignoresWarningFlags(const Layer &L, DiagnosticsEngine &Parent) {
  return L.AST && L.Effects.Messages.empty() &&
         !Parent.isIgnored(diag::pp_hash_warning, {}) &&
         !Parent.isIgnored(diag::warn_pragma_message, {}) &&
         llvm::all_of(L.Conditions.Files, [](const Dependency &D) {
           return D.What != Dependency::Kind::Contents || D.IsSystem;
         });
}

Layer buildLayer(const LayerRequest &Request) {
  CompilerInstance &Parent = Request.Parent;
  LayerSource Source(Request.Steps, Request.Below, Request.End);
  auto Text = llvm::MemoryBuffer::getMemBuffer(Source.Text);
  Layer Result;
  MessageRecorder Messages(Result);

  BuildAction Action(Request, Source, Result);
  runNested(Parent, invocationFor(Request, *Text), Action, Messages,
            Parent.getVirtualFileSystemPtr());

  if (!Result.AST && Result.Refusal.empty())
    Result.Refusal = "clang cannot precompile them";
  if (!Result.AST)
    Result.Effects = {};
  bool OnlyIncludes = llvm::all_of(
      Source.Steps, [](const PreambleStep *S) { return !S->Name.empty(); });
  if (!OnlyIncludes || !ignoresWarningFlags(Result, Parent.getDiagnostics()))
    Result.Conditions.WarningFlags = Request.WarningFlags;
  return Result;
}

} // namespace ptxlower
