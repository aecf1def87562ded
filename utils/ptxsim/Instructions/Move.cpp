//===- Move.cpp - mov, ld, st, and what works on addresses ----------------===//

#include "Elementwise.h"

using namespace llvm;

namespace ptxsim {

/// Packs several registers into one, or unpacks one.
static Action decodePacking(Decoder &D, Type T) {
  std::vector<Value> To = D.destinations();
  std::vector<Value> From = D.sources({});
  if (T.bytes() % To.size() || T.bytes() % From.size())
    D.unknown();
  return [=](Thread &Self) {
    std::array<char, 16> Bytes = {};
    size_t Size = T.bytes() / From.size();
    for (auto [I, V] : enumerate(From)) {
      std::array<uint64_t, 2> Bits = {Self.get(V), Self.R[V.Register + 1]};
      std::memcpy(&Bytes[I * Size], Bits.data(), Size);
    }
    Size = T.bytes() / To.size();
    for (auto [I, V] : enumerate(To)) {
      Self.set(V, 0);
      std::memcpy(&Self.R[V.Register], &Bytes[I * Size], Size);
    }
  };
}

static Action decodeMov(Decoder &D) {
  Type T = D.type();
  if (T.Bits > 64 || any_of(D.I.Operands, [](const Operand &Op) {
        return Op.Is == Operand::List;
      }))
    return decodePacking(D, T);
  T.Bits *= T.Lanes;
  if (D.I.Operands.size() == 2 &&
      is_contained({"%clock", "%clock64", "%globaltimer", "%globaltimer_lo"},
                   D.I.Operands[1].Text)) {
    Value Result = D.destination();
    D.operand();
    return
        [=](Thread &Self) { Self.set(Result, T.truncate(++Self.Run->Clock)); };
  }
  return compute(D, T, 1,
                 [=](uint64_t A, uint64_t, uint64_t) { return T.truncate(A); });
}

static Action decodeAccess(Decoder &D) {
  bool IsStore = D.name() == "st";
  bool MaySpin = D.skipOrdering() && !IsStore;
  D.take("nc");
  D.skipCacheHints();
  Space Named = D.space();
  unsigned Count = D.vectorSize();
  Type T = D.type();
  std::vector<Value> Values =
      IsStore ? std::vector<Value>() : D.destinations(Count);
  const Operand &Address = D.address();
  if (IsStore)
    Values = D.sources(T, Count);
  // A variable that is named stands for its generic address as well.
  if (Named == Space::Generic)
    Named = Address.Home;
  unsigned Size = T.bytes();
  Value At = Address;
  return [=](Thread &Self) {
    uint64_t Where = Self.get(At);
    char *Bytes =
        Self.access(Named, Where, Size * Count, Size * Count, IsStore);
    for (const Value &V : Values) {
      if (Size == 16)
        IsStore ? std::memcpy(Bytes, &Self.R[V.Register], Size)
                : std::memcpy(&Self.R[V.Register], Bytes, Size);
      else if (IsStore)
        storeBits(Bytes, Size, Self.get(V));
      else
        Self.set(V, T.isSigned() ? T.extend(loadBits(Bytes, Size))
                                 : loadBits(Bytes, Size));
      Bytes += Size;
    }
    if (MaySpin)
      Self.poll(Where);
  };
}

static uint64_t windowOf(Space Named) {
  if (Named == Space::Shared || Named == Space::Cluster)
    return SharedWindow;
  return Named == Space::Local ? LocalWindow : 0;
}

/// An address that is not in the window stays out of range, and a later access
/// to it stops the kernel. The conversion alone does not, as on a GPU.
static Action decodeCvta(Decoder &D) {
  bool Leaves = D.take("to");
  uint64_t Window = windowOf(D.space());
  Type T = D.type();
  return compute(D, T, 1, [=](uint64_t A, uint64_t, uint64_t) {
    return T.truncate(Leaves ? A - Window : A + Window);
  });
}

static bool liesIn(const Thread &Self, Space Named, uint64_t Generic) {
  if (windowOf(Named))
    return Generic >> 32 == windowOf(Named) >> 32 &&
           (Named != Space::Shared ||
            &Self.ownerOf(static_cast<uint32_t>(Generic)) == Self.Home);
  const Memory::Region *Found = memory().find(Generic, 0);
  return spaceOf(Generic) == Space::Global &&
         Named == (Found ? Found->Home : Space::Global);
}

static Action decodeAddressQuery(Decoder &D) {
  Space Named = D.space();
  Type T = D.name() == "isspacep" ? Type() : D.type();
  Value Result = D.destination();
  Value Address = D.source();
  if (D.name() == "isspacep")
    return [=](Thread &Self) {
      Self.set(Result, liesIn(Self, Named, Self.get(Address)));
    };
  if (D.name() == "getctarank")
    return [=](Thread &Self) {
      Self.set(Result,
               Self.ownerOf(static_cast<uint32_t>(Self.get(Address))).Rank);
    };
  return [=, Rank = D.source()](Thread &Self) {
    constexpr uint64_t TagMask = uint64_t(0xff) << RankShift;
    Self.set(Result, T.truncate((Self.get(Address) & ~TagMask) |
                                ((Self.get(Rank) + 1) << RankShift & TagMask)));
  };
}

/// There is no cache, so a policy is 0 and the rest does nothing.
static Action decodeCacheControl(Decoder &D) {
  D.space();
  D.oneOf({"fractional", "range", "cvt"});
  D.oneOf({"L1", "L2", "tensormap"});
  D.skipCacheHints();
  Value Policy{SinkRegister};
  if (D.take("b64"))
    Policy = D.destination();
  else
    D.address();
  while (D.operandsLeft())
    D.operand();
  return [=](Thread &Self) { Self.set(Policy, 0); };
}

Action decodeMove(Decoder &D) {
  StringRef Name = D.name();
  if (Name == "mov")
    return decodeMov(D);
  if (is_contained({"ld", "ldu", "st"}, Name))
    return decodeAccess(D);
  if (Name == "cvta")
    return decodeCvta(D);
  if (is_contained({"isspacep", "getctarank", "mapa"}, Name))
    return decodeAddressQuery(D);
  if (is_contained(
          {"prefetch", "prefetchu", "applypriority", "discard", "createpolicy"},
          Name))
    return decodeCacheControl(D);
  return nullptr;
}

} // namespace ptxsim
