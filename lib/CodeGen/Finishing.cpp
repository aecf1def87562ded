//===- Finishing.cpp - Passes that only the driver adds -------------------===//

#include "CodeGen/Finishing.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/IPO/Internalize.h"

using namespace llvm;

namespace ptxlower {

static bool flushesDenormals(const Function &F) {
  return F.getDenormalMode(APFloat::IEEEsingle()).Output ==
         DenormalMode::PreserveSign;
}

static void relaxPrecision(Function &F, const FinishingOptions &Options) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (!I.getType()->isFloatTy())
      continue;
    if (const auto *Call = dyn_cast<IntrinsicInst>(&I);
        Call && Call->getIntrinsicID() == Intrinsic::sqrt) {
      I.setHasApproxFunc(I.hasApproxFunc() || Options.ApproximateSquareRoot);
    } else if (I.getOpcode() == Instruction::FDiv &&
               Options.Divide == Division::Approximate) {
      I.setHasApproxFunc(true);
    } else if (I.getOpcode() == Instruction::FDiv &&
               Options.Divide == Division::FullRange) {
      Intrinsic::ID Divide = flushesDenormals(F) ? Intrinsic::nvvm_div_full_ftz
                                                 : Intrinsic::nvvm_div_full;
      I.replaceAllUsesWith(IRBuilder<>(&I).CreateIntrinsic(
          Divide, {I.getOperand(0), I.getOperand(1)}));
      I.eraseFromParent();
    }
  }
}

static void limitRegisters(Function &F, unsigned Count) {
  if (F.getCallingConv() == CallingConv::PTX_Kernel &&
      !F.hasFnAttribute("nvvm.maxnreg") && !F.hasFnAttribute("nvvm.maxntid"))
    F.addFnAttr("nvvm.maxnreg", std::to_string(Count));
}

static void linkLibdevice(Module &M, MemoryBufferRef Bitcode) {
  if (none_of(M, [](const Function &F) {
        return F.isDeclaration() && F.getName().starts_with("__nv_");
      }))
    return;
  Expected<std::unique_ptr<Module>> Library =
      getLazyBitcodeModule(Bitcode, M.getContext());
  if (!Library)
    return M.getContext().emitError("cannot read libdevice: " +
                                    toString(Library.takeError()));
  (*Library)->setTargetTriple(M.getTargetTriple());
  (*Library)->setDataLayout(M.getDataLayout());

  bool Flushes = any_of(M, flushesDenormals);
  Linker::linkModules(M, std::move(*Library), Linker::LinkOnlyNeeded,
                      [&](Module &Linked, const StringSet<> &Added) {
                        for (Function &F : Linked)
                          if (Flushes && Added.contains(F.getName()))
                            F.addFnAttr("denormal-fp-math-f32",
                                        DenormalMode::getPreserveSign().str());
                        internalizeModule(
                            Linked, [&](const GlobalValue &Value) {
                              return !Added.contains(Value.getName());
                            });
                      });
}

namespace {

struct FinishingPass : PassInfoMixin<FinishingPass> {
  FinishingOptions Options;

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) const {
    sortModule(M);
    for (Function &F : M) {
      if (Options.Divide != Division::IEEE || Options.ApproximateSquareRoot)
        relaxPrecision(F, Options);
      if (Options.MaxRegisters)
        limitRegisters(F, Options.MaxRegisters);
    }
    if (Options.Libdevice.getBufferSize())
      linkLibdevice(M, Options.Libdevice);
    return PreservedAnalyses::none();
  }
  static bool isRequired() { return true; }
};

} // namespace

void registerFinishingPasses(PassBuilder &PB, const FinishingOptions &Options) {
  PB.registerPipelineStartEPCallback(
      [&PB, Options](ModulePassManager &MPM, OptimizationLevel) {
        MPM.addPass(FinishingPass{{}, Options});
        // The target's own run of this came before libdevice was there.
        cantFail(PB.parsePassPipeline(MPM, "nvvm-reflect"));
      });
}

} // namespace ptxlower
