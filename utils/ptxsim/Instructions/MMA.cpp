//===- MMA.cpp - mma.sync, dense and sparse -------------------------------===//

#include "Matrix.h"

using namespace llvm;

namespace ptxsim {

/// Puts each stored element of a sparse A in the column that its metadata
/// gives.
static Matrix expand(Matrix Stored, Type Element, const Lanes &Warp,
                     const Value &Metadata, unsigned Selector) {
  // Four bits describe a chunk, which is half zeros. tf32 counts as two halves.
  unsigned Kept = Element.Bits == 32 ? 1 : Element.Bits == 4 ? 4 : 2;
  unsigned Chunks = Stored.Columns / Kept;
  Matrix Dense(Stored.Rows, 2 * Stored.Columns);
  for (unsigned Row = 0; Row < Stored.Rows; ++Row)
    for (unsigned Column = 0; Column < Stored.Columns; ++Column) {
      unsigned Chunk = Column / Kept;
      // For wide elements a lane has a part of two rows, and otherwise of one.
      bool IsWide = Element.Bits >= 16;
      unsigned Holder = Selector * (Chunks / 4) +
                        (IsWide ? Chunk / 4 : Chunk / 8 * 2 + Row / 8);
      unsigned Nibble = IsWide ? Chunk % 4 + Row / 8 * 4 : Chunk % 8;
      uint64_t Indices =
          Warp[Row % 8 * 4 + Holder % 4]->get(Metadata) >> 4 * Nibble % 64;
      unsigned Slot = Column % Kept;
      unsigned Place = Kept == 1 ? (Indices & 3) / 2
                       : Kept == 2
                           ? Indices >> 2 * Slot & 3
                           : (Indices >> Slot / 2 * 2 & 3) * 2 + Slot % 2;
      Dense(Row, Chunk * 2 * Kept + Place) = Stored(Row, Column);
    }
  return Dense;
}

/// For halves, m8n8k4 is four products. Each is of a group of four lanes and
/// the group 16 lanes on. Their matrices lie below each other here.
static Action decodeQuadPairs(const Fragment &D, const Fragment &A,
                              const Fragment &B, const Fragment &C,
                              bool AByRows, bool BByRows) {
  return wholeWarp([=](const Lanes &Warp) {
    auto Place = [](bool AlongK) {
      return [=](unsigned Lane, unsigned Index) {
        unsigned Base = Lane / 4 % 4 * 8 + Lane / 16 * 4;
        return AlongK ? Position(Base + Lane % 4, Index)
                      : Position(Base + Index, Lane % 4);
      };
    };
    auto Sum = [&](const Fragment &F) {
      return [=, IsHalf = F.Element.Bits == 16](unsigned Lane, unsigned Index) {
        return IsHalf ? Place(true)(Lane, Index)
                      : Position(Lane / 4 % 4 * 8 + Lane / 16 * 4 + (Lane & 1) +
                                     (Index & 2),
                                 (Index & 4) + (Lane & 2) + (Index & 1));
      };
    };
    Matrix Left = A.gather(Warp, 32, 4, Place(AByRows));
    Matrix Transposed = B.gather(Warp, 32, 4, Place(!BByRows));
    Matrix Sums = C.gather(Warp, 32, 8, Sum(C));
    for (unsigned Row = 0; Row < 32; ++Row)
      for (unsigned Column = 0; Column < 8; ++Column)
        for (unsigned K = 0; K < 4; ++K)
          Sums(Row, Column) +=
              Left(Row, K) * Transposed(Row / 8 * 8 + Column, K);
    D.scatter(Warp, Sums, Sum(D));
  });
}

Action decodeMMA(Decoder &D) {
  if (D.name() != "mma" || !D.take("sync") || !D.take("aligned"))
    return nullptr;
  bool IsSparse = !D.oneOf({"sp", "sp::ordered_metadata"}).empty();
  Shape S(D);
  bool AByRows = D.oneOf({"row", "col"}) == "row";
  bool BByRows = D.oneOf({"row", "col"}) == "row";
  Multiplication Multiply(D);
  Fragment Result{D.type(), D.destinations()};
  auto Input = [&] {
    Type T = D.type();
    return Fragment{T, D.sources(T)};
  };
  Fragment A = Input();
  Fragment B = Input();
  Fragment C = Input();
  if (S.K == 4 && A.Element.Bits == 16)
    return decodeQuadPairs(Result, A, B, C, AByRows, BByRows);
  if (!AByRows || BByRows)
    D.unknown();
  Value Metadata = IsSparse ? D.source() : Value();
  unsigned Selector = IsSparse ? D.immediate() : 0;

  return wholeWarp([=](const Lanes &Warp) {
    Matrix Left = A.gather(
        Warp, S.M, IsSparse ? S.K / 2 : S.K,
        [&](unsigned Lane, unsigned Index) { return A.inA(S.M, Lane, Index); });
    if (IsSparse)
      Left = expand(Left, A.Element, Warp, Metadata, Selector);
    Matrix Right = B.gather(Warp, S.K, S.N, [&](unsigned Lane, unsigned Index) {
      auto [Column, Row] = B.inA(8, Lane, Index);
      return Position(Row, Column);
    });
    Matrix Sums = C.gather(Warp, S.M, S.N, inAccumulator);
    Multiply(Left, Right, Sums);
    Result.scatter(Warp, Sums, inAccumulator);
  });
}

} // namespace ptxsim
