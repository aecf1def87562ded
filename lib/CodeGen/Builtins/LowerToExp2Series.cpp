//===- LowerToExp2Series.cpp - 2^x in double precision --------------------===//

#include "CodeGen/Builtins/BuiltinCall.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace ptxlower {

/// 2^F for |F| <= 1/2, by Taylor's series. The first omitted term is below
/// 2^-57, so rounding dominates the error.
static Value *exp2Fraction(IRBuilderBase &Builder, Value *F) {
  constexpr unsigned Degree = 13;
  std::array<double, Degree + 1> Coefficients = {1};
  for (unsigned K = 1; K <= Degree; ++K)
    Coefficients[K] = Coefficients[K - 1] * numbers::ln2 / K;

  Value *Sum = ConstantFP::get(F->getType(), Coefficients.back());
  for (double Coefficient : drop_begin(reverse(Coefficients)))
    Sum = Builder.CreateFMA(Sum, F, ConstantFP::get(F->getType(), Coefficient));
  return Sum;
}

/// 2^N for an N in the normal range.
static Value *powerOfTwo(IRBuilderBase &Builder, Value *N) {
  constexpr unsigned Bias = 1023;
  constexpr unsigned FractionBits = 52;
  Value *Exponent = Builder.CreateZExt(
      Builder.CreateAdd(N, Builder.getInt32(Bias)), Builder.getInt64Ty());
  return Builder.CreateBitCast(Builder.CreateShl(Exponent, FractionBits),
                               Builder.getDoubleTy());
}

Value *lowerToExp2Series(BuiltinCall &C) {
  IRBuilderBase &Builder = C.Builder;
  Value *X = C.Call.getArgOperand(0);
  // Beyond this, the result is 0 or infinity anyway.
  constexpr double Limit = 1100;
  Value *Clamped = Builder.CreateMinNum(
      Builder.CreateMaxNum(X, ConstantFP::get(X->getType(), -Limit)),
      ConstantFP::get(X->getType(), Limit));
  Value *Whole = Builder.CreateUnaryIntrinsic(Intrinsic::rint, Clamped);
  Value *Result = exp2Fraction(Builder, Builder.CreateFSub(Clamped, Whole));

  // Two factors reach the subnormals and infinity with a single rounding.
  Value *N = Builder.CreateFPToSI(Whole, Builder.getInt32Ty());
  Value *Half = Builder.CreateAShr(N, 1);
  Result = Builder.CreateFMul(Result, powerOfTwo(Builder, Half));
  Result = Builder.CreateFMul(Result,
                              powerOfTwo(Builder, Builder.CreateSub(N, Half)));
  return Builder.CreateSelect(Builder.CreateFCmpUNO(X, X), X, Result);
}

} // namespace ptxlower
