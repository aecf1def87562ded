//===- AtomicMarkers.cpp - Atomics that clang leaves as calls -------------===//

// scope-markers gives an atomic the scope that Sema saved for it in a marker:
//
//   %q = call ptr @__ptxlower_scoped_address_0(ptr %p, i32 2)
//   %v = load atomic i32, ptr %q acquire
// =>
//   %v = load atomic i32, ptr %p syncscope("block") acquire
//
// reject-atomic-calls turns `call void @__atomic_load(i64 24, …)` into an
// error, since no GPU has the library that clang expects.

#include "Basic/Markers.h"
#include "CodeGen/Passes.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace ptxlower {

/// By __MEMORY_SCOPE_* value. PTX has nothing narrower than a block.
static constexpr StringRef ScopeNames[] = {"",      "device", "block",
                                           "block", "block",  "cluster"};

/// By __ATOMIC_* value.
static constexpr AtomicOrdering Orderings[] = {
    AtomicOrdering::Monotonic,      AtomicOrdering::Acquire,
    AtomicOrdering::Acquire,        AtomicOrdering::Release,
    AtomicOrdering::AcquireRelease, AtomicOrdering::SequentiallyConsistent};

/// Calls \p Apply on \p I with the value of \p Selector, which is below
/// \p Count or else taken as \p Default. A selector that is not yet constant
/// gets a copy of \p I for each value; inlining then leaves one of them.
static void specialize(Instruction &I, Value *Selector, unsigned Count,
                       unsigned Default,
                       function_ref<void(Instruction &, unsigned)> Apply) {
  if (const auto *Constant = dyn_cast<ConstantInt>(Selector)) {
    Apply(I,
          Constant->getValue().ult(Count) ? Constant->getZExtValue() : Default);
    return;
  }
  BasicBlock *Head = I.getParent();
  BasicBlock *Tail = Head->splitBasicBlock(&I);
  Head->getTerminator()->eraseFromParent();
  SwitchInst *Switch = IRBuilder<>(Head).CreateSwitch(Selector, Tail, Count);
  IRBuilder<> Builder(&I);
  PHINode *Result =
      I.getType()->isVoidTy() ? nullptr : Builder.CreatePHI(I.getType(), Count);
  for (unsigned Case = 0; Case < Count; ++Case) {
    BasicBlock *Block =
        BasicBlock::Create(I.getContext(), "", Head->getParent(), Tail);
    if (Case == Default)
      Switch->setDefaultDest(Block);
    else
      Switch->addCase(Builder.getInt32(Case), Block);
    Builder.SetInsertPoint(Block);
    Instruction *Copy = Builder.Insert(I.clone());
    Builder.CreateBr(Tail);
    if (Result)
      Result->addIncoming(Copy, Block);
    Apply(*Copy, Case);
  }
  if (Result)
    I.replaceAllUsesWith(Result);
  I.eraseFromParent();
}

static void applyScope(Instruction &Atomic, Value *Scope) {
  specialize(Atomic, Scope, std::size(ScopeNames), /*Default=*/0,
             [](Instruction &I, unsigned Value) {
               setAtomicSyncScopeID(&I, I.getContext().getOrInsertSyncScopeID(
                                            ScopeNames[Value]));
             });
}

static void lowerScopedAddress(CallInst &Marker) {
  SmallVector<Instruction *> Atomics;
  for (User *U : Marker.users())
    if (auto *I = cast<Instruction>(U); I->isAtomic())
      Atomics.push_back(I);
  Marker.replaceAllUsesWith(Marker.getArgOperand(0));
  for (Instruction *Atomic : Atomics)
    applyScope(*Atomic, Marker.getArgOperand(1));
  Marker.eraseFromParent();
}

static void lowerScopedFence(CallInst &Marker) {
  constexpr unsigned Count = std::size(Orderings);
  specialize(Marker, Marker.getArgOperand(0), Count, /*Default=*/Count - 1,
             [](Instruction &Call, unsigned Order) {
               if (Orderings[Order] != AtomicOrdering::Monotonic)
                 applyScope(*IRBuilder<>(&Call).CreateFence(Orderings[Order]),
                            Call.getOperand(1));
               Call.eraseFromParent();
             });
}

void applyScopeMarkers(Module &M, const PassContext &) {
  for (Function &F : make_early_inc_range(M)) {
    bool IsFence = F.getName() == ScopedFenceMarker;
    if (!IsFence && !F.getName().starts_with(ScopedAddressMarker))
      continue;
    for (CallBase *Site : callsOf(F))
      if (auto *Call = dyn_cast<CallInst>(Site))
        IsFence ? lowerScopedFence(*Call) : lowerScopedAddress(*Call);
    if (F.use_empty())
      F.eraseFromParent();
  }
}

void rejectAtomicLibraryCalls(Module &M, const PassContext &Context) {
  for (StringRef Name : {"__atomic_load", "__atomic_store", "__atomic_exchange",
                         "__atomic_compare_exchange"})
    if (Function *F = M.getFunction(Name); F && F->isDeclaration())
      for (CallBase *Call : callsOf(*F))
        if (isa<CallInst>(Call))
          Context.reject(*Call, "an atomic object must have 1, 2, 4, 8 or 16 "
                                "bytes, and be aligned to its size");
}

} // namespace ptxlower
