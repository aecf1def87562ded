//===- Bits.cpp - Logic, shifts and bit fields ----------------------------===//

#include "Elementwise.h"

using namespace llvm;

namespace ptxsim {

using U = uint64_t;

/// \p Count ones from bit \p Start on.
static U field(U Start, U Count) {
  return Start >= 64 ? 0 : maskTrailingOnes<U>(std::min<U>(Count, 64)) << Start;
}

static U extractField(Type T, U A, U Start, U Length) {
  U Present = Start >= T.Bits ? 0 : std::min(Length, T.Bits - Start);
  bool Sign = T.isSigned() && Length &&
              A >> std::min<U>(Start + Length - 1, T.Bits - 1) & 1;
  return T.truncate((Present ? A >> Start & field(0, Present) : 0) |
                    (Sign ? ~field(0, Present) : 0));
}

static U permute(U Bytes, U Selectors) {
  U Result = 0;
  for (unsigned I = 0; I < 4; ++I, Selectors >>= 4) {
    U Byte = Bytes >> (Selectors & 7) * 8 & 0xff;
    Result |= (Selectors & 8 ? (Byte >> 7) * 0xff : Byte) << I * 8;
  }
  return Result;
}

static Action decodePermute(Decoder &D, Type T) {
  // Each mode is four fixed sets of selectors.
  static const StringMap<std::array<U, 4>> Modes = {
      {"f4e", {0x3210, 0x4321, 0x5432, 0x6543}},
      {"b4e", {0x5670, 0x6701, 0x7012, 0x0123}},
      {"rc8", {0x0000, 0x1111, 0x2222, 0x3333}},
      {"ecl", {0x3210, 0x3211, 0x3222, 0x3333}},
      {"ecr", {0x0000, 0x1110, 0x2210, 0x3210}},
      {"rc16", {0x1010, 0x3232, 0x1010, 0x3232}}};
  StringRef Mode = D.oneOf({"f4e", "b4e", "rc8", "ecl", "ecr", "rc16"});
  return compute(D, T, 3, [=, Fixed = Modes.lookup(Mode)](U A, U B, U C) {
    return permute(B << 32 | T.truncate(A), Mode.empty() ? C : Fixed[C & 3]);
  });
}

/// The position of the set bit that is \p Offset such bits away from \p Base.
static U findNthSet(U Mask, U Base, int32_t Offset) {
  if (Offset == 0)
    return Base < 32 && Mask >> Base & 1 ? Base : UINT32_MAX;
  for (int64_t Left = std::abs(int64_t(Offset)); Base < 32;
       Base += Offset > 0 ? 1 : -1)
    if (Mask >> Base & 1 && --Left == 0)
      return Base;
  return UINT32_MAX;
}

static Action decodeField(Decoder &D, Type T) {
  StringRef Name = D.name();
  if (Name == "bfe")
    return compute(D, T, 3, [=](U A, U B, U C) {
      return extractField(T, A, B & 0xff, C & 0xff);
    });
  if (Name == "bfi")
    return compute(D, T, 4, [=](U A, U B, U Start, U Length) {
      U Mask = field(Start & 0xff, Length & 0xff);
      return T.truncate((B & ~Mask) | (A << (Start & 63) & Mask));
    });
  if (Name == "bfind")
    return compute(
        D, T, 1, [=, AsShift = D.take("shiftamt")](U A, U, U) -> uint32_t {
          A = T.truncate(T.isSigned() && A >> (T.Bits - 1) & 1 ? ~A : A);
          return !A        ? UINT32_MAX
                 : AsShift ? T.Bits - 1 - Log2_64(A)
                           : Log2_64(A);
        });
  if (Name == "fns")
    return compute(D, T, 3, [=](U A, U B, U C) {
      return findNthSet(A, T.truncate(B), static_cast<int32_t>(C));
    });

  auto Limit = [Clamps = D.oneOf({"clamp", "wrap"}) == "clamp"](U Amount) {
    return Clamps ? std::min<U>(static_cast<uint32_t>(Amount), 32)
                  : Amount & 31;
  };
  if (Name == "bmsk")
    return compute(D, T, 2, [=](U A, U B, U) {
      return T.truncate(field(Limit(A), Limit(B)));
    });
  if (Name == "szext")
    return compute(
        D, T, 2, [=](U A, U B, U) { return extractField(T, A, 0, Limit(B)); });
  return compute(D, T, 3,
                 [=, Left = D.oneOf({"l", "r"}) == "l"](U A, U B, U C) {
                   return T.truncate((B << 32 | T.truncate(A)) >>
                                     (Left ? 32 - Limit(C) : Limit(C)));
                 });
}

Action decodeBits(Decoder &D) {
  StringRef Name = D.name();
  bool IsField = is_contained(
      {"bfe", "bfi", "bfind", "fns", "bmsk", "szext", "shf"}, Name);
  if (!IsField && !is_contained({"and", "or", "xor", "not", "cnot", "lop3",
                                 "shl", "shr", "popc", "clz", "brev", "prmt"},
                                Name))
    return nullptr;
  Type T = D.type();
  if (T.isFloat() || T.Bits > 64 || T.Lanes > 1)
    D.unknown();
  if (IsField)
    return decodeField(D, T);
  if (Name == "prmt")
    return decodePermute(D, T);
  if (Name == "and")
    return computeLanes(D, T, 2, [](U A, U B, U) { return A & B; });
  if (Name == "or")
    return computeLanes(D, T, 2, [](U A, U B, U) { return A | B; });
  if (Name == "xor")
    return computeLanes(D, T, 2, [](U A, U B, U) { return A ^ B; });
  if (Name == "not")
    return computeLanes(D, T, 1, [](U A, U, U) { return ~A; });
  if (Name == "cnot")
    return computeLanes(D, T, 1, [](U A, U, U) { return !A; });
  if (Name == "popc")
    return computeLanes(D, T, 1, [](U A, U, U) { return popcount(A); });
  if (Name == "clz")
    return computeLanes(D, T, 1,
                        [=](U A, U, U) { return T.Bits - bit_width(A); });
  if (Name == "brev")
    return computeLanes(
        D, T, 1, [=](U A, U, U) { return reverseBits(A) >> (64 - T.Bits); });
  if (Name == "lop3")
    return compute(D, T, 4, [=](U A, U B, U C, U Table) {
      U Result = 0;
      for (unsigned Row = 0; Row < 8; ++Row)
        if (Table >> Row & 1)
          Result |=
              (Row & 4 ? A : ~A) & (Row & 2 ? B : ~B) & (Row & 1 ? C : ~C);
      return T.truncate(Result);
    });
  return compute(D, T, 2, [=, Left = Name == "shl"](U A, U B, U) {
    __int128 Extended = T.isSigned()
                            ? __int128(static_cast<int64_t>(T.extend(A)))
                            : T.truncate(A);
    unsigned Amount = std::min(static_cast<uint32_t>(B), 64U);
    return T.truncate(Left ? static_cast<unsigned __int128>(A) << Amount
                           : Extended >> Amount);
  });
}

} // namespace ptxsim
