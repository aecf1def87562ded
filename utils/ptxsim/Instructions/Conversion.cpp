//===- Conversion.cpp - cvt -----------------------------------------------===//

#include "Elementwise.h"
#include "llvm/ADT/APSInt.h"

using namespace llvm;

namespace ptxsim {
namespace {

struct Conversion {
  explicit Conversion(Decoder &D)
      : To(D.type()), From(D.type()), Mode(D.rounding()),
        Integral(D.rounding("i")), Flushes(D.take("ftz")),
        Saturates(D.take("sat")), StaysFinite(D.take("satfinite")),
        Relu(D.take("relu")) {}

  uint64_t operator()(uint64_t Bits) const {
    if (To.isFloat())
      return toFloat(Bits);
    // A register may be wider than the type, and then holds the extended value.
    return To.extend(From.isFloat() ? floatToInteger(Bits)
                                    : integerToInteger(Bits));
  }

  APFloat source(uint64_t Bits) const {
    return Flushes && From.Bits == 32 ? flush(From.toFloat(Bits))
                                      : From.toFloat(Bits);
  }
  uint64_t integerToInteger(uint64_t Bits) const;
  uint64_t floatToInteger(uint64_t Bits) const;
  uint64_t toFloat(uint64_t Bits) const;

  Type To;
  Type From;
  std::optional<RoundingMode> Mode;
  std::optional<RoundingMode> Integral;
  bool Flushes;
  bool Saturates;
  bool StaysFinite;
  bool Relu;
};

} // namespace

uint64_t Conversion::integerToInteger(uint64_t Bits) const {
  Bits = From.extend(Bits);
  if (!Saturates)
    return Bits;
  __int128 Value =
      From.isSigned() ? __int128(static_cast<int64_t>(Bits)) : Bits;
  return To.isSigned()
             ? std::clamp<__int128>(Value, minIntN(To.Bits), maxIntN(To.Bits))
             : std::clamp<__int128>(Value, 0, maxUIntN(To.Bits));
}

uint64_t Conversion::floatToInteger(uint64_t Bits) const {
  APFloat X = source(Bits);
  if (X.isNaN())
    return From.Bits == 64 || To.Bits == 64 ? uint64_t(1) << (To.Bits - 1) : 0;
  APSInt Result(To.Bits, !To.isSigned());
  bool IsExact = false;
  X.convertToInteger(Result, Integral.value_or(RoundingMode::TowardZero),
                     &IsExact);
  return Result.getZExtValue();
}

uint64_t Conversion::toFloat(uint64_t Bits) const {
  RoundingMode Rounding = Mode.value_or(RoundingMode::NearestTiesToEven);
  APFloat X(*To.Format);
  bool IsNegative = false;
  bool IsNaN = false;
  if (From.isFloat()) {
    X = source(Bits);
    IsNegative = X.isNegative();
    IsNaN = X.isNaN();
    if (Integral)
      X.roundToIntegral(*Integral);
    bool Inexact = false;
    X.convert(*To.Format, Rounding, &Inexact);
  } else {
    X.convertFromAPInt(APInt(64, From.extend(Bits)), From.isSigned(), Rounding);
  }
  APFloat Zero = APFloat::getZero(*To.Format);
  if (StaysFinite && !IsNaN && !X.isFinite())
    X = APFloat::getLargest(*To.Format, IsNegative);
  if (Relu && !X.isNaN() && X.isNegative())
    X = Zero;
  if (Saturates)
    X = X.isNaN() || X.isNegative() ? Zero
                                    : minnum(X, APFloat::getOne(*To.Format));
  return To.fromFloat(Flushes && To.Bits == 32 ? flush(X) : X);
}

/// The first source goes above the second, and the third fills the rest.
static Action decodePack(Decoder &D) {
  StringRef To = D.oneOf({"u2", "s2", "u4", "s4", "u8", "s8", "u16", "s16"});
  unsigned Bits = 0;
  if (!D.take("sat") || !D.take("s32") || To.substr(1).getAsInteger(10, Bits))
    D.unknown();
  int64_t Least = To.starts_with("s") ? minIntN(Bits) : 0;
  auto Saturate = [=](uint64_t Source) {
    int64_t Greatest = Least + static_cast<int64_t>(maxUIntN(Bits));
    return std::clamp(SignExtend64<32>(Source), Least, Greatest) &
           maxUIntN(Bits);
  };
  return compute(D, {}, D.take("b32") ? 3 : 2,
                 [=](uint64_t A, uint64_t B, uint64_t C) {
                   return static_cast<uint32_t>(
                       C << 2 * Bits | Saturate(A) << Bits | Saturate(B));
                 });
}

Action decodeConversion(Decoder &D) {
  if (D.name() != "cvt")
    return nullptr;
  if (D.take("pack"))
    return decodePack(D);
  Conversion C(D);
  if (C.To.Bits > 64 || C.From.Bits > 64 || C.From.Lanes > C.To.Lanes)
    D.unknown();
  if (C.To.Lanes == 1)
    return compute(D, C.From, 1,
                   [=](uint64_t A, uint64_t, uint64_t) { return C(A); });
  // Of two sources, the first goes to the high half.
  bool IsPacked = C.From.Lanes == 2;
  return compute(D, C.From, IsPacked ? 1 : 2,
                 [=](uint64_t A, uint64_t B, uint64_t) {
                   return C(IsPacked ? C.From.lane(A, 1) : A) << C.To.Bits |
                          C(IsPacked ? A : B);
                 });
}

} // namespace ptxsim
