//===- Atomic.cpp - atom and red ------------------------------------------===//

#include "Decoder.h"

using namespace llvm;

namespace ptxsim {

using U = uint64_t;

static Reduction reduceFloats(StringRef Operation, Type T) {
  if (!is_contained({"add", "min", "max"}, Operation))
    return nullptr;
  return [=](U Old, U Operand) {
    U Result = 0;
    for (unsigned I = 0; I < T.Lanes; ++I) {
      APFloat A = T.toFloat(T.lane(Old, I));
      APFloat B = T.toFloat(T.lane(Operand, I));
      Result |= T.fromFloat(Operation == "add"   ? A + B
                            : Operation == "min" ? minimumnum(A, B)
                                                 : maximumnum(A, B))
                << I * T.Bits;
    }
    return Result;
  };
}

Reduction decodeReduction(StringRef Operation, Type T) {
  if (Operation == "exch")
    return [](U, U Operand) { return Operand; };
  if (T.isFloat())
    return reduceFloats(Operation, T);
  if (Operation == "add")
    return std::plus<U>();
  if (Operation == "and")
    return std::bit_and<U>();
  if (Operation == "or")
    return std::bit_or<U>();
  if (Operation == "xor")
    return std::bit_xor<U>();
  if (Operation == "inc")
    return
        [=](U Old, U Limit) { return Old >= T.truncate(Limit) ? 0 : Old + 1; };
  if (Operation == "dec")
    return [=](U Old, U Limit) {
      return !Old || Old > T.truncate(Limit) ? Limit : Old - 1;
    };
  if (Operation != "min" && Operation != "max")
    return nullptr;
  return [=, IsMin = Operation == "min"](U A, U B) {
    bool IsLess = T.isSigned() ? static_cast<int64_t>(T.extend(A)) <
                                     static_cast<int64_t>(T.extend(B))
                               : T.truncate(A) < T.truncate(B);
    return IsLess == IsMin ? A : B;
  };
}

/// These have up to 128 bits. With no \p Compares, it is an exchange.
static Action decodeSwap(Decoder &D, Space Named, Type T, bool Compares) {
  Value Result = D.destination();
  Value At = D.address();
  Value Expected = Compares ? D.source(T) : Value();
  Value New = D.source(T);
  size_t Size = T.bytes();
  return [=](Thread &Self) {
    auto Wide = [&](const Value &V) {
      return std::array{Self.get(V), Self.R[V.Register + 1]};
    };
    U Where = Self.get(At);
    char *Bytes = Self.access(Named, Where, Size, Size, /*Writes=*/true);
    std::array<U, 2> Old = {};
    std::memcpy(Old.data(), Bytes, Size);
    if (!Compares || !std::memcmp(Bytes, Wide(Expected).data(), Size))
      std::memcpy(Bytes, Wide(New).data(), Size);
    std::memcpy(&Self.R[Result.Register], Old.data(),
                std::max(Size, sizeof(U)));
    if (!std::memcmp(Bytes, Old.data(), Size)) {
      --Self.Run->Progress;
      Self.poll(Where);
    }
  };
}

Action decodeAtomic(Decoder &D) {
  if (D.name() != "atom" && D.name() != "red")
    return nullptr;
  D.skipOrdering();
  D.skipCacheHints();
  D.take("noftz");
  StringRef Operation = D.oneOf(
      {"add", "and", "or", "xor", "inc", "dec", "min", "max", "exch", "cas"});
  Space Named = D.space();
  unsigned Count = D.vectorSize();
  Type T = D.type();
  if (D.I.Operands.size() > 1 && Named == Space::Generic)
    Named = D.I.Operands[D.name() == "atom"].Home;
  if (Operation == "cas" || Operation == "exch")
    return decodeSwap(D, Named, T, Operation == "cas");
  Reduction Combine = decodeReduction(Operation, T);
  if (!Combine || T.Bits > 64)
    D.unknown();

  std::vector<Value> Results = D.name() == "atom"
                                   ? D.destinations(Count)
                                   : std::vector<Value>(Count, {SinkRegister});
  Value At = D.address();
  std::vector<Value> Operands = D.sources(T, Count);
  unsigned Size = T.bytes();
  return [=](Thread &Self) {
    U Where = Self.get(At);
    if (Named == Space::Local || spaceOf(Where) == Space::Local)
      fail(Status::InvalidAddressSpace,
           "an atomic operation is on local memory");
    char *Bytes =
        Self.access(Named, Where, Size * Count, Size * Count, /*Writes=*/true);
    // In global memory, additions of floats flush subnormals.
    bool Flushes = T.is(APFloat::IEEEsingle()) && Where >> 32 &&
                   spaceOf(Where) == Space::Global;
    auto Flush = [&](U Bits) {
      return Flushes ? T.fromFloat(flush(T.toFloat(Bits))) : Bits;
    };
    std::array<U, 8> Old = {};
    for (unsigned I = 0; I < Count; ++I) {
      Old[I] = loadBits(Bytes + I * Size, Size);
      storeBits(Bytes + I * Size, Size,
                Flush(Combine(Flush(Old[I]), Flush(Self.get(Operands[I])))));
    }
    for (unsigned I = 0; I < Count; ++I)
      Self.set(Results[I], Old[I]);
  };
}

} // namespace ptxsim
