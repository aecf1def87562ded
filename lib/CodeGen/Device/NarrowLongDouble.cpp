//===- NarrowLongDouble.cpp - Computes long double as double --------------===//

// As with nvcc, the type has the host's 16 bytes and the precision of double.
//
//   %y = fadd fp128 %a, %b
// =>
//   %sum = fadd double %a.narrow, %b.narrow
//   %y = bitcast i128 %sum.wide to fp128

#include "CodeGen/FloatingPoint.h"
#include "CodeGen/Passes.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace ptxlower {
namespace {

constexpr unsigned WideFraction = 112;
constexpr unsigned NarrowFraction = 52;
constexpr int WideBias = 16383;
constexpr int NarrowBias = 1023;
constexpr int WideSpecial = 2 * WideBias + 1;
constexpr int NarrowSpecial = 2 * NarrowBias + 1;

class Narrower : IRBuilder<> {
public:
  explicit Narrower(LLVMContext &Context) : IRBuilder(Context) {}
  ~Narrower() { RecursivelyDeleteTriviallyDeadInstructionsPermissive(Widened); }
  void replace(Instruction &I);

private:
  Value *narrow(Value *X);
  Value *widen(Value *X, Type *Wanted);
  Type *narrow(Type *T);
  Value *compute(Instruction &I, ArrayRef<Value *> Operands);

  DenseMap<Value *, Value *> Originals;
  SmallVector<WeakTrackingVH> Widened;
};

} // namespace

Type *Narrower::narrow(Type *T) {
  if (!T->isStructTy())
    return T->isFP128Ty() ? getDoubleTy() : T;
  SmallVector<Type *> Members;
  for (Type *Member : T->subtypes())
    Members.push_back(narrow(Member));
  return StructType::get(Context, Members);
}

/// The top 64 bits are converted and scaled. Their last stands for the rest.
Value *Narrower::narrow(Value *X) {
  if (!X->getType()->isFP128Ty())
    return X;
  if (isa<Constant>(X))
    return CreateFPTrunc(X, getDoubleTy());
  if (Value *Original = Originals.lookup(X))
    return Original;
  Value *Bits = CreateBitCast(X, getInt128Ty());
  Value *Exponent = CreateAnd(
      CreateTrunc(CreateLShr(Bits, WideFraction), getInt32Ty()), WideSpecial);
  Value *Top = CreateOr(
      {CreateTrunc(CreateLShr(Bits, WideFraction - 63), getInt64Ty()),
       getInt64(1ULL << 63),
       CreateZExt(CreateIsNotNull(CreateShl(Bits, 128 - WideFraction + 63)),
                  getInt64Ty())});
  Value *Size = CreateLdexp(CreateUIToFP(Top, getDoubleTy()),
                            CreateSub(Exponent, getInt32(WideBias + 63)));
  Value *IsNaN = CreateAnd(CreateICmpEQ(Exponent, getInt32(WideSpecial)),
                           CreateICmpNE(Top, getInt64(1ULL << 63)));
  return CreateCopySign(
      CreateSelect(IsNaN, ConstantFP::getQNaN(getDoubleTy()), Size),
      CreateBitCast(CreateTrunc(CreateLShr(Bits, 64), getInt64Ty()),
                    getDoubleTy()));
}

Value *Narrower::widen(Value *X, Type *Wanted) {
  if (X->getType() == Wanted)
    return X;
  if (Wanted->isStructTy()) {
    Value *Whole = PoisonValue::get(Wanted);
    for (auto [Index, Member] : enumerate(Wanted->subtypes()))
      Whole = CreateInsertValue(
          Whole, widen(CreateExtractValue(X, Index), Member), Index);
    return Whole;
  }
  if (isa<Constant>(X))
    return CreateFPExt(X, Wanted);
  Value *IsSubnormal = createIsFPClass(X, fcSubnormal);
  Value *Bits = CreateBitCast(
      CreateSelect(IsSubnormal,
                   CreateFMul(X, ConstantFP::get(X->getType(), 0x1p64)), X),
      getInt64Ty());
  Value *Raise = getInt64(WideBias - NarrowBias);
  for (auto [Class, By] : {std::pair(fcSubnormal, WideBias - NarrowBias - 64),
                           {fcInf | fcNan, WideSpecial - NarrowSpecial},
                           {fcZero, 0}})
    Raise = CreateSelect(createIsFPClass(X, Class), getInt64(By), Raise);
  auto Placed = [&](Value *Part, unsigned At) {
    return CreateShl(CreateZExt(Part, getInt128Ty()), At);
  };
  Value *Size = CreateAdd(
      Placed(CreateAnd(Bits, INT64_MAX), WideFraction - NarrowFraction),
      Placed(Raise, WideFraction));
  Value *Wide =
      CreateBitCast(CreateOr(Size, Placed(CreateLShr(Bits, 63), 127)), Wanted);
  Originals[Wide] = X;
  Widened.emplace_back(Wide);
  return Wide;
}

Value *Narrower::compute(Instruction &I, ArrayRef<Value *> Operands) {
  Type *T = narrow(I.getType());
  if (isa<FPExtInst, FPTruncInst>(I))
    return CreateFPCast(Operands.front(), T);
  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    return CreateIntrinsic(T, Call->getIntrinsicID(), Operands.drop_back());
  Instruction *Same = I.clone();
  Same->mutateType(T);
  for (auto [Index, Operand] : enumerate(Operands))
    Same->setOperand(Index, Operand);
  return Insert(Same);
}

void Narrower::replace(Instruction &I) {
  SetInsertPoint(&I);
  SmallVector<Value *> Operands;
  for (Value *Operand : I.operand_values())
    Operands.push_back(narrow(Operand));
  I.replaceAllUsesWith(widen(compute(I, Operands), I.getType()));
  I.eraseFromParent();
}

void narrowLongDouble(Function &F, const PassContext &Context) {
  // Another frontend's fp128 may mean just that.
  if (!Context.options().IsFromSource)
    return;
  Narrower Builder(F.getContext());
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (computesWithQuad(I))
      Builder.replace(I);
}

} // namespace ptxlower
