//===- Warp.cpp - shfl, vote, match, redux and elect ----------------------===//

// Lanes may meet in different copies of an instruction, so each lane's operands
// are those of its own copy.

#include "Decoder.h"

using namespace llvm;

namespace ptxsim {

static uint64_t input(const Thread &T, unsigned Index) {
  return T.get(T.current().Operands[Index]);
}

/// The value and the predicate of d|p.
using Outcome = std::pair<uint64_t, bool>;

/// Checks the operands: results, \p Inputs values, and the mask.
template <typename Function>
static Action collective(Decoder &D, unsigned Inputs, const Function &Compute) {
  D.destinations();
  for (unsigned I = 0; I < Inputs; ++I)
    D.source();
  WarpAction Then = [=](const Lanes &Warp) {
    std::array<Outcome, WarpSize> Results;
    for (const Thread *T : Warp)
      if (T)
        Results[T->lane()] = Compute(Warp, *T);
    for (const Thread *T : Warp) {
      if (!T)
        continue;
      const Operand &To = T->current().Operands.front();
      T->set(To.Elements.empty() ? To : To.Elements[0],
             Results[T->lane()].first);
      if (To.Elements.size() > 1)
        T->set(To.Elements[1], Results[T->lane()].second);
    }
  };
  return [Then, Mask = D.source()](Thread &Self) {
    Self.meet(Self.get(Mask), Then);
  };
}

template <typename Predicate>
static uint32_t lanesWhere(const Lanes &Warp, Predicate Holds) {
  uint32_t Mask = 0;
  for (const Thread *T : Warp)
    if (T && Holds(*T))
      Mask |= 1U << T->lane();
  return Mask;
}

static uint32_t presentIn(const Lanes &Warp) {
  return lanesWhere(Warp, [](const Thread &) { return true; });
}

static Action decodeShuffle(Decoder &D) {
  char Mode = D.oneOf({"up", "down", "bfly", "idx"}).str()[0];
  Type T = D.type();
  if (!Mode)
    D.unknown();
  return collective(
      D, 3, [=](const Lanes &Warp, const Thread &Self) -> Outcome {
        auto Lane = static_cast<int>(Self.lane());
        auto Operand = static_cast<int>(input(Self, 2) & 31);
        auto Segment = static_cast<int>(input(Self, 3) >> 8 & 31);
        int Bound = (Lane & Segment) |
                    (static_cast<int>(input(Self, 3) & 31) & ~Segment);
        int Source = Mode == 'u'   ? Lane - Operand
                     : Mode == 'd' ? Lane + Operand
                     : Mode == 'b' ? Lane ^ Operand
                                   : (Lane & Segment) | (Operand & ~Segment);
        bool IsValid = Mode == 'u' ? Source >= Bound : Source <= Bound;
        const Thread *From = Warp[IsValid ? Source : Lane];
        // The value of an absent lane is undefined.
        return {From ? T.truncate(input(*From, 1)) : 0, IsValid};
      });
}

static Action decodeVote(Decoder &D) {
  StringRef Mode = D.oneOf({"all", "any", "uni", "ballot"});
  D.type();
  if (Mode.empty())
    D.unknown();
  return collective(D, 1, [=](const Lanes &Warp, const Thread &) -> Outcome {
    uint32_t Votes =
        lanesWhere(Warp, [](const Thread &T) { return input(T, 1) & 1; });
    bool All = Votes == presentIn(Warp);
    return {Mode == "ballot" ? Votes
            : Mode == "any"  ? Votes != 0
                             : All || (Mode == "uni" && !Votes),
            false};
  });
}

static Action decodeMatch(Decoder &D) {
  bool NeedsAll = D.oneOf({"any", "all"}) == "all";
  return collective(
      D, 1,
      [=, T = D.type()](const Lanes &Warp, const Thread &Self) -> Outcome {
        uint32_t Same = lanesWhere(Warp, [&](const Thread &Other) {
          return T.truncate(input(Other, 1)) == T.truncate(input(Self, 1));
        });
        bool All = Same == presentIn(Warp);
        return {NeedsAll && !All ? 0 : Same, All};
      });
}

static Action decodeRedux(Decoder &D) {
  Type T = D.type();
  Reduction Combine =
      decodeReduction(D.oneOf({"add", "min", "max", "and", "or", "xor"}), T);
  if (!Combine)
    D.unknown();
  return collective(D, 1,
                    [=](const Lanes &Warp, const Thread &Self) -> Outcome {
                      uint64_t Result = input(Self, 1);
                      for (const Thread *Other : Warp)
                        if (Other && Other != &Self)
                          Result = Combine(Result, input(*Other, 1));
                      return {T.truncate(Result), false};
                    });
}

Action decodeWarp(Decoder &D) {
  StringRef Name = D.name();
  if (Name == "activemask" && D.take("b32"))
    return [Result = D.destination()](Thread &Self) {
      Self.set(Result, Self.ActiveMask);
    };
  if (!is_contained({"bar", "shfl", "vote", "match", "redux", "elect"}, Name) ||
      !D.take("sync"))
    return nullptr;
  if (Name == "bar" && D.take("warp"))
    return [Mask = D.source(), Then = WarpAction([](const Lanes &) {})](
               Thread &Self) { Self.meet(Self.get(Mask), Then); };
  if (Name == "shfl")
    return decodeShuffle(D);
  if (Name == "vote")
    return decodeVote(D);
  if (Name == "match")
    return decodeMatch(D);
  if (Name == "redux")
    return decodeRedux(D);
  return collective(D, 0, [](const Lanes &Warp, const Thread &Self) -> Outcome {
    unsigned Leader = countr_zero(presentIn(Warp));
    return {Leader, Leader == Self.lane()};
  });
}

} // namespace ptxsim
