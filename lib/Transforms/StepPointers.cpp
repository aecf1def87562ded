//===- StepPointers.cpp - Addresses that advance with a loop --------------===//

// An address that is computed from a 32-bit counter costs a multiplication and
// a widening in every turn, and in every copy after unrolling. A pointer that
// steps costs one addition, and the copies differ by constants. LLVM's own
// strength reduction comes after unrolling, when the facts about overflow that
// allow this have been lost.
//
//   %index = add nsw i32 %row, %i
//   %p = getelementptr float, ptr %a, i32 %index
// =>
//   %p = phi ptr [ %a.plus.row, %entry ], [ %p.plus.4, %loop ]

#include "CodeGen/Passes.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/ScalarEvolutionExpander.h"

using namespace llvm;

namespace ptxlower {
namespace {

/// Describes addresses in 64 bits. An operation that cannot overflow has the
/// same result there, which is more than ScalarEvolution dares to conclude.
class Widener {
public:
  Widener(const Loop &L, ScalarEvolution &Evolution)
      : L(L), Evolution(Evolution),
        Wide(Type::getInt64Ty(L.getHeader()->getContext())) {}

  const SCEV *address(Value *Pointer, unsigned Depth = 0);

private:
  const SCEV *integer(Value *V, bool IsSigned, unsigned Depth);
  const SCEV *counter(PHINode &Phi, bool IsSigned, unsigned Depth);
  const SCEV *operation(BinaryOperator &Op, bool IsSigned, unsigned Depth);

  static constexpr unsigned MaxDepth = 8;
  const Loop &L;
  ScalarEvolution &Evolution;
  Type *Wide;
};

/// Accesses at constant distances from one pointer.
struct Walk {
  const SCEVAddRecExpr *Address;
  SmallVector<std::pair<Use *, APInt>> Accesses = {};
};

} // namespace

static bool isExact(const BinaryOperator &Op, bool IsSigned) {
  if (const auto *Or = dyn_cast<PossiblyDisjointInst>(&Op))
    return Or->isDisjoint();
  return Op.getType()->isIntegerTy(64)
             ? isa<OverflowingBinaryOperator>(Op)
             : isa<OverflowingBinaryOperator>(Op) &&
                   (IsSigned ? Op.hasNoSignedWrap() : Op.hasNoUnsignedWrap());
}

const SCEV *Widener::counter(PHINode &Phi, bool IsSigned, unsigned Depth) {
  BinaryOperator *Next = nullptr;
  Value *Start = nullptr;
  Value *Step = nullptr;
  if (Phi.getParent() != L.getHeader() ||
      !matchSimpleRecurrence(&Phi, Next, Start, Step) ||
      Next != Phi.getIncomingValueForBlock(L.getLoopLatch()) ||
      Next->getOpcode() != Instruction::Add || !isExact(*Next, IsSigned) ||
      !L.isLoopInvariant(Step))
    return nullptr;
  return Evolution.getAddRecExpr(integer(Start, IsSigned, Depth),
                                 integer(Step, IsSigned, Depth), &L,
                                 SCEV::FlagAnyWrap);
}

const SCEV *Widener::operation(BinaryOperator &Op, bool IsSigned,
                               unsigned Depth) {
  // Outside the loop, only a constant is worth setting apart.
  if (!isExact(Op, IsSigned) ||
      (!L.contains(&Op) && !isa<ConstantInt>(Op.getOperand(1))))
    return nullptr;
  const SCEV *Left = integer(Op.getOperand(0), IsSigned, Depth);
  const SCEV *Right = integer(Op.getOperand(1), IsSigned, Depth);
  const auto *Bits = dyn_cast<ConstantInt>(Op.getOperand(1));
  switch (Op.getOpcode()) {
  case Instruction::Sub:
    return Evolution.getMinusSCEV(Left, Right);
  case Instruction::Mul:
    return Evolution.getMulExpr(Left, Right);
  case Instruction::Shl:
    return Bits && Bits->getValue().ult(32)
               ? Evolution.getMulExpr(
                     Left, Evolution.getConstant(
                               Wide, uint64_t(1) << Bits->getZExtValue()))
               : nullptr;
  default:
    return Evolution.getAddExpr(Left, Right);
  }
}

const SCEV *Widener::integer(Value *V, bool IsSigned, unsigned Depth) {
  const SCEV *Found = nullptr;
  if (Depth++ == MaxDepth || V->getType()->getIntegerBitWidth() > 64) {
    Found = nullptr;
  } else if (auto *Phi = dyn_cast<PHINode>(V)) {
    Found = counter(*Phi, IsSigned, Depth);
  } else if (auto *Op = dyn_cast<BinaryOperator>(V)) {
    Found = operation(*Op, IsSigned, Depth);
  } else if (auto *Cast = dyn_cast<ZExtInst>(V)) {
    Found = integer(Cast->getOperand(0), Cast->hasNonNeg(), Depth);
    if (Cast->hasNonNeg() && !isa<SCEVAddRecExpr>(Found))
      Found = integer(Cast->getOperand(0), /*IsSigned=*/false, Depth);
  } else if (isa<SExtInst>(V) && (IsSigned || V->getType() == Wide)) {
    Found = integer(cast<SExtInst>(V)->getOperand(0), true, Depth);
  }
  if (Found)
    return Found;
  // Whatever is ready before the loop is used as it is.
  const SCEV *Plain = isa<Instruction>(V) && L.isLoopInvariant(V)
                          ? Evolution.getUnknown(V)
                          : Evolution.getSCEV(V);
  return IsSigned ? Evolution.getTruncateOrSignExtend(Plain, Wide)
                  : Evolution.getTruncateOrZeroExtend(Plain, Wide);
}

const SCEV *Widener::address(Value *Pointer, unsigned Depth) {
  auto *GEP = dyn_cast<GetElementPtrInst>(Pointer);
  SmallMapVector<Value *, APInt, 4> Indices;
  APInt Offset(64, 0);
  if (!GEP || Depth == MaxDepth ||
      (!L.contains(GEP) && !GEP->hasAllConstantIndices()) ||
      !GEP->collectOffset(GEP->getDataLayout(), 64, Indices, Offset))
    return Evolution.getUnknown(Pointer);
  const SCEV *Sum =
      Evolution.getAddExpr(address(GEP->getPointerOperand(), Depth + 1),
                           Evolution.getConstant(Offset));
  for (auto &[Index, Scale] : Indices)
    Sum = Evolution.getAddExpr(
        Sum, Evolution.getMulExpr(integer(Index, /*IsSigned=*/true, 0),
                                  Evolution.getConstant(Scale)));
  return Sum;
}

static void addAccess(Use &Pointer, const SCEVAddRecExpr &Address,
                      ScalarEvolution &Evolution,
                      SmallVectorImpl<Walk> &Walks) {
  for (Walk &Known : Walks)
    if (std::optional<APInt> Distance =
            Known.Address->getType() == Address.getType()
                ? Evolution.computeConstantDifference(&Address, Known.Address)
                : std::nullopt) {
      Known.Accesses.emplace_back(&Pointer, *Distance);
      return;
    }
  Walks.emplace_back(Walk{&Address})
      .Accesses.emplace_back(&Pointer, APInt(64, 0));
}

/// Calls count too, since many accesses are assembly or builtins.
static bool isAddress(const Use &Operand) {
  if (isa<AddrSpaceCastInst>(Operand.getUser()))
    return any_of(Operand.getUser()->users(), IsaPred<CallInst>);
  if (const auto *Call = dyn_cast<CallInst>(Operand.getUser()))
    return Call->isArgOperand(&Operand) && Operand->getType()->isPointerTy();
  return isa<LoadInst, StoreInst>(Operand.getUser()) &&
         Operand.getOperandNo() == isa<StoreInst>(Operand.getUser());
}

/// Empty if there are more than \p Limit.
static SmallVector<Walk> findWalks(const Loop &L, ScalarEvolution &Evolution,
                                   unsigned Limit) {
  Widener Describe(L, Evolution);
  SmallVector<Walk> Walks;
  for (BasicBlock *Block : L.blocks())
    for (Instruction &I : *Block)
      for (Use &Pointer : make_filter_range(I.operands(), isAddress)) {
        if (L.isLoopInvariant(Pointer) ||
            I.getDataLayout().getIndexTypeSizeInBits(Pointer->getType()) != 64)
          continue;
        // Such an array may still become registers.
        if (isa<AllocaInst>(getUnderlyingObject(Pointer)) &&
            Evolution.getSmallConstantTripCount(&L))
          continue;
        const auto *Address =
            dyn_cast<SCEVAddRecExpr>(Describe.address(Pointer));
        if (Address && Address->getLoop() == &L && Address->isAffine())
          addAccess(Pointer, *Address, Evolution, Walks);
        if (Walks.size() > Limit)
          return {};
      }
  return Walks;
}

static bool step(Loop &L, ScalarEvolution &Evolution) {
  // Each pointer takes two registers.
  constexpr unsigned MaxPointers = 6;
  Instruction *Before = L.getLoopPreheader()->getTerminator();
  SCEVExpander Expander(Evolution, "walk", /*PreserveLCSSA=*/false);
  SmallVector<WeakTrackingVH> Old;
  for (Walk &W : findWalks(L, Evolution, MaxPointers)) {
    const SCEV *Start = W.Address->getStart();
    const SCEV *Stride = W.Address->getStepRecurrence(Evolution);
    if (!Expander.isSafeToExpandAt(Start, Before) ||
        !Expander.isSafeToExpandAt(Stride, Before))
      continue;
    IRBuilder<> Builder(&L.getHeader()->front());
    Value *First = Expander.expandCodeFor(Start, Start->getType(), Before);
    Value *Bytes = Expander.expandCodeFor(Stride, Stride->getType(), Before);
    PHINode *Pointer = Builder.CreatePHI(First->getType(), 2);
    Builder.SetInsertPoint(L.getLoopLatch()->getTerminator());
    Pointer->addIncoming(First, Before->getParent());
    Pointer->addIncoming(Builder.CreatePtrAdd(Pointer, Bytes),
                         L.getLoopLatch());
    for (auto &[Access, Distance] : W.Accesses) {
      Builder.SetInsertPoint(cast<Instruction>(Access->getUser()));
      Old.emplace_back(Access->get());
      Access->set(Builder.CreatePtrAdd(Pointer, Builder.getInt(Distance)));
    }
  }
  Expander.clear();
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Old);
  return !Old.empty();
}

bool stepPointers(Function &F, const PassContext &Context) {
  FunctionAnalysisManager &Analyses = Context.analyses();
  LoopInfo &Loops = Analyses.getResult<LoopAnalysis>(F);
  bool Changed = false;
  for (Loop *L : Loops.getLoopsInPreorder()) {
    // The gain comes with unrolling, which needs a single exit.
    if (!L->isInnermost() || !L->getExitingBlock())
      continue;
    ScalarEvolution &Evolution = Analyses.getResult<ScalarEvolutionAnalysis>(F);
    Changed |= simplifyLoop(L, &Analyses.getResult<DominatorTreeAnalysis>(F),
                            &Loops, &Evolution, nullptr, nullptr,
                            /*PreserveLCSSA=*/false);
    if (L->isLoopSimplifyForm())
      Changed |= step(*L, Evolution);
  }
  return Changed;
}

} // namespace ptxlower
