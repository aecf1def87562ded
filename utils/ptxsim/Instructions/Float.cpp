//===- Float.cpp - Floating-point arithmetic ------------------------------===//

// An approximate instruction gives the correctly rounded result, or nearly so.
// Hardware differs from that within the bounds that the ISA gives.

#include "Elementwise.h"
#include "llvm/ADT/StringSwitch.h"
#include <cmath>

using namespace llvm;

namespace ptxsim {

using U = uint64_t;

namespace {

/// What happens to the operands before an operation, and to its result.
struct Modifiers {
  Modifiers(Decoder &D, Type T)
      : T(T), Flushes(D.take("ftz")), Saturates(D.take("sat")),
        Relu(D.take("relu")) {}

  APFloat in(U Bits) const {
    return Flushes ? flush(T.toFloat(Bits)) : T.toFloat(Bits);
  }
  U out(APFloat X) const {
    APFloat Zero = APFloat::getZero(*T.Format);
    if (Saturates)
      X = X.isNaN() || X.isNegative() ? Zero
                                      : minnum(X, APFloat::getOne(*T.Format));
    if (Relu && !X.isNaN() && X.isNegative())
      X = Zero;
    return T.fromFloat(Flushes ? flush(X) : X);
  }

  Type T;
  bool Flushes;
  bool Saturates;
  bool Relu;
};

enum class Operation : uint8_t { Add, Subtract, Multiply, Divide, Fused };

} // namespace

/// The host's own arithmetic is much faster than APFloat.
template <typename Real, typename Bits>
static Action native(Decoder &D, Type T, Operation What) {
  auto With = [&](auto Compute) {
    return compute(
        D, T, What == Operation::Fused ? 3 : 2, [=](U A, U B, U C) -> U {
          auto Read = [](U X) { return bit_cast<Real>(static_cast<Bits>(X)); };
          Real Result = Compute(Read(A), Read(B), Read(C));
          return std::isnan(Result) ? std::numeric_limits<Bits>::max() >> 1
                                    : bit_cast<Bits>(Result);
        });
  };
  switch (What) {
  case Operation::Add:
    return With([](Real A, Real B, Real) { return A + B; });
  case Operation::Subtract:
    return With([](Real A, Real B, Real) { return A - B; });
  case Operation::Multiply:
    return With([](Real A, Real B, Real) { return A * B; });
  case Operation::Divide:
    return With([](Real A, Real B, Real) { return A / B; });
  case Operation::Fused:
    return With([](Real A, Real B, Real C) { return std::fma(A, B, C); });
  }
  return nullptr;
}

static Action decodeArithmetic(Decoder &D, Modifiers M, Operation What) {
  RoundingMode Mode = D.rounding().value_or(RoundingMode::NearestTiesToEven);
  if (What == Operation::Divide)
    D.oneOf({"approx", "full"});
  if (M.T.Bits >= 32 && Mode == RoundingMode::NearestTiesToEven && !M.Flushes &&
      !M.Saturates)
    return M.T.Bits == 32 ? native<float, uint32_t>(D, M.T, What)
                          : native<double, uint64_t>(D, M.T, What);
  // A tensor copy fills elements that are out of bounds with this NaN.
  constexpr U OutOfBounds = 0x7ff7;
  bool ZeroesFill = D.take("oob");
  return computeLanes(
      D, M.T, What == Operation::Fused ? 3 : 2, [=](U A, U B, U C) -> U {
        if (ZeroesFill && (A == OutOfBounds || B == OutOfBounds))
          return 0;
        APFloat X = M.in(A);
        if (What == Operation::Add)
          X.add(M.in(B), Mode);
        else if (What == Operation::Subtract)
          X.subtract(M.in(B), Mode);
        else if (What == Operation::Multiply)
          X.multiply(M.in(B), Mode);
        else if (What == Operation::Divide)
          X.divide(M.in(B), Mode);
        else
          X.fusedMultiplyAdd(M.in(B), M.in(C), Mode);
        return M.out(X);
      });
}

static Action decodeExtreme(Decoder &D, Modifiers M) {
  bool IsMin = D.name() == "min";
  bool KeepsNaN = D.take("NaN");
  bool XorsSigns = D.take("xorsign") && D.take("abs");
  return computeLanes(D, M.T, 2, [=](U A, U B, U) {
    APFloat X = XorsSigns ? abs(M.in(A)) : M.in(A);
    APFloat Y = XorsSigns ? abs(M.in(B)) : M.in(B);
    APFloat Result = KeepsNaN ? (IsMin ? minimum(X, Y) : maximum(X, Y))
                              : (IsMin ? minimumnum(X, Y) : maximumnum(X, Y));
    return M.out(XorsSigns && (A ^ B) >> (M.T.Bits - 1) ? neg(Result) : Result);
  });
}

/// APFloat has none. The sign of r * r - x tells on which side of it r lies.
static APFloat squareRoot(Type T, const APFloat &X, RoundingMode Mode) {
  APFloat Root = T.toFloat(T.fromDouble(std::sqrt(X.convertToDouble())));
  if (Mode == RoundingMode::NearestTiesToEven || !Root.isFiniteNonZero())
    return Root;
  APFloat Error = Root;
  bool IsExact =
      Error.fusedMultiplyAdd(Root, neg(X), RoundingMode::NearestTiesToEven) ==
          APFloat::opOK &&
      Error.isZero();
  if (!IsExact && Error.isNegative() == (Mode == RoundingMode::TowardPositive))
    Root.next(/*nextDown=*/!Error.isNegative());
  return Root;
}

static Action decodeTest(Decoder &D, Type T) {
  auto Wanted =
      StringSwitch<FPClassTest>(D.oneOf({"finite", "infinite", "number",
                                         "notanumber", "normal", "subnormal"}))
          .Case("finite", fcFinite)
          .Case("infinite", fcInf)
          .Case("number", ~fcNan)
          .Case("notanumber", fcNan)
          .Case("normal", fcNormal | fcZero)
          .Case("subnormal", fcSubnormal)
          .Default(fcNone);
  if (Wanted == fcNone)
    D.unknown();
  return compute(D, T, 1, [=](U A, U, U) {
    return (T.toFloat(A).classify() & Wanted) != fcNone;
  });
}

Action decodeFloat(Decoder &D) {
  static const StringMap<Operation> Arithmetic = {
      {"add", Operation::Add},      {"sub", Operation::Subtract},
      {"mul", Operation::Multiply}, {"div", Operation::Divide},
      {"fma", Operation::Fused},    {"mad", Operation::Fused}};
  static const StringMap<double (*)(double)> Approximations = {
      {"sin", std::sin},
      {"cos", std::cos},
      {"lg2", std::log2},
      {"ex2", std::exp2},
      {"tanh", std::tanh},
      {"rsqrt", [](double X) { return 1 / std::sqrt(X); }}};
  StringRef Name = D.name();
  if (!D.lastType().value_or(Type()).isFloat() ||
      !(Arithmetic.contains(Name) || Approximations.contains(Name) ||
        is_contained(
            {"min", "max", "abs", "neg", "copysign", "rcp", "sqrt", "testp"},
            Name)))
    return nullptr;
  Type T = D.type();
  if (Name == "testp")
    return decodeTest(D, T);
  Modifiers M(D, T);
  if (Arithmetic.contains(Name))
    return decodeArithmetic(D, M, Arithmetic.lookup(Name));
  if (Name == "min" || Name == "max")
    return decodeExtreme(D, M);
  U Sign = U(1) << (T.Bits - 1);
  if (Name == "copysign")
    return computeLanes(D, T, 2,
                        [=](U A, U B, U) { return (A & Sign) | (B & ~Sign); });
  if (Name == "abs" || Name == "neg")
    return computeLanes(D, T, 1, [=, IsAbs = Name == "abs"](U A, U, U) {
      A = M.Flushes ? M.out(M.in(A)) : A;
      return IsAbs ? A & ~Sign : A ^ Sign;
    });

  D.take("approx");
  if (auto *Compute = Approximations.lookup(Name))
    return computeLanes(D, T, 1, [=](U A, U, U) {
      return M.out(T.toFloat(T.fromDouble(Compute(M.in(A).convertToDouble()))));
    });
  RoundingMode Mode = D.rounding().value_or(RoundingMode::NearestTiesToEven);
  return computeLanes(D, T, 1, [=, IsRoot = Name == "sqrt"](U A, U, U) {
    if (IsRoot)
      return M.out(squareRoot(T, M.in(A), Mode));
    APFloat Reciprocal = APFloat::getOne(*T.Format);
    Reciprocal.divide(M.in(A), Mode);
    return M.out(Reciprocal);
  });
}

} // namespace ptxsim
