//===- AsyncCopy.cpp - cp.async, bulk and tensor copies -------------------===//

// Nothing is read or written until a wait needs the result.

#include "MBarrier.h"
#include "TensorMap.h"

using namespace llvm;

namespace ptxsim {

static Action decodeGroups(Decoder &D, AsyncGroups Thread::*Groups) {
  StringRef Kind = D.oneOf({"commit_group", "wait_group", "wait_all"});
  if (Kind.empty())
    return nullptr;
  D.take("read");
  uint64_t MayRemain = Kind == "wait_group" ? D.immediate() : 0;
  return [=](Thread &Self) {
    if (Kind != "wait_group")
      (Self.*Groups).commit();
    if (Kind != "commit_group")
      (Self.*Groups).wait(MayRemain);
  };
}

static Action decodeArriveOnCopies(Decoder &D) {
  bool Increments = !D.take("noinc");
  Space Named = D.space();
  D.type();
  return [=, At = Value(D.address())](Thread &Self) {
    MBarrier &B = MBarrier::at(Self, Named, Self.get(At));
    B.Pending += Increments;
    // The copies stay in their groups, for a wait that may come first.
    std::vector<std::shared_ptr<std::function<void()>>> Earlier;
    auto Share = [&](AsyncGroups::Work &Group) {
      for (std::function<void()> &Copy : Group) {
        auto Shared = std::make_shared<std::function<void()>>(std::move(Copy));
        Copy = [Shared] { std::exchange(*Shared, [] {})(); };
        Earlier.push_back(Shared);
      }
    };
    for_each(Self.Copies.Committed, Share);
    Share(Self.Copies.Open);
    B.defer(Self, [&B, Earlier] {
      for (const auto &Copy : Earlier)
        std::exchange(*Copy, [] {})();
      B.change(1, 0);
    });
  };
}

static Action decodeSmallCopy(Decoder &D) {
  D.skipCacheHints();
  if (D.space() != Space::Shared || D.space() != Space::Global)
    D.unknown();
  Value To = D.address();
  Value From = D.address();
  uint64_t Size = D.immediate();
  bool IsFlag = D.operandsLeft() && D.I.Operands[3].IsPredicate;
  Value Present =
      D.operandsLeft() ? D.source() : Value{ZeroRegister, false, Size};
  if (!is_contained({4U, 8U, 16U}, Size))
    D.unknown();
  return [=](Thread &Self) {
    uint64_t Bytes = IsFlag ? Size * !Self.test(Present)
                            : static_cast<uint32_t>(Self.get(Present));
    if (Bytes > Size)
      fail(Status::IllegalInstruction, "the source is larger than the copy");
    char *Target =
        Self.access(Space::Shared, Self.get(To), Size, Size, /*Writes=*/true);
    const char *Source =
        Bytes ? Self.access(Space::Global, Self.get(From), Bytes, Size, false)
              : Target;
    Self.Copies.Open.emplace_back([=] {
      std::memmove(Target, Source, Bytes);
      std::fill(Target + Bytes, Target + Size, 0);
    });
  };
}

namespace {

/// A run of bytes to copy or to reduce. With no source, they are filled.
struct Piece {
  char *To;
  const char *From;
  uint64_t Bytes;
};

struct Transfer {
  std::vector<Piece> Pieces;
  Reduction Combine;
  unsigned ElementBytes = 1;
  uint64_t Fill = 0;

  /// Returns the number of bytes.
  int64_t operator()() const {
    uint64_t Total = 0;
    for (auto [To, From, Bytes] : Pieces) {
      Total += Bytes;
      for (uint64_t At = 0; At < Bytes; At += ElementBytes) {
        uint64_t New = From ? loadBits(From + At, ElementBytes) : Fill;
        storeBits(To + At, ElementBytes,
                  Combine ? Combine(loadBits(To + At, ElementBytes), New)
                          : New);
      }
    }
    return static_cast<int64_t>(Total);
  }
};

/// Plans the copy. A multicast calls it for each block, and \p Relocate then
/// moves a shared address to that block.
using Relocator = function_ref<uint64_t(uint64_t)>;
using Planner = std::function<Transfer(Thread &, Relocator Relocate)>;

} // namespace

static Planner planLinear(Decoder &D, Space ToSpace, Space FromSpace,
                          StringRef Operation) {
  Transfer Pattern;
  if (!Operation.empty()) {
    Type T = D.type();
    Pattern.Combine = decodeReduction(Operation, T);
    Pattern.ElementBytes = T.bytes();
    if (!Pattern.Combine || T.Bits > 64)
      D.unknown();
  }
  Value To = D.address();
  Value From = D.address();
  return [=, Size = D.source()](Thread &Self, Relocator Relocate) {
    uint64_t Bytes = static_cast<uint32_t>(Self.get(Size));
    if (Bytes % 16)
      fail(Status::MisalignedAddress, "the size is no multiple of 16");
    Transfer Result = Pattern;
    Result.Pieces = {
        {Self.access(ToSpace, Relocate(Self.get(To)), Bytes, 16,
                     /*Writes=*/true),
         Self.access(FromSpace, Self.get(From), Bytes, 16, /*Writes=*/false),
         Bytes}};
    return Result;
  };
}

/// The global address of a box's element \p Index, or 0 if it is out of bounds.
static uint64_t locate(const TensorMap &Map, ArrayRef<int64_t> Corner,
                       uint64_t Index) {
  uint64_t Address = Map.Address;
  for (unsigned Axis = 0; Axis < Map.Rank; ++Axis) {
    uint64_t Count = divideCeil(Map.Box[Axis], Map.Steps[Axis]);
    uint64_t Coordinate = Corner[Axis] + Index % Count * Map.Steps[Axis];
    if (Coordinate >= Map.Sizes[Axis])
      return 0;
    Address += Coordinate * Map.Pitches[Axis];
    Index /= Count;
  }
  return Address;
}

static Planner planTensor(Decoder &D, Space ToSpace, StringRef Operation) {
  StringRef Rank = D.oneOf({"1d", "2d", "3d", "4d", "5d"});
  D.take("tile");
  bool Loads = ToSpace != Space::Global;
  const Operand &First = D.address();
  const Operand &Second = D.address();
  const Operand &Tensor = Loads ? Second : First;
  Value Shared = Loads ? First : Second;
  if (Rank.empty() || Tensor.Elements.size() != size_t(Rank[0] - '0'))
    D.unknown();
  return [=](Thread &Self, Relocator Relocate) {
    TensorMap Map;
    std::memcpy(&Map,
                Self.access(Space::Generic, Self.get(Tensor), 128, 64, false),
                sizeof(Map));
    if (Map.Magic != TensorMap::Signature || Map.Rank != Tensor.Elements.size())
      fail(Status::IllegalInstruction,
           "the operand is no tensor map of this rank");
    std::vector<int64_t> Corner;
    uint64_t Count = 1;
    for (auto [Axis, Coordinate] : enumerate(Tensor.Elements)) {
      Corner.push_back(static_cast<int32_t>(Self.get(Coordinate)));
      Count *= divideCeil(Map.Box[Axis], Map.Steps[Axis]);
    }
    Type T = Type::parse(Map.ElementType).value_or(Type{'u', 8});
    Transfer Result{{},
                    decodeReduction(Operation, T),
                    T.bytes(),
                    Map.FillsWithNaN ? 0x7ff77ff77ff77ff7U : 0};
    uint64_t Base = Relocate(Self.get(Shared));
    Space Tile = Loads ? ToSpace : Space::Shared;
    Self.access(Tile, Base, Count * T.bytes(), 128, Loads);
    for (uint64_t Index = 0; Index < Count; ++Index) {
      char *InTile =
          Self.access(Tile, swizzle(Base + Index * T.bytes(), Map.Swizzle),
                      T.bytes(), 1, Loads);
      uint64_t Address = locate(Map, Corner, Index);
      char *InTensor =
          Address ? Self.access(Space::Global, Address, T.bytes(), 1, !Loads)
                  : nullptr;
      if (Loads || InTensor)
        Result.Pieces.push_back(
            {Loads ? InTile : InTensor, Loads ? InTensor : InTile, T.bytes()});
    }
    return Result;
  };
}

static Action decodeBulkCopy(Decoder &D) {
  D.skipCacheHints();
  if (D.take("prefetch")) {
    while (!D.oneOf({"tensor", "L2", "global", "tile", "1d", "2d", "3d", "4d",
                     "5d"})
                .empty())
      ;
    while (D.operandsLeft())
      D.operand();
    return [](Thread &) {};
  }
  D.take("noftz");
  StringRef Operation =
      D.take("reduce")
          ? D.oneOf({"add", "min", "max", "inc", "dec", "and", "or", "xor"})
          : "";
  Space ToSpace = D.space();
  Space FromSpace = D.space();
  Planner Plan = D.take("tensor")
                     ? planTensor(D, ToSpace, Operation)
                     : planLinear(D, ToSpace, FromSpace, Operation);
  if (D.take("bulk_group"))
    return [=](Thread &Self) {
      Self.BulkCopies.Open.emplace_back(
          Plan(Self, [](uint64_t A) { return A; }));
    };
  if (!D.take("mbarrier::complete_tx::bytes"))
    D.unknown();

  Value Signal = D.address();
  bool IsMulticast = D.take("multicast::cluster");
  Value Blocks = IsMulticast ? D.source() : Value{ZeroRegister, false, 1};
  return [=](Thread &Self) {
    for (uint64_t Rank = 0; Rank < 16; ++Rank) {
      if (!(Self.get(Blocks) >> Rank & 1))
        continue;
      auto Relocate = [&](uint64_t Address) {
        return IsMulticast
                   ? Address % (1 << RankShift) | (Rank + 1) << RankShift
                   : Address;
      };
      MBarrier &B = MBarrier::at(Self, ToSpace, Relocate(Self.get(Signal)));
      B.defer(Self,
              [&B, Copy = Plan(Self, Relocate)] { B.change(0, -Copy()); });
    }
  };
}

/// st.async and red.async.
static Action decodeRemoteWrite(Decoder &D) {
  D.skipOrdering();
  D.take("mbarrier::complete_tx::bytes");
  StringRef Operation =
      D.name() == "st"
          ? "exch"
          : D.oneOf({"add", "min", "max", "inc", "dec", "and", "or", "xor"});
  Space Named = D.space();
  unsigned Count = D.vectorSize();
  Type T = D.type();
  Reduction Combine = decodeReduction(Operation, T);
  if (!Combine || T.Bits > 64)
    D.unknown();
  Value To = D.address();
  std::vector<Value> Values = D.sources(T, Count);
  return [=, Signal = Value(D.address())](Thread &Self) {
    unsigned Size = T.bytes();
    char *Target = Self.access(Named, Self.get(To), Size * Count, Size * Count,
                               /*Writes=*/true);
    MBarrier &B = MBarrier::at(Self, Named, Self.get(Signal));
    for (const Value &V : Values) {
      B.defer(Self, [=, &B, Bits = Self.get(V)] {
        storeBits(Target, Size, Combine(loadBits(Target, Size), Bits));
        B.change(0, -int64_t(Size));
      });
      Target += Size;
    }
  };
}

Action decodeAsyncCopy(Decoder &D) {
  if (!is_contained({"cp", "st", "red"}, D.name()) || !D.take("async"))
    return nullptr;
  if (D.name() != "cp")
    return decodeRemoteWrite(D);
  bool IsBulk = D.take("bulk");
  if (Action Run =
          decodeGroups(D, IsBulk ? &Thread::BulkCopies : &Thread::Copies))
    return Run;
  if (IsBulk)
    return decodeBulkCopy(D);
  return D.take("mbarrier") && D.take("arrive") ? decodeArriveOnCopies(D)
                                                : decodeSmallCopy(D);
}

} // namespace ptxsim
