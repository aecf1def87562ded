//===- LowerToInvariantLoad.cpp - Loads through the read-only cache -------===//

// To LLVM, an invariant load may take place at any time, but programs use __ldg
// on memory that they write later. So it is a marked, ordinary load while the
// optimizer runs. Then it becomes invariant, and an empty statement keeps the
// backend from moving it past the next store.
//
//   %old = load i32, ptr %p, !nontemporal !{i32 1, !"ldg"}
//   store i32 5, ptr %p
// =>
//   %old = load i32, ptr addrspace(1) %global, !invariant.load !{}
//   call void asm sideeffect "", "r"(i32 %old)
//   store i32 5, ptr %p

#include "CodeGen/Builtins/BuiltinCall.h"
#include "CodeGen/InlinePTX.h"
#include "CodeGen/Passes.h"
#include "CodeGen/StateSpaces.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace ptxlower {

/// LLVM drops metadata that it does not know whenever it moves a load. This
/// kind survives, and means nothing to the NVPTX backend.
static MDNode *readOnlyMark(LLVMContext &Context) {
  return MDNode::get(
      Context,
      {ConstantAsMetadata::get(ConstantInt::get(Type::getInt32Ty(Context), 1)),
       MDString::get(Context, "ldg")});
}

bool isReadOnlyLoad(const Value &V) {
  const auto *Load = dyn_cast<LoadInst>(&V);
  const MDNode *Mark =
      Load ? Load->getMetadata(LLVMContext::MD_nontemporal) : nullptr;
  return Mark && Mark == readOnlyMark(V.getContext());
}

Value *lowerToInvariantLoad(BuiltinCall &C) {
  const Operand &Address = C.Record.Operands.front();
  LoadInst *Load = C.Builder.CreateAlignedLoad(
      C.Call.getType(), C.argument(Address), Align(Address.Alignment));
  Load->setMetadata(LLVMContext::MD_nontemporal,
                    readOnlyMark(Load->getContext()));
  // VectorCombine splits a vector load whose users are all extracts, and the
  // pieces lose the mark. It does not look through a freeze.
  return Load->getType()->isVectorTy() ? C.Builder.CreateFreeze(Load) : Load;
}

/// The instruction that \p Load must come before, and might not; or null.
static Instruction *findDeadline(LoadInst &Load, AAResults &Aliases) {
  constexpr unsigned MaxSteps = 512;
  SmallPtrSet<const Value *, 16> Dependents = {&Load};
  auto Depends = [&](const Value *V) { return Dependents.contains(V); };
  unsigned Steps = 0;
  for (Instruction *I = Load.getNextNode();; I = I->getNextNode()) {
    bool IsDependent = any_of(I->operands(), Depends);
    if (IsDependent && (I->mayHaveSideEffects() || I->isTerminator()))
      return nullptr;
    if (IsDependent)
      Dependents.insert(I);
    if (isa<ReturnInst>(I))
      return nullptr;
    if (I->isTerminator() || ++Steps == MaxSteps ||
        (I->mayWriteToMemory() &&
         isModSet(Aliases.getModRefInfo(I, MemoryLocation::get(&Load)))))
      return I;
  }
}

static void pin(LoadInst &Load, Instruction &Deadline) {
  IRBuilder<> Builder(&Deadline);
  InlinePTX Statement(Builder);
  Value *Loaded = &Load;
  if (Load.getType()->isVectorTy() &&
      Load.getType()->getPrimitiveSizeInBits() > 32)
    Loaded = Builder.CreateExtractElement(Loaded, uint64_t(0));
  Statement.input(Loaded);
  Statement.emit("", /*HasSideEffects=*/true, /*OrdersMemory=*/false);
}

void finishReadOnlyLoads(Function &F, const PassContext &Context) {
  SmallVector<std::pair<LoadInst *, Instruction *>> Loads;
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (isa<FreezeInst>(I) && I.getType()->isVectorTy() &&
        isReadOnlyLoad(*I.getOperand(0))) {
      I.replaceAllUsesWith(I.getOperand(0));
      I.eraseFromParent();
    }
  for (Instruction &I : instructions(F))
    if (auto *Load = dyn_cast<LoadInst>(&I); Load && isReadOnlyLoad(*Load))
      Loads.emplace_back(
          Load,
          findDeadline(*Load, Context.analyses().getResult<AAManager>(F)));

  for (auto [Load, Deadline] : Loads) {
    Load->setMetadata(LLVMContext::MD_nontemporal, nullptr);
    // On a path that may never run, another state space is no error.
    Value *Pointer = Load->getPointerOperand();
    if (!is_contained({Space::Generic, Space::Global}, provenSpace(Pointer)))
      continue;
    IRBuilder<> Builder(Load);
    Load->setOperand(0, castToSpace(Builder, Pointer, Space::Global));
    Load->setMetadata(LLVMContext::MD_invariant_load,
                      MDNode::get(F.getContext(), {}));
    if (Deadline)
      pin(*Load, *Deadline);
  }
}

} // namespace ptxlower
