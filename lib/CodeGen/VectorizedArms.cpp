//===- VectorizedArms.cpp - Keeps a vector access in its branch -----------===//

// Libraries test a pointer's alignment, and then access it either as vectors or
// as scalars. Once the vectors are split into their members the two branches
// look alike, and LLVM merges them into the scalar one. So until the optimizer
// is done, the vector accesses lie between two statements that they cannot
// pass.

#include "CodeGen/Steps.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace ptxlower {
namespace {

constexpr StringLiteral FenceTag = "ptxlower-arm";

/// For one object, the greatest alignment with which each block accesses it.
using Alignments = SmallMapVector<BasicBlock *, Align, 4>;

} // namespace

static bool isFence(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return Call && Call->isInlineAsm() && Call->hasFnAttr(FenceTag);
}

static void addFence(BasicBlock::iterator Before) {
  IRBuilder<> Builder(Before->getParent(), Before);
  CallInst *Fence = Builder.CreateCall(
      InlineAsm::get(FunctionType::get(Builder.getVoidTy(), /*isVarArg=*/false),
                     "", "", /*hasSideEffects=*/true));
  Fence->addFnAttr(Attribute::get(Fence->getContext(), FenceTag));
  Fence->addFnAttr(Attribute::WillReturn);
  Fence->setDoesNotThrow();
  // The merges stop at any write. With no arguments, this one aliases nothing,
  // so other optimizations go on.
  Fence->setMemoryEffects(MemoryEffects::argMemOnly());
}

static MapVector<const Value *, Alignments> accessesOf(Function &F) {
  MapVector<const Value *, Alignments> Objects;
  auto Note = [&](Instruction &I, const Value *Pointer, MaybeAlign Alignment) {
    const Value *Object = getUnderlyingObject(Pointer);
    if (isa<AllocaInst>(Object))
      return;
    Align &Greatest = Objects[Object][I.getParent()];
    Greatest = std::max(Greatest, Alignment.valueOrOne());
  };
  for (Instruction &I : instructions(F)) {
    if (const Value *Pointer = getLoadStorePointerOperand(&I)) {
      // Only a scalar that is aligned beyond its size starts a vector.
      Align Alignment = getLoadStoreAlignment(&I);
      Note(I, Pointer,
           Alignment.value() * 8 > F.getDataLayout().getTypeSizeInBits(
                                       getLoadStoreType(&I)->getScalarType())
               ? Alignment
               : Align(1));
    } else if (const auto *Copy = dyn_cast<MemCpyInst>(&I)) {
      Note(I, Copy->getRawSource(), Copy->getSourceAlign());
      Note(I, Copy->getRawDest(), Copy->getDestAlign());
    }
  }
  return Objects;
}

/// Adds each block that has an alternative with a lesser alignment.
static void findVectorizedArms(const Alignments &Blocks, Align Least,
                               const DominatorTree &Dominators,
                               const PostDominatorTree &PostDominators,
                               SmallSetVector<BasicBlock *, 4> &Found) {
  // Visits the arms that lead to a block, innermost first, while asked to.
  auto ForArms = [&](BasicBlock *Block,
                     function_ref<bool(BasicBlock *, BasicBlock *)> Visit) {
    constexpr unsigned MaxDepth = 8;
    const DomTreeNode *Node = Dominators.getNode(Block);
    for (unsigned Depth = 0; Node && Node->getIDom() && Depth < MaxDepth;
         ++Depth, Node = Node->getIDom()) {
      BasicBlock *Fork = Node->getIDom()->getBlock();
      if (!PostDominators.dominates(Node->getBlock(), Fork) &&
          !Visit(Fork, Node->getBlock()))
        return;
    }
  };
  DenseMap<BasicBlock *, SmallPtrSet<BasicBlock *, 2>> ScalarArms;
  for (auto [Block, Alignment] : Blocks)
    if (Alignment == Least)
      ForArms(Block, [&](BasicBlock *Fork, BasicBlock *Arm) {
        return ScalarArms[Fork].insert(Arm).second;
      });
  for (auto [Block, Alignment] : Blocks)
    if (Alignment > Least)
      ForArms(Block, [&, Block = Block](BasicBlock *Fork, BasicBlock *Arm) {
        const auto &Others = ScalarArms[Fork];
        if (!Others.empty() && !Others.contains(Arm))
          Found.insert(Block);
        return true;
      });
}

bool fenceVectorizedArms(Function &F) {
  if (hasSingleElement(F))
    return false;
  std::optional<DominatorTree> Dominators;
  std::optional<PostDominatorTree> PostDominators;
  SmallSetVector<BasicBlock *, 4> Arms;
  for (const auto &[Object, Blocks] : accessesOf(F)) {
    auto Values = make_second_range(Blocks);
    if (all_equal(Values))
      continue;
    if (!Dominators || !PostDominators) {
      Dominators.emplace(F);
      PostDominators.emplace(F);
    }
    findVectorizedArms(Blocks, *min_element(Values), *Dominators,
                       *PostDominators, Arms);
  }
  Arms.remove_if([](BasicBlock *Block) { return any_of(*Block, isFence); });
  for (BasicBlock *Block : Arms) {
    addFence(Block->getFirstInsertionPt());
    addFence(Block->getTerminator()->getIterator());
  }
  return !Arms.empty();
}

bool hasFencedArms(const Function &F) {
  return any_of(instructions(F), isFence);
}

void unfenceVectorizedArms(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (isFence(I))
      I.eraseFromParent();
}

} // namespace ptxlower
