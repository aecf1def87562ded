//===- KernelAttributes.cpp - nvcc's attributes, from annotations ---------===//

// Clang lacks __maxnreg__ and nvcc's __cluster_dims__, so the embedded headers
// spell them as annotations.
//
//   @llvm.global.annotations = [{ptr @k, "nvvm.maxnreg", …, {i32 40}}]
// =>
//   define ptx_kernel void @k() "nvvm.maxnreg"="40"

#include "CodeGen/Markers.h"
#include "Pipeline/Passes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace ptxlower {

/// The integers of an annotation, or nothing if one is not positive.
static std::optional<SmallVector<std::string, 3>>
positiveArguments(const Constant &Annotation) {
  constexpr unsigned ArgumentsField = 4;
  SmallVector<std::string, 3> Values;
  const auto *Holder = dyn_cast<GlobalVariable>(
      Annotation.getOperand(ArgumentsField)->stripPointerCasts());
  for (unsigned I = 0;
       const Constant *Argument =
           Holder ? Holder->getInitializer()->getAggregateElement(I) : nullptr;
       ++I) {
    const auto *Number = dyn_cast<ConstantInt>(Argument);
    if (!Number || !Number->getValue().isStrictlyPositive())
      return std::nullopt;
    Values.push_back(utostr(Number->getLimitedValue()));
  }
  return Values;
}

static void apply(Function &F, StringRef Name, const Constant &Annotation,
                  const PassContext &Context) {
  bool IsCluster = Name == "nvvm.cluster_dim";
  StringRef Spelling = IsCluster ? "__cluster_dims__" : "__maxnreg__";
  std::optional<SmallVector<std::string, 3>> Values =
      positiveArguments(Annotation);
  Target T = Context.target(F);
  if (!F.hasKernelCallingConv())
    return Context.error(F,
                         Spelling + " applies only to a __global__ function");
  if (!Values || Values->size() > 3)
    return Context.error(
        F, Spelling + (IsCluster ? " takes up to three positive integers"
                                 : " takes a positive integer"));
  if (IsCluster && !Clusters.isMetBy(T))
    return Context.error(F, Spelling + " " + Clusters.explainFailure(T));
  if (F.hasFnAttribute(IsCluster ? "nvvm.maxclusterrank" : "nvvm.maxntid") &&
      !Values->empty())
    return Context.error(F, Spelling + " cannot be combined with " +
                                (IsCluster ? "a third operand of " : "") +
                                "__launch_bounds__");

  // LLVM takes zeros for a cluster whose size is given at the launch.
  if (IsCluster)
    Values->resize(3, Values->empty() ? "0" : "1");
  F.addFnAttr(Name, join(*Values, ","));
}

void applyKernelAttributes(Module &M, const PassContext &Context) {
  GlobalVariable *List = M.getNamedGlobal("llvm.global.annotations");
  if (!List || !List->hasInitializer())
    return;
  SmallVector<Constant *> Others;
  for (Value *Operand : List->getInitializer()->operands()) {
    auto *Annotation = cast<Constant>(Operand);
    Value *Subject = Annotation->getOperand(0)->stripPointerCasts();
    auto *F = dyn_cast<Function>(Subject);
    auto *Variable = dyn_cast<GlobalVariable>(Subject);
    StringRef Name;
    getConstantStringInfo(Annotation->getOperand(1), Name);
    if (Variable && Name == HostWritableMarker)
      Variable->setExternallyInitialized(true);
    else if (!F || !Name.starts_with("nvvm."))
      Others.push_back(Annotation);
    else if (!F->isDeclaration())
      apply(*F, Name, *Annotation, Context);
  }
  if (Others.empty())
    List->eraseFromParent();
  else
    List->replaceInitializer(ConstantArray::get(
        ArrayType::get(Others.front()->getType(), Others.size()), Others));
}

} // namespace ptxlower
