//===- Backend.cpp - Sets up LLVM's backend for a GPU ---------------------===//

#include "Frontend/Backend.h"
#include "Frontend/PassErrors.h"
#include "Pipeline/Pipeline.h"
#include "Transforms/LowerPressure.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace ptxlower {

/// Clang 22 stops at PTX 8.8, which is too old for some of its own targets.
static Target selectTarget(CompilerInstance &CI) {
  TargetOptions &Options = CI.getTargetOpts();
  Target T =
      Target::parse(Options.CPU, llvm::join(Options.FeaturesAsWritten, ","))
          .value_or(Target());
  if (T.PTX < T.leastPTX()) {
    T.PTX = T.leastPTX();
    std::string Feature = "ptx" + std::to_string(T.PTX);
    Options.Features.push_back("+" + Feature);
    Options.FeatureMap[Feature] = true;
  }
  return T;
}

void selectFamilyTarget(CompilerInstance &CI) {
  TargetOptions &Options = CI.getTargetOpts();
  Options.CPU += 'f';
  Options.Features.push_back("+" + Options.CPU);
  Options.FeatureMap[Options.CPU] = true;
}

void setBackendDefaults() {
  static constexpr std::pair<StringRef, StringRef> Defaults[] = {
      // libdevice asks whether square roots are to be rounded correctly.
      {"nvvm-reflect-add", "__CUDA_PREC_SQRT=1"},
      // Strength reduction costs registers; step-pointers does what is of use.
      {"disable-lsr", "true"},
      // LLVM fears that lanes diverge; CodeGen/Device/Unswitching.h tells where
      // not.
      {"enable-nontrivial-unswitch", "true"},
      // Merged, loads from two state spaces become a generic one.
      {"simplifycfg-sink-common", "false"},
      // A sum that sinks past a branch keeps all of its terms in registers.
      {"disable-machine-sink", "true"},
      // ptxas lays out the code itself, and less well from a rotated loop.
      {"disable-block-placement", "true"},
      // Otherwise the inliner gives up before it reads a function's threshold.
      {"inline-cost-full", "true"},
      // These never change PTX, but each asks for analyses of its own.
      {"disable-constant-hoisting", "true"},
      {"disable-early-taildup", "true"},
      {"disable-mergeicmps", "true"},
      {"disable-partial-libcall-inlining", "true"},
      {"disable-replace-with-vec-lib", "true"},
      {"disable-ssc", "true"}};
  for (auto [Name, Value] : Defaults)
    if (llvm::cl::Option *Option =
            llvm::cl::getRegisteredOptions().lookup(Name);
        Option && !Option->getNumOccurrences())
      Option->addOccurrence(0, Name, Value);
  installPressurePass();
}

void findLibdevice(CompilerInstance &CI, PassOptions &Options) {
  CodeGenOptions &CodeGen = CI.getCodeGenOpts();
  auto File = llvm::find_if(CodeGen.LinkBitcodeFiles, [](const auto &File) {
    return llvm::sys::path::filename(File.Filename).starts_with("libdevice.");
  });
  if (File == CodeGen.LinkBitcodeFiles.end())
    return;
  Options.Libdevice = [Path = File->Filename,
                       Buffer =
                           std::shared_ptr<llvm::MemoryBuffer>()]() mutable {
    if (auto Contents = llvm::MemoryBuffer::getFile(
            Path, /*IsText=*/false, /*RequiresNullTerminator=*/false))
      Buffer = std::move(*Contents);
    return Buffer ? Buffer->getMemBufferRef() : llvm::MemoryBufferRef();
  };
  CodeGen.LinkBitcodeFiles.erase(File);
}

Target attachPasses(CompilerInstance &CI, PassOptions Options) {
  Target GPU = Options.ForcedTarget.value_or(selectTarget(CI));
  Options.ForcedTarget = GPU;
  reportThroughClang(CI, Options);
  CI.getCodeGenOpts().PassBuilderCallbacks.emplace_back(
      [Options](llvm::PassBuilder &PB) { registerPasses(PB, Options); });
  return GPU;
}

void keepPathsOutOfComments(CompilerInstance &CI) {
  CI.getCodeGenOpts().AsmVerbose = false;
}

} // namespace ptxlower
