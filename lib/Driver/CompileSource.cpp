//===- CompileSource.cpp - Compiles CUDA source ---------------------------===//

#include "Cache/HeaderCache.h"
#include "Driver/Instance.h"
#include "Driver/RuntimeDialect.h"
#include "Frontend/Attach.h"
#include "Frontend/Prelude.h"
#include "clang/CodeGen/CodeGenAction.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Frontend/MultiplexConsumer.h"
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

/// Does for one of clang's actions what loading the plugin does.
template <typename Base> class SourceAction : public Base {
public:
  SourceAction(const Job &J, const PassOptions &Passes, CacheUse Cache)
      : J(J), Passes(Passes), Cache(Cache) {}

protected:
  bool BeginSourceFileAction(CompilerInstance &CI) override {
    if (J.GPU.Variant == 'f')
      selectFamilyTarget(CI);
    installPragmaHooks(CI.getPreprocessor());
    // NVRTC's own prelude does not see them either.
    if (J.Args.RuntimeDialect)
      hideMacrosFromPrelude(CI.getPreprocessor(), [](StringRef Name) {
        return Name.starts_with("__");
      });
    return Base::BeginSourceFileAction(CI);
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef File) override {
    std::vector<std::unique_ptr<ASTConsumer>> Consumers;
    Consumers.push_back(attachWithCache(CI, Passes, Cache));
    Consumers.push_back(Base::CreateASTConsumer(CI, File));
    if (!Consumers.back())
      return nullptr;
    return std::make_unique<MultiplexConsumer>(std::move(Consumers));
  }

private:
  const Job &J;
  const PassOptions &Passes;
  CacheUse Cache;
};

} // namespace

template <typename Base>
static void run(Instance &I, const Job &J, const Resources &With) {
  auto Action = std::make_unique<SourceAction<Base>>(
      J, I.passOptions(),
      CacheUse{With.Cache, &With.Relies, J.Args.CacheRemarks, I.memory()});
  I.run(*Action);
  if (With.ShortLived)
    llvm::BuryPointer(std::move(Action));
}

void compileSource(const Job &J, const Resources &With, Result &Into) {
  Instance I(J, With, Into);
  I.setMainFile(J.Input.Name, *J.Input.Text);
  switch (J.Args.Emit) {
  case OutputKind::PTX:
  case OutputKind::Cubin:
    run<EmitAssemblyAction>(I, J, With);
    break;
  case OutputKind::LLVM:
    run<EmitLLVMAction>(I, J, With);
    break;
  case OutputKind::Preprocessed:
    run<PreprocessAction>(I, J, With);
    break;
  case OutputKind::Nothing:
    I.clang().getFrontendOpts().ProgramAction = frontend::ParseSyntaxOnly;
    run<SyntaxOnlyAction>(I, J, With);
    break;
  }
  I.finish();
  if (J.Args.IsNVRTC && !Into.Output.empty())
    addVersionBanner(Into.Output, J.Where.version());
}

} // namespace ptxlower
