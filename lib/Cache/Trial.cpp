//===- Trial.cpp - Compares a compile from layers with one from text ------===//

#include "Cache/Trial.h"
#include "Cache/Nested.h"
#include "Cache/Replay.h"
#include "Cache/Store.h"
#include "Frontend/Attach.h"
#include "Frontend/EmissionOrder.h"
#include "Frontend/Prelude.h"
#include "clang/CodeGen/CodeGenAction.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace ptxlower {

/// Clang's numbers for source positions are left out, since layers shift them.
static uint64_t digest(llvm::Module &M) {
  unsigned Kind = M.getContext().getMDKindID("srcloc");
  SmallVector<std::pair<llvm::Instruction *, llvm::MDNode *>> Positions;
  for (llvm::Function &F : M)
    for (llvm::Instruction &I : llvm::instructions(F))
      if (llvm::MDNode *Position = I.getMetadata(Kind)) {
        Positions.emplace_back(&I, Position);
        I.setMetadata(Kind, nullptr);
      }
  SmallString<0> Bitcode;
  llvm::raw_svector_ostream OS(Bitcode);
  llvm::WriteBitcodeToFile(M, OS);
  for (auto [I, Position] : Positions)
    I->setMetadata(Kind, Position);
  return llvm::xxh3_64bits(Bitcode);
}

/// Leaves the optimizer nothing to do.
static void discard(llvm::Module &M) {
  M.dropAllReferences();
  for (llvm::GlobalValue &Each :
       llvm::make_early_inc_range(M.global_values())) {
    Each.removeDeadConstantUsers();
    Each.replaceAllUsesWith(llvm::PoisonValue::get(Each.getType()));
    Each.eraseFromParent();
  }
  for (llvm::NamedMDNode &Each : llvm::make_early_inc_range(M.named_metadata()))
    Each.eraseFromParent();
}

namespace {

struct Result {
  /// Unset if the compile failed.
  std::optional<uint64_t> Digest;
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

/// What a trial read from a pipe would be lost to the compile itself.
struct WithoutPipes : llvm::vfs::ProxyFileSystem {
  WithoutPipes(IntrusiveRefCntPtr<FileSystem> Files, Result &Into)
      : ProxyFileSystem(std::move(Files)), Into(Into) {}

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const Twine &Path) override {
    if (auto Status = status(Path);
        Status && Status->getType() == llvm::sys::fs::file_type::fifo_file) {
      Into.IsInconclusive = true;
      return std::make_error_code(std::errc::invalid_seek);
    }
    return ProxyFileSystem::openFileForRead(Path);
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
      Into.Digest = digest(M);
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

std::function<void(llvm::Module &)> runTrial(CompilerInstance &Parent,
                                             const PassOptions &Options,
                                             const Preamble &P,
                                             const Chain &Layers, Store &Kept,
                                             std::function<void()> OnDrop) {
  Result Cached;
  TrialAction Action(Options, P, Layers, Cached);
  DiagnosticConsumer Silence;
  runNested(Parent, nestedInvocation(Parent), Action, Silence,
            llvm::makeIntrusiveRefCnt<WithoutPipes>(
                Parent.getVirtualFileSystemPtr(), Cached));
  return [Cached, Layers, &Kept,
          OnDrop = std::move(OnDrop)](llvm::Module &FromText) {
    if (Cached.Digest == digest(FromText)) {
      for (const Link &L : Layers.Links)
        Kept.prove(L.Slot, *L.Contents);
    } else if (!Cached.IsInconclusive) {
      Kept.drop(Layers.Links.back().Slot);
      OnDrop();
    }
  };
}

} // namespace ptxlower
