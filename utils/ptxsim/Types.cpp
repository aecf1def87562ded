//===- Types.cpp - PTX's types --------------------------------------------===//

#include "Types.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace ptxsim {

std::optional<Type> Type::parse(StringRef Name) {
  if (Name == "pred")
    return Type{'p', 1};
  unsigned Lanes = Name.consume_back("x2") ? 2 : 1;
  if (const fltSemantics *Format = StringSwitch<const fltSemantics *>(Name)
                                       .Case("f16", &APFloat::IEEEhalf())
                                       .Case("bf16", &APFloat::BFloat())
                                       .Case("tf32", &APFloat::FloatTF32())
                                       .Case("f32", &APFloat::IEEEsingle())
                                       .Case("f64", &APFloat::IEEEdouble())
                                       .Case("e4m3", &APFloat::Float8E4M3FN())
                                       .Case("e5m2", &APFloat::Float8E5M2())
                                       .Default(nullptr)) {
    unsigned Bits = PowerOf2Ceil(APFloat::getSizeInBits(*Format));
    return Bits * Lanes <= 32 || Lanes == 1
               ? std::optional(Type{'f', Bits, Lanes, Format})
               : std::nullopt;
  }
  unsigned Bits = 0;
  if (Name.empty() || !StringRef("bus").contains(Name.front()) ||
      Name.drop_front().getAsInteger(10, Bits) || !isPowerOf2_32(Bits) ||
      Bits > (Lanes > 1             ? 16
              : Name.front() == 'b' ? 128
                                    : 64))
    return std::nullopt;
  return Type{Name.front(), Bits, Lanes};
}

// A tf32 lies in the high bits of its register.
APFloat Type::toFloat(uint64_t Value) const {
  unsigned Size = APFloat::getSizeInBits(*Format);
  return {*Format, APInt(Size, truncate(Value) >> (Bits - Size))};
}

uint64_t Type::fromFloat(const APFloat &Value) const {
  if (Value.isNaN() && Bits < 64)
    return maskTrailingOnes<uint64_t>(Bits - 1);
  return Value.bitcastToAPInt().getZExtValue()
         << (Bits - APFloat::getSizeInBits(*Format));
}

double Type::toDouble(uint64_t Value) const {
  if (!isFloat())
    return static_cast<double>(static_cast<int64_t>(extend(Value)));
  if (is(APFloat::IEEEsingle()))
    return bit_cast<float>(static_cast<uint32_t>(Value));
  return Bits == 64 ? bit_cast<double>(Value)
                    : toFloat(Value).convertToDouble();
}

uint64_t Type::fromDouble(double Value) const {
  if (!isFloat())
    return truncate(static_cast<int64_t>(Value));
  APFloat Result(Value);
  bool Inexact = false;
  Result.convert(*Format, RoundingMode::NearestTiesToEven, &Inexact);
  return fromFloat(Result);
}

APFloat flush(const APFloat &Value) {
  return Value.isDenormal()
             ? APFloat::getZero(Value.getSemantics(), Value.isNegative())
             : Value;
}

} // namespace ptxsim
