//===- KernelAttributes.cpp - nvcc's attributes, from annotations ---------===//

// Clang lacks __maxnreg__, __block_size__ and nvcc's __cluster_dims__, so the
// embedded headers spell them as annotations.
//
//   @llvm.global.annotations = [{ptr @k, "nvvm.maxnreg", …, {i32 40}}]
// =>
//   define ptx_kernel void @k() "nvvm.maxnreg"="40"

#include "Basic/Markers.h"
#include "CodeGen/Annotations.h"
#include "CodeGen/Passes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace ptxlower {

/// The integers of an annotation, or nothing if one is not positive.
static std::optional<SmallVector<std::string, 3>>
positiveArguments(const Annotation &A) {
  SmallVector<std::string, 3> Values;
  for (unsigned I = 0;
       const Constant *Argument =
           A.Arguments ? A.Arguments->getAggregateElement(I) : nullptr;
       ++I) {
    const auto *Number = dyn_cast<ConstantInt>(Argument);
    if (!Number || !Number->getValue().isStrictlyPositive())
      return std::nullopt;
    Values.push_back(utostr(Number->getLimitedValue()));
  }
  return Values;
}

static void applyBlockSize(Function &F, const Annotation &A,
                           const PassContext &Context) {
  std::optional<SmallVector<std::string, 3>> Values = positiveArguments(A);
  if (!F.hasKernelCallingConv() || !Values || Values->size() != 3)
    return Context.error(F, "__block_size__ takes three positive integers, on "
                            "a __global__ function");
  if (F.hasFnAttribute("nvvm.maxntid"))
    return Context.error(
        F, "__block_size__ cannot be combined with __launch_bounds__");
  F.addFnAttr(A.Name, join(*Values, ","));
  F.addFnAttr("nvvm.blocksareclusters");
}

static void apply(Function &F, const Annotation &A,
                  const PassContext &Context) {
  if (A.Name == "nvvm.reqntid")
    return applyBlockSize(F, A, Context);
  bool IsCluster = A.Name == "nvvm.cluster_dim";
  StringRef Spelling = IsCluster ? "__cluster_dims__" : "__maxnreg__";
  std::optional<SmallVector<std::string, 3>> Values = positiveArguments(A);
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
  F.addFnAttr(A.Name, join(*Values, ","));
}

void applyKernelAttributes(Module &M, const PassContext &Context) {
  SmallVector<GlobalValue *> SeenByHost;
  takeAnnotations(M, [&](const Annotation &A) {
    if (auto *Variable = dyn_cast<GlobalVariable>(A.Subject);
        Variable && A.Name == HostWritableMarker) {
      Variable->setExternallyInitialized(true);
      SeenByHost.push_back(Variable);
      return true;
    }
    auto *F = dyn_cast<Function>(A.Subject);
    if (!F || !A.Name.starts_with("nvvm."))
      return false;
    if (!F->isDeclaration())
      apply(*F, A, Context);
    return true;
  });
  // The host may also read what a kernel only writes.
  appendToCompilerUsed(M, SeenByHost);
}

} // namespace ptxlower
