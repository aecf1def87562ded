//===- ContractProducts.cpp - Fuses the products that nvcc fuses ----------===//

// LLVM fuses a product into each addition that uses it, so a product that is
// also compared or stored would have two values. nvcc's optimizer, and then
// ptxas, fuse one only if nothing but additions uses it. This pass takes the
// same two steps, and pins the rounding of what is left.
//
//   %p = fmul contract float %a, %b       %p = call @llvm.nvvm.mul.rn.f(%a, %b)
//   %d = fsub contract float %p, %t   =>  %d = fsub contract float %p, %t
//   %c = fcmp oge float %p, %t            %c = fcmp oge float %p, %t

#include "CodeGen/FloatingPoint.h"
#include "CodeGen/Passes.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/PassManager.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace ptxlower {

static bool hasOpcode(const Value *V, unsigned Opcode) {
  return isa<Instruction>(V) && cast<Instruction>(V)->getOpcode() == Opcode;
}

static bool isSum(const Value *V) {
  return hasOpcode(V, Instruction::FAdd) || hasOpcode(V, Instruction::FSub);
}

/// Also tells whether it took an odd number of negations away.
static std::pair<Value *, bool> stripNegations(Value *V) {
  bool IsNegated = false;
  for (; hasOpcode(V, Instruction::FNeg); IsNegated = !IsNegated)
    V = cast<Instruction>(V)->getOperand(0);
  return {V, IsNegated};
}

/// The optimizer may have negated a product on each of the paths that join.
static void mergeNegations(PHINode &Phi) {
  auto [Product, IsNegated] = stripNegations(Phi.getIncomingValue(0));
  if (!IsNegated || !hasOpcode(Product, Instruction::FMul) ||
      !all_of(Phi.incoming_values(), [&](Value *Each) {
        return stripNegations(Each) == stripNegations(Phi.getIncomingValue(0));
      }))
    return;
  IRBuilder<> Builder(Phi.getParent(), Phi.getParent()->getFirstInsertionPt());
  Phi.replaceAllUsesWith(Builder.CreateFNeg(Product));
  RecursivelyDeleteTriviallyDeadInstructions(&Phi);
}

namespace {

class Contractor {
public:
  Contractor(Function &F, const PassContext &Context);
  void contract();

private:
  bool mayContract(const Value *V) const {
    return IgnoresFlags || cast<Instruction>(V)->hasAllowContract();
  }
  bool isProduct(const Value *V) const {
    return hasOpcode(V, Instruction::FMul) && mayContract(V);
  }
  bool onlySumsUse(const Value &V) const;
  std::optional<unsigned> chooseAsOptimizer(Instruction &Sum) const;
  std::optional<unsigned> chooseAsAssembler(Instruction &Sum) const;
  void fuse(Instruction &Sum, unsigned Side);
  void pinRounding(Instruction &Product);

  Function &F;
  bool IgnoresFlags;
  SmallVector<WeakVH> Sums;
};

} // namespace

/// Unrolling leaves equal products behind, which the backend would merge later.
Contractor::Contractor(Function &F, const PassContext &Context)
    : F(F), IgnoresFlags(Context.options().Math.FuseMultiplyAdd == true) {
  for (BasicBlock &Block : F)
    for (PHINode &Phi : make_early_inc_range(Block.phis()))
      if (Phi.getNumIncomingValues())
        mergeNegations(Phi);
  DenseMap<std::pair<Value *, Value *>, Instruction *> Known;
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
    for (Instruction &I : make_early_inc_range(*Block)) {
      if (isSum(&I) && mayContract(&I))
        Sums.emplace_back(&I);
      if (!isProduct(&I))
        continue;
      Value *Left = I.getOperand(0);
      Value *Right = I.getOperand(1);
      Instruction *&Earlier = Known[std::minmax(Left, Right)];
      if (Earlier &&
          Context.analyses().getResult<DominatorTreeAnalysis>(F).dominates(
              Earlier, &I)) {
        Earlier->andIRFlags(&I);
        I.replaceAllUsesWith(Earlier);
        I.eraseFromParent();
      } else {
        Earlier = &I;
      }
    }
}

/// A product that is taken from itself must give zero, so that is no such use.
bool Contractor::onlySumsUse(const Value &V) const {
  return all_of(V.users(), [&](const User *By) {
    if (hasOpcode(By, Instruction::FNeg))
      return onlySumsUse(*By);
    return isSum(By) && mayContract(By) &&
           stripNegations(By->getOperand(0)).first !=
               stripNegations(By->getOperand(1)).first;
  });
}

/// nvcc's optimizer takes the first product that has a few additions, all in
/// its own block. It leaves subtractions to ptxas.
std::optional<unsigned> Contractor::chooseAsOptimizer(Instruction &Sum) const {
  constexpr unsigned TooManyUses = 5;
  for (unsigned Side : {0, 1})
    if (Value *Product = Sum.getOperand(Side);
        isProduct(Product) && !Product->hasNUsesOrMore(TooManyUses) &&
        all_of(Product->users(), [&](User *By) {
          return hasOpcode(By, Instruction::FAdd) && mayContract(By) &&
                 cast<Instruction>(By)->getParent() ==
                     cast<Instruction>(Product)->getParent();
        }))
      return Side;
  return std::nullopt;
}

/// ptxas takes the product with fewer uses, or else the first.
std::optional<unsigned> Contractor::chooseAsAssembler(Instruction &Sum) const {
  std::optional<unsigned> Chosen;
  unsigned Fewest = ~0U;
  for (unsigned Side : {0, 1})
    if (Value *Product = stripNegations(Sum.getOperand(Side)).first;
        isProduct(Product) && onlySumsUse(*Product) &&
        Product->getNumUses() < Fewest) {
      Fewest = Product->getNumUses();
      Chosen = Side;
    }
  return Chosen;
}

void Contractor::fuse(Instruction &Sum, unsigned Side) {
  auto [Stripped, IsNegated] = stripNegations(Sum.getOperand(Side));
  auto *Product = cast<Instruction>(Stripped);
  bool Subtracts = Sum.getOpcode() == Instruction::FSub;
  IRBuilder<> Builder(&Sum);
  auto Signed = [&](Value *V, bool IsNegative) {
    return IsNegative ? Builder.CreateFNeg(V) : V;
  };
  Value *Factor =
      Signed(Product->getOperand(0), IsNegated != (Subtracts && Side == 1));
  Value *Addend = Signed(Sum.getOperand(1 - Side), Subtracts && Side == 0);
  Sum.replaceAllUsesWith(
      Builder.CreateFMA(Factor, Product->getOperand(1), Addend));
  RecursivelyDeleteTriviallyDeadInstructions(&Sum);
}

static bool reachesSum(const Value &V) {
  return any_of(V.users(), [](const User *By) {
    return isSum(By) || (hasOpcode(By, Instruction::FNeg) && reachesSum(*By));
  });
}

/// Neither the backend nor ptxas fuses a product that states its rounding.
void Contractor::pinRounding(Instruction &Product) {
  IRBuilder<> Builder(&Product);
  Type *T = Product.getType();
  Intrinsic::ID Rounded = T->isDoubleTy()       ? Intrinsic::nvvm_mul_rn_d
                          : flushesDenormals(F) ? Intrinsic::nvvm_mul_rn_ftz_f
                                                : Intrinsic::nvvm_mul_rn_f;
  Product.replaceAllUsesWith(
      T->isFloatTy() || T->isDoubleTy()
          ? Builder.CreateIntrinsic(
                Rounded, {Product.getOperand(0), Product.getOperand(1)})
          : Builder.CreateArithmeticFence(Builder.Insert(Product.clone()), T));
  Product.eraseFromParent();
}

void Contractor::contract() {
  for (Value *Sum : reverse(Sums))
    if (auto Side =
            Sum ? chooseAsOptimizer(*cast<Instruction>(Sum)) : std::nullopt)
      fuse(*cast<Instruction>(Sum), *Side);
  for (Value *Sum : Sums)
    if (auto Side =
            Sum ? chooseAsAssembler(*cast<Instruction>(Sum)) : std::nullopt)
      fuse(*cast<Instruction>(Sum), *Side);
  for (BasicBlock &Block : F)
    for (Instruction &I : make_early_inc_range(Block))
      if (isProduct(&I) && reachesSum(I))
        pinRounding(I);
}

void contractProducts(Function &F, const PassContext &Context) {
  // Without optimization, neither compiler fuses.
  if (!F.hasOptNone())
    Contractor(F, Context).contract();
}

} // namespace ptxlower
