//===- HeaderCache.cpp - Decides which layers to use and to build ---------===//

#include "Cache/HeaderCache.h"
#include "Cache/Builder.h"
#include "Cache/Finder.h"
#include "Cache/Flags.h"
#include "Cache/Replay.h"
#include "Cache/ResultCache.h"
#include "Cache/Trial.h"
#include "Frontend/Attach.h"
#include "Frontend/EmissionOrder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/ADT/StableHashing.h"
#include "llvm/Support/TimeProfiler.h"

using namespace clang;

namespace ptxlower {
namespace {

class Planner {
public:
  Planner(CompilerInstance &CI, Preamble &P, const CacheUse &Use)
      : CI(CI), P(P), Use(Use), Layers(*Use.Layers),
        Stored(CI, P, Layers, Use.Memory) {}

  /// The chain is empty if not even the prelude can be had.
  Chain plan();

  Outcome Result = Outcome::Hit;
  std::string Detail;
  /// False where the chain is so short that a trial would parse all the
  /// source's headers, and no compile has asked for it before.
  bool IsWorthTrial = true;

private:
  void noteMiss(Outcome Reason, std::string Why = "");
  void findCuts(const Layer &Prelude);
  Chain longestFrom(const Chain &Below);
  Finding build(const Chain &Below, unsigned End);
  bool growOnce(Chain &C, ArrayRef<unsigned> Recurring, unsigned &Limit);
  void grow(Chain &C);
  void touch(const Chain &C);
  bool wantsLayers() const {
    return !Use.Results || Use.Results->wantsLayers();
  }

  CompilerInstance &CI;
  Preamble &P;
  const CacheUse &Use;
  Store &Layers;
  Finder Stored;
  /// The numbers of steps that a chain may cover, largest first.
  std::vector<unsigned> Cuts;
  bool MetFaultyLayer = false;
};

} // namespace

/// The first reason is the one that kept the longest layer away.
void Planner::noteMiss(Outcome Reason, std::string Why) {
  if (Result != Outcome::Hit && Result != Outcome::FirstUse)
    return;
  if (Result == Outcome::Hit || Reason != Outcome::FirstUse)
    Detail = std::move(Why);
  Result = Reason;
}

/// Most files start with a few headers that the prelude has anyway. Leaving
/// those out lets more files share a layer.
void Planner::findCuts(const Layer &Prelude) {
  for (unsigned End = P.Steps.size(); End > 1; --End) {
    PreambleStep &S = P.Steps[End - 1];
    S.IsRedundant =
        llvm::any_of(Prelude.Conditions.Files, [&](const Dependency &D) {
          return D.IsGuarded && D.Path == S.Header;
        });
    if (S.MayEndLayer && !S.IsRedundant)
      Cuts.push_back(End);
  }
}

Chain Planner::longestFrom(const Chain &Below) {
  Chain Best = Below;
  for (unsigned End : Cuts) {
    if (End <= Below.end() || Best.end() == Cuts.front())
      break;
    Finding F = Stored.find(Below, End);
    if (F.Result != Outcome::Hit)
      continue;
    Chain Next = Below;
    Next.Links.push_back(std::move(F.Found));
    Next = longestFrom(Next);
    if (Next.end() > Best.end())
      Best = std::move(Next);
  }
  return Best;
}

/// The lower layers must be the last to be evicted.
void Planner::touch(const Chain &C) {
  for (const Link &L : llvm::reverse(C.Links))
    Layers.touch(L.Slot);
}

Finding Planner::build(const Chain &Below, unsigned End) {
  if (!Layers.isWorthBuildingFor()) {
    Finding Unwritable;
    Unwritable.Result = Outcome::NoRoom;
    Unwritable.Detail = "its folder is full or cannot be written";
    return Unwritable;
  }
  std::string Key = Stored.key(Below, End);
  Use.Relies->Building.emplace(Layers.claim(Key));
  llvm::scope_exit Release([&] { Use.Relies->Building.reset(); });
  // Another compile may have built it meanwhile.
  Finding F = Stored.find(Below, End);
  if (F.Result == Outcome::Hit || F.isFinal())
    return F;

  llvm::TimeTraceScope Time("BuildLayer");
  Layer New = buildLayer({CI, P, Below, End, *Stored.folder(Below.end(), End),
                          warningFlags(CI), Use.Memory});
  if (New.IsStale) {
    F.Result = Outcome::Changed;
    return F;
  }
  uint64_t BytesBelow = 0;
  for (const Link &L : Below.Links)
    BytesBelow +=
        L.Contents->AST->getBufferSize() + L.Contents->manifest().size();
  touch(Below);
  Layers.save(F.Found.Slot.empty() ? Layers.spareSlot(Key) : F.Found.Slot,
              std::move(New), BytesBelow);
  Finding Built = Stored.find(Below, End);
  if (Built.Result == Outcome::Hit)
    noteMiss(F.Result == Outcome::FirstUse ? Outcome::Written : F.Result,
             F.Detail);
  return Built;
}

/// Builds the longest layer on \p C that ends at one of \p Recurring, and no
/// later than \p Limit. Returns whether there may be more to build.
bool Planner::growOnce(Chain &C, ArrayRef<unsigned> Recurring,
                       unsigned &Limit) {
  for (unsigned End : Cuts) {
    if (End <= C.end())
      break;
    if (!Stored.folder(C.end(), End))
      continue;
    Finding F = Stored.find(C, End);
    if (F.Result != Outcome::Hit && !F.isFinal() && End <= Limit &&
        is_contained(Recurring, End) &&
        (!F.Difference || Layers.sight(llvm::stable_hash_combine(
                              Stored.prefixDigest(End), F.Difference))[0])) {
      F = build(C, End);
      // One failed attempt is enough for one compile.
      if (F.Result != Outcome::Hit)
        Limit = 0;
    }
    if (F.Result == Outcome::Hit) {
      C.Links.push_back(std::move(F.Found));
      return true;
    }
    MetFaultyLayer |= F.Detail == Store::Faulty;
    // A header that is being edited would spoil any layer that holds it.
    Limit = std::min(Limit, F.ChangedStep.value_or(Limit));
    noteMiss(F.Result, F.Detail);
  }
  return false;
}

/// Writing a layer pays only if it is used again. So it is written for steps
/// that some compile has had before, with the same versions of their headers.
void Planner::grow(Chain &C) {
  std::vector<uint64_t> Marks;
  Marks.reserve(Cuts.size());
  for (unsigned End : Cuts)
    Marks.push_back(Stored.prefixDigest(End));
  std::vector<unsigned> Recurring;
  for (auto [End, Seen] : llvm::zip(Cuts, Layers.sight(Marks)))
    if (Seen)
      Recurring.push_back(End);
  if (Cuts.empty() || C.end() == Cuts.front())
    return;

  // Every lookup visits each layer, so a long chain is replaced by a short one.
  if (C.Links.size() == Chain::MaxLinks && !Recurring.empty() &&
      Recurring.front() > C.end())
    C.Links.truncate(Chain::MaxLinks / 2);
  unsigned Limit = wantsLayers() ? P.Steps.size() : 0;
  while (C.Links.size() < Chain::MaxLinks && growOnce(C, Recurring, Limit))
    ;
  if (C.end() < Cuts.front())
    noteMiss(Outcome::FirstUse);
}

Chain Planner::plan() {
  Finding Prelude = Stored.find({}, 1);
  bool IsNew = Prelude.Result != Outcome::Hit && !Prelude.isFinal();
  if (IsNew)
    Prelude = build({}, 1);
  if (Prelude.Result != Outcome::Hit) {
    noteMiss(Prelude.Result, Prelude.Detail);
    return {};
  }
  findCuts(*Prelude.Found.Contents);
  Chain C = longestFrom({{std::move(Prelude.Found)}});
  grow(C);
  touch(C);
  IsWorthTrial =
      wantsLayers() && (!IsNew || Cuts.empty() || C.Links.size() > 1);
  if (Result == Outcome::Hit && P.LateInclude)
    noteMiss(Outcome::Late,
             P.LateInclude->File + ":" + std::to_string(P.LateInclude->Line));
  // The fault may as well lie in a layer below.
  if (MetFaultyLayer) {
    Result = Outcome::Refused;
    Detail = Store::Faulty;
    return {};
  }
  return C;
}

void remarkOn(CompilerInstance &CI, StringRef Cache, StringRef Text) {
  DiagnosticsEngine &Diagnostics = CI.getDiagnostics();
  Diagnostics.Report(Diagnostics.getCustomDiagID(DiagnosticsEngine::Remark,
                                                 "%0 cache for %1 (%2): %3"))
      << Cache << CI.getFrontendOpts().Inputs.front().getFile()
      << (CI.getLangOpts().CUDAIsDevice ? CI.getTargetOpts().CPU : "host")
      << Text;
}

static void remark(CompilerInstance &CI, const CacheUse &Use, StringRef Text) {
  if (Use.Results)
    Use.Results->remark("header", Text);
  else if (Use.Remarks)
    remarkOn(CI, "header", Text);
}

static void conclude(CompilerInstance &CI, const CacheUse &Use, Outcome Result,
                     StringRef Detail, StringRef Extent = "") {
  Use.Layers->count(Result);
  Use.Relies->IsHit = Result == Outcome::Hit;
  if (!Use.Remarks)
    return;
  std::string Text = OutcomeNames[static_cast<size_t>(Result)].str();
  if (Result != Outcome::Hit)
    Text = "miss, " + Text;
  if (!Detail.empty())
    Text += (": " + Detail).str();
  Use.Relies->Remark = Text + Extent.str();
  remark(CI, Use, Use.Relies->Remark);
}

/// Says where a chain that is too short leaves off.
static std::string describeExtent(const Preamble &P, const Chain &C) {
  for (const PreambleStep &S : llvm::drop_begin(P.Steps, C.end()))
    if (S.MayEndLayer && !S.IsRedundant && !C.Links.empty())
      return "; parsing starts at " + S.Places.back().File + ":" +
             std::to_string(S.Places.back().Line);
  return "";
}

using ModuleHook = std::function<void(llvm::Module &)>;

/// Returns null if the compile is to start from text. It may then set \p Judge.
static std::unique_ptr<ASTConsumer>
startFromCache(CompilerInstance &CI, const Dialect &Language,
               const PassOptions &Options, const CacheUse &Use,
               std::shared_ptr<EmissionQueue> Queue, ModuleHook &Judge) {
  const char *Flag =
      Queue ? findUncachedFlag(CI)
            : "the output needs every declaration, or a precompiled header, "
              "module or plugin is in use";
  std::optional<Preamble> P =
      Flag ? std::nullopt : Preamble::scan(CI.getPreprocessor(), Language);
  if (!P) {
    conclude(CI, Use, Outcome::Flags, Flag ? Flag : "-nocudainc or -imacros");
    return nullptr;
  }
  Use.Relies->involve("");
  Planner Plan(CI, *P, Use);
  Chain C = Plan.plan();
  const Link *Unproven = llvm::find_if(
      C.Links, [](const Link &L) { return !L.Contents->IsProven; });
  bool NeedsTrial = Unproven != C.Links.end();
  conclude(CI, Use,
           NeedsTrial && Plan.Result == Outcome::Hit ? Outcome::Unproven
                                                     : Plan.Result,
           Plan.Detail, describeExtent(*P, C));
  if (NeedsTrial && canJudgeTrial(CI) && Plan.IsWorthTrial) {
    Use.Relies->involve(C.Links.back().Slot);
    Judge = runTrial(
        CI, Options, *P, C, *Use.Layers,
        [&](StringRef Module) {
          return Use.Results && Use.Results->knows(Module);
        },
        [&CI, Use] {
          remark(CI, Use, "a new layer differs from its text, and is dropped");
        });
    if (Judge)
      C = {};
    if (Judge && Use.Results)
      Use.Results->insistOnModule();
  } else {
    C.Links.truncate(Unproven - C.Links.begin());
  }
  if (C.Links.empty()) {
    Use.Relies->withdraw();
    return nullptr;
  }
  Use.Relies->involve(C.Links.back().Slot);
  if (Use.Results)
    Use.Results->useLayers(*P, C);
  return replayLayers(CI, std::move(*P), std::move(C), std::move(Queue),
                      [Relies = Use.Relies] { Relies->involve(""); });
}

std::unique_ptr<ASTConsumer> attachWithCache(CompilerInstance &CI,
                                             const Dialect &Language,
                                             PassOptions Options,
                                             CacheUse Use) {
  auto Judge = std::make_shared<ModuleHook>();
  Options.OnModule = [Judge, Results = Use.Results,
                      Caller = Options.OnModule](llvm::Module &M) {
    for (const ModuleHook &Hook : {Caller, *Judge})
      if (Hook)
        Hook(M);
    if (Results && Results->isActive())
      Results->see(M);
  };
  PassOptions ForThis = Options;
  if (ResultCache *Results = Use.Results; Results && Results->sharesTargets())
    ForThis.OnLowered = [Results](llvm::Module &M) { Results->seeLowered(M); };
  std::vector<std::unique_ptr<ASTConsumer>> Consumers;
  Consumers.push_back(attach(CI, Language, ForThis));
  if (Use.Results && Use.Results->recall(CI, Use.Memory)) {
    Use.Relies->IsHit = true;
    return nullptr;
  }
  if (Use.Results && !Use.Results->isActive())
    Use.Results = nullptr;
  std::shared_ptr<EmissionQueue> Queue;
  if (canOrderEmission(CI)) {
    Queue = std::make_shared<EmissionQueue>();
    Consumers.push_back(orderEmission(CI, Queue, Options.IsWholeProgram));
    if (Use.Results)
      Consumers.push_back(Use.Results->watch(*Queue));
  }
  if (Use.Relies && !Use.Relies->Remark.empty())
    remarkOn(CI, "header", Use.Relies->Remark + "; repeated without it");
  if (Use.Layers && Use.Layers->isEnabled())
    if (auto Replay = startFromCache(CI, Language, Options, Use, Queue, *Judge))
      Consumers.push_back(std::move(Replay));
  return std::make_unique<MultiplexConsumer>(std::move(Consumers));
}

} // namespace ptxlower
