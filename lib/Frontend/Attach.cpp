//===- Attach.cpp - Attaches ptxlower to a clang compile ------------------===//

#include "Frontend/Attach.h"
#include "Dialect/Engine.h"
#include "Frontend/Backend.h"
#include "Frontend/GeneratedModule.h"
#include "Frontend/HeaderLookup.h"
#include "Frontend/Prelude.h"
#include "Frontend/SourceConsumer.h"
#include "Pipeline/Pipeline.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "llvm/Support/CommandLine.h"

using namespace clang;

namespace ptxlower {
namespace {

/// Reaches a protected member, for want of a setter.
struct AtomicWidth : TargetInfo {
  static void set(TargetInfo &Info, unsigned char Bits) {
    Info.*&AtomicWidth::MaxAtomicInlineWidth = Bits;
  }
};

} // namespace

bool compilesCUDA(const CompilerInstance &CI) {
  return compilesCUDA(CI.getLangOpts(),
                      llvm::Triple(CI.getTargetOpts().Triple));
}

void attachToPreprocessor(Preprocessor &PP, const Dialect &Language) {
  findHeadersAsNVRTC(PP, Language);
  RuleEngine::preprocess(PP, Language);
}

static void ignore(CompilerInstance &CI, diag::kind Warning) {
  CI.getDiagnostics().setSeverity(Warning, diag::Severity::Ignored, {});
}

static void configureDevice(CompilerInstance &CI, PassOptions &Options) {
  CodeGenOptions &CodeGen = CI.getCodeGenOpts();
  if (CodeGen.getDebugInfo() > llvm::codegenoptions::LocTrackingOnly)
    keepPathsOutOfComments(CI);
  // Errors after inlining need source positions, with or without -g.
  if (CodeGen.getDebugInfo() == llvm::codegenoptions::NoDebugInfo &&
      !CodeGen.DisableLLVMPasses &&
      (Options.TracksLocations || Options.ExplainsKernels)) {
    CodeGen.setDebugInfo(llvm::codegenoptions::LocTrackingOnly);
    CodeGen.DebugColumnInfo = true;
    CodeGen.DebugPrefixMap.clear();
    Options.DropLocations = true;
  }

  Options.DropCookies |=
      llvm::is_contained({frontend::EmitBC, frontend::EmitLLVM},
                         CI.getFrontendOpts().ProgramAction);

  if (std::optional<bool> Flush = Options.Math.FlushDenormals)
    CodeGen.FP32DenormalMode = *Flush ? llvm::DenormalMode::getPreserveSign()
                                      : llvm::DenormalMode::getIEEE();
  // nvcc rounds each product under -G, whatever --fmad says.
  if (CodeGen.OptimizationLevel == 0 && CodeGen.hasReducedDebugInfo())
    Options.Math.FuseMultiplyAdd = false;
  if (std::optional<bool> Fuse = Options.Math.FuseMultiplyAdd)
    CI.getLangOpts().setDefaultFPContractMode(*Fuse ? LangOptions::FPM_Fast
                                                    : LangOptions::FPM_Off);
  // In this mode the backend fuses whatever the flags of the IR say.
  Options.Math.FuseMultiplyAdd =
      CI.getLangOpts().getDefaultFPContractMode() == LangOptions::FPM_Fast;

  // In CUDA, lanes may pass a shuffle a value that only one of them has set.
  // With noundef, LLVM concludes that all lanes took the branch that sets it.
  CodeGen.EnableNoundefAttrs = false;

  // CUDA programs read one type's memory as another's, and nvcc lets them.
  CodeGen.RelaxedAliasing = true;

  // nvcc does not drop a null check after an access, a loop that may not end,
  // or the code around a branch on a variable that was never set.
  CodeGen.NullPointerIsValid = true;
  if (CodeGen.getFiniteLoops() == CodeGenOptions::FiniteLoopsKind::Language)
    CodeGen.setFiniteLoops(CodeGenOptions::FiniteLoopsKind::Never);
  if (LangOptions &Language = CI.getLangOpts();
      Language.getTrivialAutoVarInit() ==
      LangOptions::TrivialAutoVarInitKind::Uninitialized) {
    Language.setTrivialAutoVarInit(LangOptions::TrivialAutoVarInitKind::Zero);
    Language.TrivialAutoVarInitMaxSize = sizeof(uint64_t);
  }
  Options.IsFromSource = true;
  Options.IsClosed =
      !CI.getLangOpts().GPURelocatableDeviceCode && !Options.DropCookies;

  // A GPU has no vector unit to feed, and this takes quadratic time.
  const llvm::cl::Option *SLP =
      llvm::cl::getRegisteredOptions().lookup("vectorize-slp");
  CodeGen.VectorizeSLP &= SLP && SLP->getNumOccurrences();

  // Otherwise 16-byte atomics draw a warning, or become library calls.
  AtomicWidth::set(CI.getTarget(), 128);
  widenLongDouble(CI);
}

std::unique_ptr<ASTConsumer>
attach(CompilerInstance &CI, const Dialect &Language, PassOptions Options) {
  preparePreprocessor(CI.getPreprocessor());
  attachToPreprocessor(CI.getPreprocessor(), Language);
  // nvcc says nothing about a loop that it cannot unroll, or about parentheses.
  ignore(CI, diag::warn_fe_backend_optimization_failure);
  ignore(CI, diag::warn_pragma_unroll_cuda_value_in_parens);
  // -save-temps optimizes in a second process, where a plugin has no say.
  if (!CI.getCodeGenOpts().SaveTempsFilePrefix.empty())
    CI.getCodeGenOpts().DisableLLVMPasses = false;
  // With nvcc, a function that forgets its return value still runs.
  CI.getCodeGenOpts().StrictReturn = false;
  Options.MarksConversions = CI.getCodeGenOpts().StrictFloatCastOverflow;
  CI.getCodeGenOpts().StrictFloatCastOverflow = false;
  std::vector<std::unique_ptr<ASTConsumer>> Consumers;
  Consumers.push_back(completeModule(CI, Language, Options));
  std::optional<Target> Device;
  if (CI.getLangOpts().CUDAIsDevice) {
    configureDevice(CI, Options);
    Device = attachPasses(CI, std::move(Options));
  } else {
    CI.getFrontendOpts().SkipFunctionBodies |= Language.Of == Dialect::Nvcc;
    Options.UnitID = CI.getLangOpts().CUID;
    Options.NeedsClangLinker = CI.getLangOpts().GPURelocatableDeviceCode &&
                               !CI.getCodeGenOpts().OffloadObjects.empty();
    CI.getCodeGenOpts().PassBuilderCallbacks.emplace_back(
        [Options](llvm::PassBuilder &PB) { registerHostPasses(PB, Options); });
  }
  Consumers.push_back(consumeSource(Language, Device));
  return std::make_unique<MultiplexConsumer>(std::move(Consumers));
}

} // namespace ptxlower
