//===- RelaxPrecision.cpp - Applies nvcc's switches for fast math ---------===//

// It works on IR, so that the same cached headers serve every switch.
// libdevice's own arithmetic stays exact. With --use_fast_math:
//
//   %q = fdiv float %x, %y
//   %p = call float @__nv_powf(float %x, float %y)
// =>
//   %q = fdiv afn float %x, %y
//   %p = call float @__nv_fast_powf(float %x, float %y)

#include "CodeGen/FloatingPoint.h"
#include "CodeGen/Passes.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace ptxlower {

/// The functions that --use_fast_math replaces with their intrinsics, less "f".
static constexpr StringRef FastFunctions[] = {"cos",    "exp",  "exp10", "log",
                                              "log10",  "log2", "pow",   "sin",
                                              "sincos", "tan",  "tanh"};

/// With the plugin, clang has linked the functions that the source names.
static bool isLibdevices(const Function &F) {
  return F.getName().starts_with("__nv_") ||
         F.getName().starts_with("__internal_");
}

/// A program reaches those through libdevice, or through __builtin_sinf and its
/// kin, which become intrinsics or calls of the C library.
static void useFastFunction(CallInst &Call) {
  const Function *Callee = Call.getCalledFunction();
  if (!Callee || !(Callee->isDeclaration() || isLibdevices(*Callee)) ||
      Call.arg_empty() || !Call.getArgOperand(0)->getType()->isFloatTy() ||
      Call.getType()->isStructTy())
    return;
  StringRef Name = Callee->getName();
  Name.consume_front("__nv_");
  bool IsSingle = Name.consume_front("llvm.") ? Name.consume_back(".f32")
                                              : Name.consume_back("f");
  if (!IsSingle || !is_contained(FastFunctions, Name))
    return;
  SmallVector<Value *> Arguments(Call.args());
  Call.replaceAllUsesWith(IRBuilder<>(&Call).CreateCall(
      Call.getModule()->getOrInsertFunction(("__nv_fast_" + Name + "f").str(),
                                            Call.getFunctionType()),
      Arguments));
  Call.eraseFromParent();
}

static void relaxDivision(Instruction &Divide, Division How) {
  const auto *Dividend = dyn_cast<ConstantFP>(Divide.getOperand(0));
  bool IsReciprocal = Dividend && Dividend->isExactlyValue(1.0);
  if (How == Division::Approximate ||
      (How == Division::FullRange && IsReciprocal)) {
    Divide.setHasApproxFunc(true);
  } else if (How == Division::FullRange) {
    Divide.replaceAllUsesWith(IRBuilder<>(&Divide).CreateIntrinsic(
        flushesDenormals(*Divide.getFunction()) ? Intrinsic::nvvm_div_full_ftz
                                                : Intrinsic::nvvm_div_full,
        {Divide.getOperand(0), Divide.getOperand(1)}));
    Divide.eraseFromParent();
  }
}

void relaxPrecision(Function &F, const PassContext &Context) {
  if (isLibdevices(F))
    return;
  const MathOptions &Math = Context.options().Math;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    auto *Call = dyn_cast<CallInst>(&I);
    if (I.getOpcode() == Instruction::FDiv && I.getType()->isFloatTy())
      relaxDivision(I, Math.Divide);
    else if (Call && Call->getIntrinsicID() == Intrinsic::sqrt &&
             I.getType()->isFloatTy() && Math.ApproximateSquareRoot)
      I.setHasApproxFunc(true);
    else if (Call && Math.FastFunctions)
      useFastFunction(*Call);
  }
}

} // namespace ptxlower
