//===- Passes.cpp - Adds ptxlower to LLVM's pipeline ----------------------===//

#include "CodeGen/Passes.h"
#include "CodeGen/LoopAddresses.h"
#include "CodeGen/OperandTags.h"
#include "CodeGen/Steps.h"
#include "CodeGen/Unrolling.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/Scalar/MergedLoadStoreMotion.h"

using namespace llvm;

namespace ptxlower {
namespace {

/// Turns builtins into IR that the optimizer understands.
struct EarlyPass : PassInfoMixin<EarlyPass> {
  PassOptions Options;

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) const {
    if (!M.getTargetTriple().isNVPTX())
      return PreservedAnalyses::all();
    PassContext Context(Options);
    applyKernelAttributes(M, Context);
    lowerBuiltins(M, Context);
    rejectAtomicLibraryCalls(M, Context);
    applyScopeMarkers(M);
    // The optimizer may fold a faulty access away, so look before it as well.
    checkOperands(M, Context, /*IsFinal=*/false);
    linkLibdevice(M, Context);
    defineRuntimeStubs(M);
    return PreservedAnalyses::none();
  }
  static bool isRequired() { return true; }
};

struct InlineWrappersPass : PassInfoMixin<InlineWrappersPass> {
  static PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    if (!M.getTargetTriple().isNVPTX())
      return PreservedAnalyses::all();
    inlineWrappers(M);
    return PreservedAnalyses::none();
  }
};

struct PinPass : PassInfoMixin<PinPass> {
  static PreservedAnalyses run(Function &F, FunctionAnalysisManager &) {
    return pinAccumulators(F) ? PreservedAnalyses::allInSet<CFGAnalyses>()
                              : PreservedAnalyses::all();
  }
};

struct FenceArmsPass : PassInfoMixin<FenceArmsPass> {
  static PreservedAnalyses run(Function &F, FunctionAnalysisManager &) {
    return isForGPU(F) && fenceVectorizedArms(F)
               ? PreservedAnalyses::allInSet<CFGAnalyses>()
               : PreservedAnalyses::all();
  }
};

/// Turns optimized IR into IR that the backend cannot get wrong.
struct LatePass : PassInfoMixin<LatePass> {
  PassOptions Options;

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) const {
    if (!M.getTargetTriple().isNVPTX())
      return PreservedAnalyses::all();
    PassContext Context(Options);
    checkOperands(M, Context, /*IsFinal=*/true);
    for (Function &F : M) {
      unpinInvariantLoads(F);
      unfenceVectorizedArms(F);
      widenAccesses(F);
      sharePredicates(F);
      expandInt128Conversions(F);
      if (!Options.KeepIR) {
        specializeAddresses(F);
        lowerAtomics(F, Context);
      }
      removeOperandTags(F);
      if (Options.DropCookies)
        for (Instruction &I : instructions(F))
          I.setMetadata("srcloc", nullptr);
    }
    // Otherwise a memory operand of inline PTX names variable "x" as "x$local".
    if (M.getPIELevel() == PIELevel::Default && !M.global_empty())
      M.setPIELevel(PIELevel::Large);
    if (Options.DropLocations)
      StripDebugInfo(M);
    return PreservedAnalyses::none();
  }
  static bool isRequired() { return true; }
};

} // namespace

/// That pass alone moves stores past the fences of a vectorized branch.
static void restrainStoreSinking(PassBuilder &PB) {
  if (PassInstrumentationCallbacks *Callbacks =
          PB.getPassInstrumentationCallbacks())
    Callbacks->registerShouldRunOptionalPassCallback(
        [](StringRef Pass, const Any &Unit) {
          return Pass != MergedLoadStoreMotionPass::name() ||
                 !hasFencedArms(*any_cast<const Function *>(Unit));
        });
}

void registerPasses(PassBuilder &PB, const PassOptions &Options) {
  PB.registerPipelineStartEPCallback(
      [Options, &PB](ModulePassManager &MPM, OptimizationLevel Level) {
        MPM.addPass(EarlyPass{{}, Options});
        MPM.addPass(createModuleToFunctionPassAdaptor(PinPass()));
        if (Level != OptimizationLevel::O0)
          MPM.addPass(InlineWrappersPass());
        // The target's own run of this came before libdevice was linked.
        if (Options.Libdevice)
          cantFail(PB.parsePassPipeline(MPM, "nvvm-reflect"));
      });
  PB.registerPipelineEarlySimplificationEPCallback(
      [](ModulePassManager &MPM, OptimizationLevel, ThinOrFullLTOPhase) {
        MPM.addPass(createModuleToFunctionPassAdaptor(FenceArmsPass()));
      });
  PB.registerCGSCCOptimizerLateEPCallback(
      [](CGSCCPassManager &CGPM, OptimizationLevel) {
        FunctionPassManager FPM;
        FPM.addPass(PinPass());
        FPM.addPass(FenceArmsPass());
        CGPM.addPass(createCGSCCToFunctionPassAdaptor(std::move(FPM)));
      });
  restrainStoreSinking(PB);
  registerUnrollingPasses(PB);
  registerLoopAddressPasses(PB);
  PB.registerOptimizerLastEPCallback(
      [=](ModulePassManager &MPM, OptimizationLevel, ThinOrFullLTOPhase) {
        MPM.addPass(LatePass{{}, Options});
      });
  PB.registerPipelineParsingCallback(
      [=](StringRef Name, ModulePassManager &MPM,
          ArrayRef<PassBuilder::PipelineElement>) {
        bool Early = Name == "ptxlower" || Name == "ptxlower-early";
        bool Late = Name == "ptxlower" || Name == "ptxlower-late";
        if (Early)
          MPM.addPass(EarlyPass{{}, Options});
        if (Late)
          MPM.addPass(LatePass{{}, Options});
        return Early || Late;
      });
}

} // namespace ptxlower
