//===- ResultCache.cpp - Spares a compile the work of an earlier one ------===//

#include "Cache/ResultCache.h"
#include "Basic/Target.h"
#include "Cache/Bytes.h"
#include "Cache/Flags.h"
#include "Cache/HeaderCache.h"
#include "Cache/Modules.h"
#include "Cache/Outliner.h"
#include "Cache/Store.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/TimeProfiler.h"

using namespace clang;

namespace ptxlower {

static constexpr llvm::StringLiteral RecipeKind = ".recipe";
static constexpr llvm::StringLiteral OutputKind = ".output";
static constexpr llvm::StringLiteral SharedKind = ".shared";
static constexpr llvm::StringLiteral KernelKind = ".kernel";

static auto fields(Diagnostic &V) {
  return std::tie(V.Level, V.Message, V.File, V.Line, V.Column, V.Flag);
}
static auto fields(Recipe &V) {
  return std::tie(V.Read, V.Module, V.Log, V.Diagnostics, V.Rule, V.Kernels,
                  V.Parses, V.IsMostlyKernels);
}

namespace {

/// Notices what has the same files give another result, or reads comments.
struct Hazards : PPCallbacks {
  explicit Hazards(bool &IsRepeatable) : IsRepeatable(IsRepeatable) {}
  void MacroExpands(const Token &Name, const MacroDefinition &Definition,
                    SourceRange, const MacroArgs *) override {
    if (Definition.getMacroInfo()->isBuiltinMacro() &&
        llvm::is_contained({"__DATE__", "__TIME__", "__TIMESTAMP__"},
                           Name.getIdentifierInfo()->getName()))
      IsRepeatable = false;
  }
  void EmbedDirective(SourceLocation, StringRef, bool, OptionalFileEntryRef,
                      const LexEmbedParametersResult &) override {
    IsRepeatable = false;
  }
  void HasEmbed(SourceLocation, StringRef, bool,
                OptionalFileEntryRef) override {
    IsRepeatable = false;
  }
  bool &IsRepeatable;
};

} // namespace

class ResultCache::Watcher : public ASTConsumer {
public:
  explicit Watcher(Demand &Wanted) : Wanted(Wanted) {}
  void HandleTagDeclDefinition(TagDecl *D) override { Wanted.addFriendsOf(*D); }

private:
  Demand &Wanted;
};

ResultCache::ResultCache(Store &Kept, Keys Flags, const Request &Source,
                         Result &Messages, bool Remarks)
    : Kept(Kept), Flags(std::move(Flags)), Source(Source), Messages(Messages),
      WantsRemarks(Remarks), Disk(llvm::makeIntrusiveRefCnt<InputRecorder>(
                                 Source.Name, *Source.Text)) {}

bool ResultCache::load(const std::string &Module, StringRef Because) {
  Known = Kept.readResult(OutputKind, Module);
  Next.Module = Module;
  if (Known)
    remark("result", "hit, " + Because.str());
  return Known.has_value();
}

bool ResultCache::recall(CompilerInstance &Compile,
                         llvm::vfs::FileSystem *InMemory) {
  CI = &Compile;
  Memory = InMemory;
  if (findUncachedFlag(*CI) || !CI->getDiagnosticOpts().ShowLineNumbers ||
      !canOrderEmission(*CI) || hasFurtherFiles(*CI))
    return false;
  llvm::TimeTraceScope Time("CheckInputs");
  std::optional<std::vector<Dependency>> Edited;
  if (std::optional<std::string> Bytes =
          Kept.readResult(RecipeKind, Flags.Source)) {
    Last = fromBytes<Recipe>(*Bytes);
    Edited = Last->Read.findEdits(*CI, *Source.Text, Memory);
    Next.Parses = Last->Parses;
  }
  IsEdit = Edited.has_value();
  if (Edited && Edited->empty() && load(Last->Module, "no code has changed")) {
    Kept.count(Outcome::Hit);
    remark("header", "hit");
    return RepeatsLastLog = true;
  }
  Outlines = &Outliner::attach(*CI);
  CI->getPreprocessor().addPPCallbacks(std::make_unique<Hazards>(IsRepeatable));
  return false;
}

/// A layer costs more than a parse, and many files are compiled just twice. To
/// prove one, all kernels are instantiated twice.
bool ResultCache::wantsLayers() const {
  return !Last || (Last->Parses > 1 && !Last->IsMostlyKernels);
}

void ResultCache::useLayers(const Preamble &P, const Chain &Layers) {
  SourceIsInLayer = llvm::any_of(ArrayRef(P.Steps).take_front(Layers.end()),
                                 std::mem_fn(&PreambleStep::IsCode));
  for (const Link &L : Layers.Links)
    Disk->addLayer(*L.Contents, Memory);
}

bool ResultCache::knows(StringRef Module) const {
  return Kept.readNote(OutputKind, fingerprint(Flags.Backend + Module.str()))
      .has_value();
}

void ResultCache::remark(StringRef Cache, StringRef Text) {
  if (!WantsRemarks)
    return;
  size_t Bytes = Messages.Log.size();
  size_t Count = Messages.Diagnostics.size();
  remarkOn(*CI, Cache, Text);
  Remarks.Log += Messages.Log.substr(Bytes);
  llvm::append_range(Remarks.Diagnostics,
                     llvm::drop_begin(Messages.Diagnostics, Count));
  Messages.Log.resize(Bytes);
  Messages.Diagnostics.resize(Count);
}

std::unique_ptr<ASTConsumer> ResultCache::watch(EmissionQueue &Queue) {
  Queue.HasDeviceCode = [this, &Queue](ArrayRef<const NamedDecl *> Postponed) {
    return hasDeviceCode(Queue, Postponed);
  };
  return std::make_unique<Watcher>(Wanted);
}

bool ResultCache::hasDeviceCode(const EmissionQueue &Queue,
                                ArrayRef<const NamedDecl *> Postponed) {
  if (CI->getDiagnostics().hasErrorOccurred() || !IsRepeatable)
    return false;
  llvm::TimeTraceScope Time("CheckKernels");
  BytesBeforeKernels = CI->getASTContext().getASTAllocatedMemory();
  Wanted.add(CI->getASTContext(), Queue, Postponed);
  Next.Kernels = Wanted.fingerprint() + fingerprint(Messages.Log);
  Outlines->findBodies(Wanted.identifiers());
  // A file may have changed again since the start.
  std::optional<std::vector<Dependency>> Edited =
      IsEdit && Next.Kernels == Last->Kernels
          ? Last->Read.findEdits(*CI, *Source.Text, Memory)
          : std::nullopt;
  if (!Edited)
    return false;
  std::vector<Dependency> Now = *Edited;
  for (Dependency &D : Now)
    D.Shape = {D.Shape.LastLine, 0, {}, D.Shape.Shown};
  Outlines->outline(Now);
  for (auto [Old, New] : llvm::zip(*Edited, Now))
    if (!Old.Shape.DeviceCode || Old.Shape.DeviceCode != New.Shape.DeviceCode ||
        Old.Shape.ShownText != New.Shape.ShownText)
      return false;
  return RepeatsLastLog = load(Last->Module, "only host code has changed");
}

/// Each line that a message shows has its number beside it.
static std::vector<uint32_t> numbersIn(StringRef Log) {
  std::vector<uint32_t> Numbers;
  while (!(Log = Log.drop_until(llvm::isDigit)).empty()) {
    llvm::to_integer(Log.take_while(llvm::isDigit), Numbers.emplace_back(), 10);
    Log = Log.drop_while(llvm::isDigit);
  }
  llvm::sort(Numbers);
  Numbers.erase(llvm::unique(Numbers), Numbers.end());
  return Numbers;
}

void ResultCache::outlineInputs() {
  std::optional<Inputs> Read = Disk->finish();
  IsRepeatable &= Read.has_value();
  if (!IsRepeatable)
    return;
  Next.Read = std::move(*Read);
  // The kernels, which were not instantiated, may have asked for positions.
  llvm::StringSet<> Placed;
  if (RepeatsLastLog)
    for (const Dependency &D : Last->Read.Files)
      if (D.Shape.LastLine == Outline::EveryPosition)
        Placed.insert(D.Path);
  // A layer stands for some lines of a file, and is asked in its place.
  if (SourceIsInLayer)
    Placed.insert(Source.Name);
  StringRef Log = RepeatsLastLog ? Last->Log : Messages.Log;
  std::vector<uint32_t> Shown = numbersIn(Log);
  for (Dependency &D : Next.Read.Files) {
    if (D.What != Dependency::Kind::Contents)
      continue;
    bool IsNamed = Log.contains(llvm::sys::path::filename(D.Path));
    if (IsNamed ||
        (Placed.contains(D.Path) && D.Shape.LastLine != Outline::EveryPosition))
      D.Shape = {Outline::EveryPosition};
    if (IsNamed)
      D.Shape.Shown = Shown;
  }
  if (!CI->getLangOpts().CUDAIsDevice)
    Outlines->findBodies({});
  Outlines->outline(Next.Read.Files);
}

void ResultCache::see(llvm::Module &M) {
  llvm::TimeTraceScope Time("CheckModule");
  if (!RepeatsLastLog)
    Next.Module.clear();
  if (includesFiles(M))
    return;
  outlineInputs();
  MessagesBeforeBackend = Messages.Diagnostics.size();
  constexpr unsigned Factor = 4;
  Next.IsMostlyKernels = BytesBeforeKernels &&
                         (CI->getASTContext().getASTAllocatedMemory() / Factor >
                              BytesBeforeKernels ||
                          (RepeatsLastLog && Last->IsMostlyKernels));
  if (RepeatsLastLog ||
      load(fingerprint(Flags.Backend + fingerprint(M)), "the module is known"))
    discard(M);
}

void ResultCache::seeLowered(llvm::Module &M) {
  if (Known || Next.Module.empty() || CI->getDiagnostics().hasErrorOccurred())
    return;
  SharedKey = Flags.Generation + fingerprintForAnyTarget(M);
  std::optional<std::string> Module = Kept.readResult(SharedKind, SharedKey);
  Known = Module ? Kept.readResult(OutputKind, *Module) : std::nullopt;
  if (!Known)
    return;
  restate(*Known, "\n.target ", CI->getTargetOpts().CPU);
  remark("result", "hit, another target has the same module");
  discard(M);
}

std::string ResultCache::keyOfKernel(StringRef Kernel) const {
  return fingerprint((sharesTargets() ? Flags.Generation : Flags.Backend) +
                     Kernel.str());
}

std::optional<std::string> ResultCache::loadKernel(StringRef Kernel) const {
  return Kept.readResult(KernelKind, keyOfKernel(Kernel));
}

void ResultCache::saveKernel(StringRef Kernel, StringRef Code) const {
  Kept.writeResult(KernelKind, keyOfKernel(Kernel), Code);
}

void ResultCache::save(StringRef Output) {
  llvm::TimeTraceScope Time("StoreResult");
  if (!Known || !SharedKey.empty())
    Kept.writeResult(OutputKind, Next.Module, Output);
  if (!Known && !SharedKey.empty())
    Kept.writeResult(SharedKind, SharedKey, Next.Module);
  Next.Log = Messages.Log;
  Next.Diagnostics = Messages.Diagnostics;
  ++Next.Parses;
  if (IsRepeatable)
    Kept.writeResult(RecipeKind, Flags.Source, toBytes(Next));
}

void ResultCache::finish(bool Succeeded, SmallVectorImpl<char> &Output,
                         std::string &Rule) {
  // No compile that finds the module would repeat the backend's warnings.
  bool IsWhole = isActive() && !Next.Module.empty() &&
                 Messages.Diagnostics.size() == MessagesBeforeBackend;
  if (Succeeded && RepeatsLastLog) {
    Rule = Last->Rule;
    Messages.Log = Last->Log;
    Messages.Diagnostics = Last->Diagnostics;
  }
  Next.Rule = Rule;
  if (Known)
    Output.assign(Known->begin(), Known->end());
  if (Succeeded && IsWhole)
    save({Output.data(), Output.size()});
  Messages.Log.insert(0, Remarks.Log);
  Messages.Diagnostics.insert(Messages.Diagnostics.begin(),
                              Remarks.Diagnostics.begin(),
                              Remarks.Diagnostics.end());
}

} // namespace ptxlower
