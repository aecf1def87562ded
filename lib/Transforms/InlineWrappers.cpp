//===- InlineWrappers.cpp - Spares the optimizer trivial functions --------===//

// CUDA's headers put most builtins behind several layers of one-line functions.
// LLVM's inliner would first run each of them through the whole pipeline, at a
// fixed cost that dwarfs their size.
//
//   define internal i32 @lane() { %x = call i32 @llvm.nvvm.….laneid() … }
//   %y = call i32 @lane()
// =>
//   %y = call i32 @llvm.nvvm.….laneid()

#include "CodeGen/Passes.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/InlineCost.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

namespace ptxlower {

static bool mayBeWrapper(const Function &F) {
  constexpr unsigned MaxUnoptimizedSize = 48;
  return hasSingleElement(F) && F.isDiscardableIfUnused() && !F.isVarArg() &&
         !F.isInterposable() && !F.hasFnAttribute(Attribute::NoInline) &&
         hasNItemsOrLess(F.front(), MaxUnoptimizedSize);
}

static void promoteSlots(Function &F) {
  SmallVector<AllocaInst *> Slots;
  for (Instruction &I : F.front())
    if (auto *Slot = dyn_cast<AllocaInst>(&I); Slot && isAllocaPromotable(Slot))
      Slots.push_back(Slot);
  if (Slots.empty())
    return;
  DominatorTree Dominators(F);
  PromoteMemToReg(Slots, Dominators);
}

/// Whether a copy of \p F is about as small as a call of it.
static bool isWrapper(Function &F) {
  constexpr unsigned MaxSize = 8;
  return hasSingleElement(F) && hasNItemsOrLess(F.front(), MaxSize) &&
         none_of(F.front(), IsaPred<AllocaInst>) &&
         isInlineViable(F).isSuccess();
}

static bool mayInline(const CallInst &Call, const Function &Callee) {
  const Function &Caller = *Call.getFunction();
  auto Agree = [&](StringRef Key) {
    return Caller.getFnAttribute(Key) == Callee.getFnAttribute(Key);
  };
  return !Call.isNoInline() && !Caller.hasOptNone() &&
         Call.getCallingConv() == Callee.getCallingConv() &&
         Agree("target-cpu") && Agree("target-features") &&
         AttributeFuncs::areInlineCompatible(Caller, Callee);
}

namespace {

class WrapperInliner {
public:
  /// Inlines the wrappers that \p F calls. Returns whether it is one itself.
  bool visit(Function &F, unsigned Depth = 0) {
    if (!Visited.insert(&F).second)
      return Wrappers.contains(&F);
    bool IsCandidate = mayBeWrapper(F);
    if (IsCandidate)
      promoteSlots(F);
    SmallVector<CallInst *> Calls;
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallInst>(&I))
        if (Function *Callee = Call->getCalledFunction();
            Callee && Depth < MaxDepth && mayBeWrapper(*Callee) &&
            visit(*Callee, Depth + 1) && mayInline(*Call, *Callee))
          Calls.push_back(Call);
    for (CallInst *Call : Calls) {
      InlineFunctionInfo Info;
      InlineFunction(*Call, Info, /*MergeAttributes=*/true);
    }
    if (!IsCandidate || !isWrapper(F))
      return false;
    Wrappers.insert(&F);
    return true;
  }

  void eraseUnusedWrappers() {
    auto Unused =
        filter_to_vector(Wrappers, std::mem_fn(&Function::isDefTriviallyDead));
    filterDeadComdatFunctions(Unused);
    for (Function *F : Unused)
      F->eraseFromParent();
  }

private:
  /// Bounds the recursion.
  static constexpr unsigned MaxDepth = 32;

  DenseSet<Function *> Visited;
  SetVector<Function *> Wrappers;
};

} // namespace

bool inlineWrappers(Module &M, const PassContext &) {
  WrapperInliner Inliner;
  for (Function &F : M)
    Inliner.visit(F);
  Inliner.eraseUnusedWrappers();
  return true;
}

} // namespace ptxlower
