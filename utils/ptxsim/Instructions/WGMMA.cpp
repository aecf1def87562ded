//===- WGMMA.cpp - wgmma --------------------------------------------------===//

// Each warp computes its own 16 rows. It does so at once, since PTX may copy an
// accumulator to another register before the wait. A missing wait shows all the
// same: the operands in shared memory must be unchanged when the wait comes,
// and a thread may not exit before it.

#include "Matrix.h"
#include "TensorMap.h"

using namespace llvm;

namespace ptxsim {

using Snapshot = std::vector<std::pair<const char *, char>>;

/// The address of the first bit of an element, by the ISA's canonical layouts.
/// \p Line is a row of A, or a column of B.
static uint64_t bitAddress(uint64_t Descriptor, unsigned Bits,
                           bool IsTransposed, unsigned Line, unsigned K) {
  uint64_t Start = (Descriptor & 0x3fff) << 4;
  uint64_t Leading = (Descriptor >> 16 & 0x3fff) << 4;
  uint64_t Stride = (Descriptor >> 32 & 0x3fff) << 4;
  unsigned Span = Descriptor >> 62 ? 256 >> (Descriptor >> 62) : 0;
  unsigned Width = std::max(Span, 16U);
  // Memory runs along one axis, in pieces of that width, for eight of the
  // other.
  unsigned Along = (IsTransposed ? Line : K) * Bits;
  unsigned Across = IsTransposed ? K : Line;
  if (IsTransposed && !Span)
    std::swap(Leading, Stride);
  uint64_t Byte = Start + Across / 8 * Stride + Across % 8 * Width +
                  Along / 8 / Width * Leading + Along / 8 % Width;
  return swizzle(Byte, Span) * 8 + Along % 8;
}

static double readElement(Thread &T, Type Element, uint64_t Bit,
                          Snapshot &Read) {
  const char *Bytes =
      T.access(Space::Shared, Bit / 8, Element.bytes(), Element.bytes(), false);
  for (unsigned I = 0; I < Element.bytes(); ++I)
    Read.emplace_back(Bytes + I, Bytes[I]);
  return Element.toDouble(loadBits(Bytes, Element.bytes()) >> Bit % 8);
}

static Action decodeMultiply(Decoder &D) {
  Shape S(D);
  Multiplication Multiply(D);
  Fragment Sums{D.type(), D.destinations()};
  Fragment A{D.type(), {}};
  Type BType = D.type();
  A.Registers = D.sources({});
  bool AIsShared = A.Registers.size() == 1;
  Value B = D.source();
  Value Accumulates = D.source();
  int64_t Sign = 1;
  if (BType.isFloat())
    for (int Factor = 0; Factor < 2; ++Factor)
      Sign *= static_cast<int32_t>(D.immediate());
  bool TransposesA = BType.Bits == 16 && AIsShared && D.immediate();
  bool TransposesB = BType.Bits == 16 && D.immediate();
  if (std::max(A.Element.Bits, BType.Bits) > 32)
    D.unknown();

  return wholeWarp([=](const Lanes &Warp) {
    Thread &First = *Warp[0];
    Snapshot Read;
    Matrix Left =
        AIsShared ? Matrix(16, S.K)
                  : A.gather(Warp, 16, S.K, [&](unsigned Lane, unsigned Index) {
                      return A.inA(16, Lane, Index);
                    });
    Matrix Right(S.K, S.N);
    unsigned FirstRow = First.Index / WarpSize % 4 * 16;
    for (unsigned K = 0; K < S.K; ++K) {
      for (unsigned Row = 0; Row < 16 && AIsShared; ++Row)
        Left(Row, K) =
            readElement(First, A.Element,
                        bitAddress(First.get(A.Registers[0]), A.Element.Bits,
                                   TransposesA, FirstRow + Row, K),
                        Read);
      for (unsigned Column = 0; Column < S.N; ++Column)
        Right(K, Column) = static_cast<double>(Sign) *
                           readElement(First, BType,
                                       bitAddress(First.get(B), BType.Bits,
                                                  TransposesB, Column, K),
                                       Read);
    }
    auto Where = [](unsigned Lane, unsigned Index) {
      auto [Row, Column] = inAccumulator(Lane, Index % 4);
      return Position(Row, Column + Index / 4 * 8);
    };
    Matrix Total = First.test(Accumulates) ? Sums.gather(Warp, 16, S.N, Where)
                                           : Matrix(16, S.N);
    Multiply(Left, Right, Total);
    Sums.scatter(Warp, Total, Where);
    First.Multiplies.Open.emplace_back([Read = std::move(Read)] {
      if (any_of(Read, [](auto Byte) { return *Byte.first != Byte.second; }))
        fail(Status::LaunchFailure,
             "an operand of a wgmma was overwritten before this wait");
    });
  });
}

Action decodeWGMMA(Decoder &D) {
  if (D.name() != "wgmma" || !D.take("sync") || !D.take("aligned"))
    return nullptr;
  if (D.take("mma_async"))
    return decodeMultiply(D);
  if (D.take("fence"))
    return wholeWarp([](const Lanes &) {});
  if (D.take("commit_group"))
    return wholeWarp([](const Lanes &Warp) { Warp[0]->Multiplies.commit(); });
  if (!D.take("wait_group"))
    return nullptr;
  return wholeWarp([MayRemain = D.immediate()](const Lanes &Warp) {
    Warp[0]->Multiplies.wait(MayRemain);
  });
}

} // namespace ptxsim
