//===- VectorizedArms.cpp - Keeps a vector access in its branch -----------===//

// Libraries test a pointer's alignment, and then access it either as vectors or
// as scalars. Once the vectors are split into their members the two branches
// look alike, and LLVM merges them into the scalar one. So until the optimizer
// is done, the vector accesses lie between two statements that they cannot
// pass.
//
//   aligned:
//     %v = load <4 x float>, ptr %p, align 16
// => fence-vector-arms, which unfence-vector-arms undoes
//   aligned:
//     call void asm sideeffect "", ""() "ptxlower-arm"
//     %v = load <4 x float>, ptr %p, align 16
//     call void asm sideeffect "", ""() "ptxlower-arm"

#include "Transforms/VectorizedArms.h"
#include "CodeGen/InlinePTX.h"
#include "CodeGen/Passes.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace ptxlower {
namespace {

constexpr StringLiteral FenceTag = "ptxlower-arm";

/// What one block does with one object.
struct Accesses {
  uint64_t Bytes = 0;
  /// The greatest alignment that no single scalar explains, or 0.
  uint64_t Width = 0;
  /// One bit for each size of scalar.
  uint64_t Sizes = 0;

  bool isVector() const {
    return Width && Bytes >= Width && has_single_bit(Sizes);
  }
};

using AccessesByBlock = SmallMapVector<BasicBlock *, Accesses, 4>;

struct ControlFlow {
  explicit ControlFlow(Function &F)
      : Dominators(F), PostDominators(F), Loops(Dominators) {}

  /// Visits the branches that lead to \p Block, innermost first.
  void forEachArm(
      BasicBlock *Block,
      function_ref<void(BasicBlock *Fork, BasicBlock *Arm)> Visit) const {
    constexpr unsigned MaxDepth = 8;
    const DomTreeNode *Node = Dominators.getNode(Block);
    for (unsigned Depth = 0; Node && Node->getIDom() && Depth < MaxDepth;
         ++Depth, Node = Node->getIDom())
      if (BasicBlock *Fork = Node->getIDom()->getBlock();
          !PostDominators.dominates(Node->getBlock(), Fork))
        Visit(Fork, Node->getBlock());
  }

  DominatorTree Dominators;
  PostDominatorTree PostDominators;
  LoopInfo Loops;
};

} // namespace

static bool isFence(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return Call && Call->isInlineAsm() && Call->hasFnAttr(FenceTag);
}

static void addFence(BasicBlock::iterator Before) {
  IRBuilder<> Builder(Before->getParent(), Before);
  CallInst *Fence = InlinePTX(Builder).emit("", /*HasSideEffects=*/true,
                                            /*OrdersMemory=*/false);
  Fence->addFnAttr(Attribute::get(Fence->getContext(), FenceTag));
  // The merges stop at any write. With no arguments, this one aliases nothing,
  // so other optimizations go on.
  Fence->setMemoryEffects(MemoryEffects::argMemOnly());
}

static MapVector<const Value *, AccessesByBlock> accessesOf(Function &F) {
  MapVector<const Value *, AccessesByBlock> Objects;
  auto Note = [&](Instruction &I, const Value *Pointer, MaybeAlign Alignment,
                  uint64_t Bytes, uint64_t ScalarBytes) {
    const Value *Object = getUnderlyingObject(Pointer);
    if (isa<AllocaInst>(Object))
      return;
    Accesses &Block = Objects[Object][I.getParent()];
    Block.Bytes += Bytes;
    Block.Sizes |= ScalarBytes;
    if (Alignment && Alignment->value() > ScalarBytes)
      Block.Width = std::max(Block.Width, Alignment->value());
  };
  const DataLayout &Layout = F.getDataLayout();
  for (Instruction &I : instructions(F)) {
    if (const Value *Pointer = getLoadStorePointerOperand(&I)) {
      Type *T = getLoadStoreType(&I);
      Note(I, Pointer, getLoadStoreAlignment(&I), Layout.getTypeStoreSize(T),
           Layout.getTypeStoreSize(T->getScalarType()));
    } else if (const auto *Copy = dyn_cast<MemCpyInst>(&I);
               Copy && Copy->getLengthInBytes()) {
      constexpr uint64_t WidestMember = 8;
      uint64_t Bytes = cast<ConstantInt>(Copy->getLength())->getZExtValue();
      Note(I, Copy->getRawSource(), Copy->getSourceAlign(), Bytes,
           WidestMember);
      Note(I, Copy->getRawDest(), Copy->getDestAlign(), Bytes, WidestMember);
    }
  }
  return Objects;
}

/// Adds each vector access whose alternative moves as much in scalars. Any
/// other branch must stay free to become a select.
static void findVectorizedArms(const AccessesByBlock &Blocks,
                               const ControlFlow &Flow,
                               SmallSetVector<BasicBlock *, 4> &Found) {
  DenseMap<BasicBlock *, SmallDenseMap<BasicBlock *, uint64_t, 2>> ScalarBytes;
  for (const auto &Entry : Blocks)
    if (!Entry.second.Width)
      Flow.forEachArm(Entry.first, [&](BasicBlock *Fork, BasicBlock *Arm) {
        // A loop may be one over the members, which is yet to be unrolled.
        constexpr uint64_t MaxMembers = 16;
        bool Repeats = Flow.Loops.getLoopDepth(Entry.first) >
                       Flow.Loops.getLoopDepth(Fork);
        ScalarBytes[Fork][Arm] +=
            Entry.second.Bytes * (Repeats ? MaxMembers : 1);
      });
  for (const auto &Entry : Blocks)
    if (Entry.second.isVector())
      Flow.forEachArm(Entry.first, [&](BasicBlock *Fork, BasicBlock *Arm) {
        for (auto [Other, Bytes] : ScalarBytes[Fork])
          if (Other != Arm && Bytes >= Entry.second.Width)
            Found.insert(Entry.first);
      });
}

bool fenceVectorizedArms(Function &F, const PassContext &) {
  if (hasSingleElement(F))
    return false;
  std::optional<ControlFlow> Flow;
  SmallSetVector<BasicBlock *, 4> Arms;
  for (const auto &[Object, Blocks] : accessesOf(F)) {
    if (Blocks.size() < 2 ||
        none_of(make_second_range(Blocks), std::mem_fn(&Accesses::isVector)))
      continue;
    if (!Flow)
      Flow.emplace(F);
    findVectorizedArms(Blocks, *Flow, Arms);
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

bool unfenceVectorizedArms(Function &F, const PassContext &) {
  bool Changed = hasFencedArms(F);
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (isFence(I))
      I.eraseFromParent();
  return Changed;
}

} // namespace ptxlower
