//===- Plugin.cpp - ptxlower.so, for clang and for opt --------------------===//

#include "Cache/HeaderCache.h"
#include "Cache/Nested.h"
#include "Cache/Store.h"
#include "Dialect/Engine.h"
#include "Frontend/Attach.h"
#include "Frontend/Backend.h"
#include "Frontend/Prelude.h"
#include "Options/Settings.h"
#include "Pipeline/Pipeline.h"
#include "Repeat.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "llvm/Plugins/PassPlugin.h"
#include <dlfcn.h>

using namespace clang;
using namespace ptxlower;

namespace {

/// Set once the frontend has added the passes, with its options, so that
/// -fpass-plugin beside -fplugin does not add them again without.
bool PassesAttached = false;

class Action : public PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }

  bool ParseArgs(const CompilerInstance &CI,
                 const std::vector<std::string> &Arguments) override {
    if (llvm::Error Failure = parse(Arguments)) {
      CI.getDiagnostics().Report(diag::err_fe_backend_plugin)
          << toString(std::move(Failure));
      return false;
    }
    std::string Family = CI.getTargetOpts().CPU + "f";
    if (Args.IsFamily && CI.getLangOpts().CUDAIsDevice &&
        !isKnown(Target::parse(Family).value_or(Target()))) {
      CI.getDiagnostics().Report(diag::err_fe_backend_plugin)
          << "there is no family target '" + Family + "'";
      return false;
    }
    return compilesCUDA(CI) && !isNested(CI);
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &CI,
                                                 StringRef) override {
    PassesAttached = true;
    // CodeGen has taken libdevice already, so a trial of the cache must too.
    auto Linked = CI.getCodeGenOpts().LinkBitcodeFiles;
    findLibdevice(CI, Args.Passes);
    CI.getCodeGenOpts().LinkBitcodeFiles = std::move(Linked);
    if (CI.getLangOpts().CUDAIsDevice) {
      setBackendDefaults();
      if (Args.IsFamily)
        selectFamilyTarget(CI);
    }
    // Clang destroys this action before it compiles.
    static Store Layers(/*ShortLived=*/true);
    Reliance *Relies = Args.UseCache && Layers.isEnabled()
                           ? prepareRepeat(CI, Layers)
                           : nullptr;
    return attachWithCache(
        CI, Args.Language, Args.Passes,
        {Relies ? &Layers : nullptr, Relies, Args.CacheRemarks});
  }

  llvm::Error parse(const Words &Arguments) {
    llvm::Expected<Settings> All = Settings::parse(Arguments, Front::Plugin);
    if (All)
      Args = All->Frontend;
    return All.takeError();
  }

  FrontendSettings Args;
};

} // namespace

static constexpr const char *PluginName = "ptxlower";

/// Registers with clang, unless another copy of the plugin already has.
[[gnu::constructor]] static void registerWithClang() {
  // Inside opt, clang's symbols are null.
  if (!dlsym(RTLD_DEFAULT, "_ZN5clang19getClangFullVersionB5cxx11Ev"))
    return;
  if (any_of(FrontendPluginRegistry::entries(),
             [](const auto &Entry) { return Entry.getName() == PluginName; }))
    return;
  static FrontendPluginRegistry::Add<Action> Main(PluginName,
                                                  "Lowers NVPTX builtins");
  static PragmaHandlerRegistry::Add<PushMacroHook> Push("ptxlower-push", "");
  static PragmaHandlerRegistry::Add<PopMacroHook> Pop("ptxlower-pop", "");
  registerRuleAttributes();
}

extern "C" [[gnu::visibility("default")]] llvm::PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, PluginName, PTXLOWER_VERSION,
          [](llvm::PassBuilder &PB) {
            if (!PassesAttached)
              registerPasses(PB, PassOptions());
          }};
}
