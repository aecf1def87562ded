//===- ClusterAddresses.cpp - Shared pointers into other blocks -----------===//

// __nvvm_mapa_shared_cluster returns a pointer of the shared address space,
// which LLVM takes for the block's own window. That window is part of the
// cluster's, so any such pointer that may be remote is used as a cluster
// address.
//
//   %p = addrspacecast ptr addrspace(7) %mapped to ptr addrspace(3)
//   %v = load i32, ptr addrspace(3) %p
// =>
//   %v = load i32, ptr addrspace(7) %same.bits

#include "CodeGen/Atomics/AtomicAccess.h"
#include "CodeGen/Passes.h"
#include "CodeGen/StateSpaces.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace ptxlower {

static bool mayBeRemote(const Value *V) {
  if (!V->getType()->isPointerTy() || declaredSpace(V) != Space::Shared)
    return false;
  SmallVector<const Value *> Objects;
  getUnderlyingObjects(V, Objects);
  return !all_of(Objects, IsaPred<GlobalVariable>);
}

static void widen(Instruction &I) {
  IRBuilder<> Builder(&I);
  auto *Cast = dyn_cast<AddrSpaceCastInst>(&I);
  if (!Cast && !isa<LoadInst, StoreInst>(I) && !AtomicAccess::of(I))
    return;
  Use &Pointer = I.getOperandUse(isa<StoreInst>(I));
  if (Cast && Cast->getType()->isPointerTy() &&
      declaredSpace(Cast) == Space::Shared &&
      declaredSpace(Pointer) == Space::SharedCluster) {
    I.replaceAllUsesWith(reinterpretAddress(Builder, Pointer, Space::Shared));
    I.eraseFromParent();
  } else if (mayBeRemote(Pointer)) {
    Value *Wide = reinterpretAddress(Builder, Pointer, Space::SharedCluster);
    if (!Cast)
      return Pointer.set(Wide);
    I.replaceAllUsesWith(Builder.CreateAddrSpaceCast(Wide, I.getType()));
    I.eraseFromParent();
  }
}

void keepClusterAddresses(Module &M, const PassContext &Context) {
  const Function *Map = Intrinsic::getDeclarationIfExists(
      &M, Intrinsic::nvvm_mapa_shared_cluster);
  if (!Map || Map->use_empty() || Context.options().KeepIR)
    return;
  for (Function &F : M)
    for (Instruction &I : make_early_inc_range(instructions(F)))
      widen(I);
}

} // namespace ptxlower
