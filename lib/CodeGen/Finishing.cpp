//===- Finishing.cpp - Passes that only the driver adds -------------------===//

#include "CodeGen/Finishing.h"
#include "CodeGen/Markers.h"
#include "CodeGen/Steps.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace ptxlower {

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

static void resolveNameVariables(Module &M) {
  auto IsName = [](const Constant *C) {
    return C->getName().starts_with(NameVariablePrefix);
  };
  if (none_of(make_pointer_range(M.globals()), IsName))
    return;
  removeFromUsedLists(
      M, [&](Constant *C) { return IsName(C->stripPointerCasts()); });
  SmallVector<GlobalValue *> Named;
  for (GlobalVariable &Variable : make_early_inc_range(M.globals())) {
    if (!IsName(&Variable) || !Variable.hasInitializer())
      continue;
    if (auto *Symbol = dyn_cast<GlobalValue>(
            Variable.getInitializer()->stripInBoundsOffsets())) {
      M.appendModuleInlineAsm(
          ("// " + Variable.getName() + " " + Symbol->getName()).str());
      Named.push_back(Symbol);
    }
    Variable.removeDeadConstantUsers();
    if (Variable.use_empty())
      Variable.eraseFromParent();
  }
  // The host is going to look these up, even if no kernel uses them.
  for (GlobalValue *Symbol : Named)
    if (Symbol->isDiscardableIfUnused())
      Symbol->setLinkage(GlobalValue::WeakODRLinkage);
}

namespace {

struct FinishingPass : PassInfoMixin<FinishingPass> {
  FinishingOptions Options;

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) const {
    resolveNameVariables(M);
    for (Function &F : M) {
      if (Options.Divide != Division::IEEE || Options.ApproximateSquareRoot)
        relaxPrecision(F, Options);
      if (Options.MaxRegisters)
        limitRegisters(F, Options.MaxRegisters);
    }
    return PreservedAnalyses::none();
  }
  static bool isRequired() { return true; }
};

} // namespace

void registerFinishingPasses(PassBuilder &PB, const FinishingOptions &Options) {
  PB.registerPipelineStartEPCallback(
      [Options](ModulePassManager &MPM, OptimizationLevel) {
        MPM.addPass(FinishingPass{{}, Options});
      });
}

} // namespace ptxlower
