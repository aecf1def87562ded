//===- CompileSource.cpp - Compiles CUDA, with the cache if it can --------===//

#include "Driver/HeaderCache.h"
#include "Driver/PrecompiledHeader.h"
#include "Driver/SourceAction.h"
#include "clang/CodeGen/CodeGenAction.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Frontend/Utils.h"

using namespace clang;

namespace ptxlower {
namespace {

struct PreprocessAction : PreprocessorFrontendAction {
  void ExecuteAction() override {
    CompilerInstance &CI = getCompilerInstance();
    PreprocessorOutputOptions Options = CI.getPreprocessorOutputOpts();
    Options.ShowCPP = !Options.ShowMacros;
    DoPrintPreprocessedInput(CI.getPreprocessor(), CI.takeOutputStream().get(),
                             Options);
  }
};

} // namespace

template <typename Base>
static void run(Instance &I, const Job &J, std::unique_ptr<ASTConsumer> Extra) {
  auto Action = std::make_unique<SourceAction<Base>>(J, std::move(Extra));
  I.run(*Action);
  if (J.ShortLived)
    llvm::BuryPointer(std::move(Action));
}

static Result runAction(Instance &I, const Job &J,
                        std::unique_ptr<ASTConsumer> Extra = nullptr) {
  I.setMainFile(J.Input.Name, J.Source);
  switch (J.Args.Emit) {
  case OutputKind::PTX:
  case OutputKind::Cubin:
    run<EmitAssemblyAction>(I, J, std::move(Extra));
    break;
  case OutputKind::LLVM:
    run<EmitLLVMAction>(I, J, std::move(Extra));
    break;
  case OutputKind::Preprocessed:
    run<PreprocessAction>(I, J, std::move(Extra));
    break;
  case OutputKind::Nothing:
    run<SyntaxOnlyAction>(I, J, std::move(Extra));
    break;
  }
  return I.finish();
}

/// Returns nothing where the result might differ from an uncached one.
static std::optional<Result> compileCached(const Job &J, HeaderCache &Cache) {
  Instance I(J);
  if (!allowsPrecompiledHeader(I.clang(), J))
    return std::nullopt;
  // If the file's includes cannot be cached, the CUDA prelude still can.
  for (const Preamble &P :
       {scanPreamble(J, I.clang().getLangOpts()), Preamble()}) {
    std::shared_ptr<const CacheEntry> Entry =
        Cache.get(cacheKey(I.clang(), J, P),
                  [&] { return buildPrecompiledHeader(J, P); });
    if (!Entry || !Entry->Header || isHiddenByMemoryHeader(*Entry, J))
      continue;
    // After an error of the passes, the uncached compile finds its position.
    Arguments Unlocated = J.Args;
    Unlocated.Passes.LocateErrors = false;
    Result Outcome =
        runAction(I, {J.Input, Unlocated, J.Source, J.GPU, J.CC1, J.ShortLived},
                  usePrecompiledHeader(I, J, P, Entry->Header->getBuffer()));
    if (I.log().involvesPrecompiledHeader())
      break;
    return Outcome;
  }
  return std::nullopt;
}

Result compileSource(const Job &J, HeaderCache *Cache) {
  if (Cache)
    if (std::optional<Result> Outcome = compileCached(J, *Cache))
      return std::move(*Outcome);
  Instance I(J);
  return runAction(I, J);
}

} // namespace ptxlower
