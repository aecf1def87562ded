//===- Integer.cpp - Integer arithmetic -----------------------------------===//

#include "Elementwise.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace ptxsim {

using Wide = __int128;

static Wide widen(Type T, uint64_t Bits) {
  return T.isSigned() ? Wide(static_cast<int64_t>(T.extend(Bits)))
                      : Wide(T.truncate(Bits));
}

static unsigned __int128 product(Type T, uint64_t A, uint64_t B) {
  return static_cast<unsigned __int128>(widen(T, A)) * widen(T, B);
}

static uint64_t saturate(Wide Value) {
  return static_cast<uint32_t>(std::clamp<Wide>(Value, INT32_MIN, INT32_MAX));
}

/// add.cc, addc, sub.cc, subc, mad.cc and madc. A subtraction adds the
/// complement, so it sets the flag unless it borrows. nvcc's own code for
/// 128-bit division relies on that.
static Action decodeCarry(Decoder &D, Type T) {
  bool Reads = D.name().ends_with("c");
  bool Writes = D.take("cc");
  bool Subtracts = D.name().starts_with("sub");
  bool Multiplies = D.name().starts_with("mad");
  unsigned Shift = Multiplies && D.oneOf({"lo", "hi"}) == "hi" ? T.Bits : 0;
  Value Result = D.destination();
  Value A = D.source();
  Value Factor = Multiplies ? D.source() : Value{ZeroRegister, false, 1};
  Value B = D.source();
  return [=](Thread &Self) {
    Wide First = T.truncate(product(T, Self.get(A), Self.get(Factor)) >> Shift);
    Wide Second =
        Wide(T.truncate(Self.get(B))) + (Reads && Self.Carry != Subtracts);
    Wide Sum = Subtracts ? First - Second : First + Second;
    Self.set(Result, T.truncate(Sum));
    if (Writes)
      Self.Carry = (Sum >> T.Bits != 0) != Subtracts;
  };
}

static Action decodeMultiply(Decoder &D, Type T) {
  StringRef Part = D.oneOf({"lo", "hi", "wide"});
  bool Is24 = D.name().ends_with("24");
  if (Part.empty())
    D.unknown();
  Type Factor{T.Kind, Is24 ? 24 : T.Bits};
  Type Sum{T.Kind, Part == "wide" ? 2 * T.Bits : T.Bits};
  unsigned Shift = Part != "hi" ? 0 : Is24 ? 16 : T.Bits;
  return compute(D, T, D.name().starts_with("mad") ? 3 : 2,
                 [=](uint64_t A, uint64_t B, uint64_t C) {
                   return Sum.truncate((product(Factor, A, B) >> Shift) + C);
                 });
}

static Action decodeDotProduct(Decoder &D) {
  Type First = D.type();
  Type Second = D.type();
  unsigned Count = D.name() == "dp4a" ? 4 : 2;
  unsigned Skip = D.oneOf({"lo", "hi"}) == "hi" ? 2 : 0;
  First.Bits = 32 / Count;
  Second.Bits = 8;
  return compute(D, {}, 3, [=](uint64_t A, uint64_t B, uint64_t Sum) {
    for (unsigned I = 0; I < Count; ++I)
      Sum += First.extend(First.lane(A, I)) *
             Second.extend(Second.lane(B, Skip + I));
    return static_cast<uint32_t>(Sum);
  });
}

static Wide computeVideoLane(StringRef Operation, Wide X, Wide Y) {
  return StringSwitch<Wide>(Operation)
      .Case("vadd", X + Y)
      .Case("vsub", X - Y)
      .Case("vmin", std::min(X, Y))
      .Case("vmax", std::max(X, Y))
      .Case("vabsdiff", std::max(X - Y, Y - X))
      .Case("vavrg", (X + Y + (X + Y >= 0)) >> 1)
      .Case("eq", X == Y)
      .Case("ne", X != Y)
      .Case("lt", X < Y)
      .Case("le", X <= Y)
      .Case("gt", X > Y)
      .Case("ge", X >= Y);
}

/// The video instructions on two halves or four bytes, without selectors.
static Action decodeVideo(Decoder &D) {
  StringRef Name = D.name().drop_back();
  unsigned Count = D.name().back() - '0';
  Type Leading = D.type();
  std::array<Type, 3> Types = {Leading, Name == "vset" ? Leading : D.type(),
                               D.type()};
  if (Name == "vset")
    Name = D.oneOf({"eq", "ne", "lt", "le", "gt", "ge"});
  if (Name.empty())
    D.unknown();
  for (Type &T : Types)
    T.Bits = 32 / Count;
  bool Saturates = D.take("sat");
  bool Sums = D.take("add");
  return compute(D, {}, 3, [=](uint64_t A, uint64_t B, uint64_t C) {
    auto [To, First, Second] = Types;
    uint64_t Result = Sums ? C : 0;
    for (unsigned I = 0; I < Count; ++I) {
      Wide Z = computeVideoLane(Name, widen(First, First.lane(A, I)),
                                widen(Second, Second.lane(B, I)));
      if (Saturates)
        Z = To.isSigned()
                ? std::clamp<Wide>(Z, minIntN(To.Bits), maxIntN(To.Bits))
                : std::clamp<Wide>(Z, 0, maxUIntN(To.Bits));
      Result += Sums ? Z : To.truncate(Z) << I * To.Bits;
    }
    return static_cast<uint32_t>(Result);
  });
}

Action decodeInteger(Decoder &D) {
  StringRef Name = D.name();
  if ((Name.ends_with("2") || Name.ends_with("4")) &&
      is_contained(
          {"vadd", "vsub", "vmin", "vmax", "vabsdiff", "vavrg", "vset"},
          Name.drop_back()))
    return decodeVideo(D);
  if (Name == "dp4a" || Name == "dp2a")
    return decodeDotProduct(D);
  if (!is_contained({"add", "sub", "addc", "subc", "mul", "mad", "madc",
                     "mul24", "mad24", "div", "rem", "abs", "neg", "min", "max",
                     "sad"},
                    Name))
    return nullptr;
  Type T = D.type();
  if (T.isFloat() || T.Bits < 16 || T.Bits > 64)
    D.unknown();
  auto Binary = [&](auto Compute) {
    return computeLanes(D, T,
                        Name == "abs" || Name == "neg" ? 1
                        : Name == "sad"                ? 3
                                                       : 2,
                        [=](uint64_t A, uint64_t B, uint64_t C) -> uint64_t {
                          return Compute(widen(T, A), widen(T, B)) + C;
                        });
  };
  if (D.has("cc") || Name.ends_with("c"))
    return decodeCarry(D, T);
  if (Name.starts_with("mul") || Name.starts_with("mad"))
    return decodeMultiply(D, T);
  if (Name == "add")
    return D.take("sat")
               ? Binary([](Wide A, Wide B) { return saturate(A + B); })
               : Binary(std::plus<Wide>());
  if (Name == "sub")
    return D.take("sat")
               ? Binary([](Wide A, Wide B) { return saturate(A - B); })
               : Binary(std::minus<Wide>());
  // The ISA leaves a division by zero to the machine.
  if (Name == "div")
    return Binary([](Wide A, Wide B) { return B ? A / B : -1; });
  if (Name == "rem")
    return Binary([](Wide A, Wide B) { return B ? A % B : -1; });
  if (Name == "neg")
    return Binary([](Wide A, Wide) { return -A; });
  if (Name == "abs" || Name == "sad")
    return Binary([](Wide A, Wide B) { return A < B ? B - A : A - B; });
  return Binary([IsMin = Name == "min", Relu = D.take("relu")](Wide A, Wide B) {
    Wide Result = IsMin ? std::min(A, B) : std::max(A, B);
    return Relu ? std::max<Wide>(Result, 0) : Result;
  });
}

} // namespace ptxsim
