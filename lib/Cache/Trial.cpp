//===- Trial.cpp - Compares a compile from layers with one from text ------===//

#include "Cache/Trial.h"
#include "Cache/Modules.h"
#include "Cache/Nested.h"
#include "Cache/Replay.h"
#include "Cache/Store.h"
#include "Frontend/Attach.h"
#include "Frontend/EmissionOrder.h"
#include "Frontend/Prelude.h"
#include "clang/CodeGen/CodeGenAction.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/TimeProfiler.h"

using namespace clang;

namespace ptxlower {

namespace {

struct Result {
  /// Unset if the compile failed.
  std::optional<std::string> Digest;
  /// The source itself may be why the two differ.
  bool IsInconclusive = false;
};

struct ClockWatcher : PPCallbacks {
  explicit ClockWatcher(Result &Into) : Into(Into) {}
  void MacroExpands(const Token &Name, const MacroDefinition &, SourceRange,
                    const MacroArgs *) override {
    Into.IsInconclusive |= Name.getIdentifierInfo()->isStr("__TIME__");
  }
  Result &Into;
};

class TrialAction : public EmitLLVMOnlyAction {
public:
  TrialAction(PassOptions Options, const Preamble &P, const Chain &Layers,
              Result &Into)
      : Options(std::move(Options)), P(P), Layers(Layers), Into(Into) {}

protected:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef File) override {
    Options.OnModule = [this](llvm::Module &M) {
      Into.Digest = fingerprint(M);
      discard(M);
    };
    installPragmaHooks(CI.getPreprocessor());
    CI.getPreprocessor().addPPCallbacks(std::make_unique<ClockWatcher>(Into));
    auto Queue = std::make_shared<EmissionQueue>();
    std::vector<std::unique_ptr<ASTConsumer>> Consumers;
    Consumers.push_back(attach(CI, P.Language, Options));
    Consumers.push_back(orderEmission(CI, Queue, Options.IsWholeProgram));
    Consumers.push_back(replayLayers(CI, P, Layers, Queue,
                                     [this] { Into.IsInconclusive = true; }));
    Consumers.push_back(EmitLLVMOnlyAction::CreateASTConsumer(CI, File));
    if (!Consumers.back())
      return nullptr;
    return std::make_unique<MultiplexConsumer>(std::move(Consumers));
  }

private:
  PassOptions Options;
  const Preamble &P;
  const Chain &Layers;
  Result &Into;
};

} // namespace

bool canJudgeTrial(const CompilerInstance &CI) {
  return CI.getFrontendOpts().ProgramAction != frontend::ParseSyntaxOnly &&
         !CI.getCodeGenOpts().DisableLLVMPasses;
}

std::function<void(llvm::Module &)>
runTrial(CompilerInstance &Parent, const PassOptions &Options,
         const Preamble &P, const Chain &Layers, Store &Kept,
         llvm::function_ref<bool(StringRef)> IsKnown,
         std::function<void()> OnDrop) {
  llvm::TimeTraceScope Time("ProveLayers");
  Result Cached;
  TrialAction Action(Options, P, Layers, Cached);
  DiagnosticConsumer Silence;
  if (!runNested(Parent, nestedInvocation(Parent), Action, Silence,
                 Parent.getVirtualFileSystemPtr()))
    Cached.IsInconclusive = true;
  auto Prove = [Layers, &Kept] {
    for (const Link &L : Layers.Links)
      Kept.prove(L.Slot, *L.Contents);
  };
  if (Cached.Digest && IsKnown(*Cached.Digest)) {
    Prove();
    return nullptr;
  }
  return [Cached, Layers, &Kept, Prove,
          OnDrop = std::move(OnDrop)](llvm::Module &FromText) {
    if (Cached.Digest == fingerprint(FromText)) {
      Prove();
    } else if (!Cached.IsInconclusive) {
      Kept.drop(Layers.Links.back().Slot);
      OnDrop();
    }
  };
}

} // namespace ptxlower
