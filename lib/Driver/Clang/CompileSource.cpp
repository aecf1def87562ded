//===- CompileSource.cpp - Compiles CUDA source ---------------------------===//

#include "Cache/HeaderCache.h"
#include "Driver/Clang/Instance.h"
#include "Driver/Clang/NVRTCHeaders.h"
#include "Frontend/Attach.h"
#include "Frontend/Backend.h"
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
  SourceAction(const Job &J, const Instance &I, CacheUse Cache)
      : J(J), I(I), Cache(Cache) {}

protected:
  bool BeginSourceFileAction(CompilerInstance &CI) override {
    if (J.Args.IsFamily)
      selectFamilyTarget(CI);
    installPragmaHooks(CI.getPreprocessor());
    if (Base::usesPreprocessorOnly())
      attachToPreprocessor(CI.getPreprocessor(), I.dialect());
    // NVRTC's own prelude does not see them either.
    if (J.Args.Language.Of == Dialect::NVRTC)
      hideMacrosFromPrelude(CI.getPreprocessor(), [](StringRef Name) {
        return Name.starts_with("__");
      });
    return Base::BeginSourceFileAction(CI);
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef File) override {
    std::vector<std::unique_ptr<ASTConsumer>> Consumers;
    Consumers.push_back(
        attachWithCache(CI, I.dialect(), I.passOptions(), Cache));
    if (!Consumers.back())
      return nullptr;
    Consumers.push_back(Base::CreateASTConsumer(CI, File));
    if (!Consumers.back())
      return nullptr;
    return std::make_unique<MultiplexConsumer>(std::move(Consumers));
  }

private:
  const Job &J;
  const Instance &I;
  CacheUse Cache;
};

} // namespace

template <typename Base>
static void run(Instance &I, const Job &J, const Resources &With) {
  auto Action = std::make_unique<SourceAction<Base>>(
      J, I,
      CacheUse{With.Cache, &With.Relies, J.Args.CacheRemarks, I.memory(),
               I.results()});
  I.run(*Action);
  if (With.ShortLived)
    llvm::BuryPointer(std::move(Action));
}

void compileSource(const Job &J, const Resources &With, Verdict &Into) {
  Instance I(J, With, Into);
  I.setMainFile(J.Input->Name, *J.Input->Text);
  switch (J.Emit) {
  case OutputKind::PTX:
    run<EmitAssemblyAction>(I, J, With);
    break;
  case OutputKind::Object:
    run<EmitObjAction>(I, J, With);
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
  if (J.PosesAsNVRTC && !Into.Output.empty())
    addVersionBanner(Into.Output, J.Where.CUDA.Version);
}

} // namespace ptxlower
