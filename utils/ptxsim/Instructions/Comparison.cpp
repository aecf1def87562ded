//===- Comparison.cpp - setp, set, selp and slct --------------------------===//

#include "Elementwise.h"

using namespace llvm;

namespace ptxsim {
namespace {

enum Relation : uint8_t { Less = 1, Equal = 2, Greater = 4, Unordered = 8 };

struct Comparison {
  Comparison(Decoder &D, Type Compared);

  template <typename Number> static Relation relate(Number A, Number B) {
    return A < B ? Less : A == B ? Equal : A > B ? Greater : Unordered;
  }
  double real(uint64_t Bits) const {
    return Flushes ? flush(T.toFloat(Bits)).convertToDouble()
                   : T.toDouble(Bits);
  }
  bool holds(uint64_t A, uint64_t B) const {
    if (T.isFloat())
      return Wanted & relate(real(A), real(B));
    return Wanted & (T.isSigned() ? relate<int64_t>(T.extend(A), T.extend(B))
                                  : relate(T.truncate(A), T.truncate(B)));
  }
  bool combine(bool Result, bool Other) const {
    return !Logic         ? Result
           : Logic == 'a' ? Result && Other
           : Logic == 'o' ? Result || Other
                          : Result != Other;
  }

  Type T;
  unsigned Wanted = 0;
  bool Flushes;
  /// The first letter of and, or or xor.
  char Logic;
};

} // namespace

Comparison::Comparison(Decoder &D, Type Compared)
    : T(Compared), Flushes(D.take("ftz")),
      Logic(D.oneOf({"and", "or", "xor"}).str()[0]) {
  static constexpr std::pair<StringRef, unsigned> Names[] = {
      {"eq", Equal},
      {"ne", Less | Greater},
      {"lt", Less},
      {"le", Less | Equal},
      {"gt", Greater},
      {"ge", Greater | Equal},
      {"lo", Less},
      {"ls", Less | Equal},
      {"hi", Greater},
      {"hs", Greater | Equal},
      {"num", Less | Equal | Greater},
      {"nan", Unordered}};
  for (auto [Name, Relations] : Names)
    if (D.take(Name))
      Wanted = Relations;
    else if (D.take(Name.str() + "u"))
      Wanted = Relations | Unordered;
  if (!Wanted || T.Bits > 64)
    D.unknown();
}

static Action decodeSetp(Decoder &D) {
  Comparison C(D, D.type());
  std::vector<Value> Results = D.destinations();
  Value A = D.source(C.T);
  Value B = D.source(C.T);
  Value Other = C.Logic ? D.source() : Value();
  return [=](Thread &Self) {
    uint64_t X = Self.get(A);
    uint64_t Y = Self.get(B);
    bool With = Self.test(Other);
    bool First = C.holds(X, Y);
    Self.set(Results[0], C.combine(First, With));
    // The second result is of the other lane, or else the complement.
    if (Results.size() > 1)
      Self.set(
          Results[1],
          C.combine(C.T.Lanes > 1 ? C.holds(X >> 16, Y >> 16) : !First, With));
  };
}

static Action decodeSet(Decoder &D) {
  Type Result = D.type();
  Comparison C(D, D.type());
  unsigned Width = Result.Bits * Result.Lanes / C.T.Lanes;
  uint64_t True = Result.isFloat()
                      ? Result.fromDouble(1)
                      : maskTrailingOnes<uint64_t>(std::min(Width, 64U));
  return compute(
      D, C.T, C.Logic ? 3 : 2, [=](uint64_t A, uint64_t B, uint64_t Other) {
        uint64_t Bits = 0;
        for (unsigned I = 0; I < C.T.Lanes; ++I)
          if (C.combine(C.holds(C.T.lane(A, I), C.T.lane(B, I)), Other & 1))
            Bits |= True << I * Width;
        return Bits;
      });
}

Action decodeComparison(Decoder &D) {
  if (D.name() == "setp")
    return decodeSetp(D);
  if (D.name() == "set")
    return decodeSet(D);
  if (D.name() != "selp" && D.name() != "slct")
    return nullptr;
  Type T = D.type();
  if (D.name() == "selp")
    return compute(D, T, 3, [=](uint64_t A, uint64_t B, uint64_t P) {
      return T.truncate(P & 1 ? A : B);
    });
  return compute(D, T, 3,
                 [=, Tested = D.type()](uint64_t A, uint64_t B, uint64_t C) {
                   return T.truncate(Tested.toDouble(C) >= 0 ? A : B);
                 });
}

} // namespace ptxsim
