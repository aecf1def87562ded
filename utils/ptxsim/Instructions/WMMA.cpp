//===- WMMA.cpp - wmma.load, wmma.store and wmma.mma ----------------------===//

// The ISA keeps these fragments opaque. Here the lanes hold a matrix row by
// row, and start over if they have more room than it needs.

#include "Matrix.h"

using namespace llvm;

namespace ptxsim {

static auto layoutOf(const Fragment &F, unsigned Rows, unsigned Columns) {
  return [=, Size = F.size()](unsigned Lane, unsigned Index) {
    unsigned Linear = (Lane * Size + Index) % (Rows * Columns);
    return Position(Linear / Columns, Linear % Columns);
  };
}

static Action decodeAccess(Decoder &D, bool Loads) {
  StringRef Which = D.oneOf({"a", "b", "c", "d"});
  bool ByRows = D.oneOf({"row", "col"}) == "row";
  Shape S(D);
  unsigned Rows = Which == "b" ? S.K : S.M;
  unsigned Columns = Which == "a" ? S.K : S.N;
  Space Named = D.space();
  Fragment Held{D.type(), Loads ? D.destinations() : std::vector<Value>()};
  Value At = D.address();
  if (!Loads)
    Held.Registers = D.sources(Held.Element);
  Value Stride = D.operandsLeft()
                     ? D.source()
                     : Value{ZeroRegister, false, ByRows ? Columns : Rows};
  if (Held.Element.Bits > 64)
    D.unknown();

  return wholeWarp([=](const Lanes &Warp) {
    Thread &First = *Warp[0];
    uint64_t Base = First.get(At);
    uint64_t Pitch = static_cast<uint32_t>(First.get(Stride));
    if (any_of(Warp, [&](const Thread *T) { return T->get(At) != Base; }))
      fail(Status::IllegalInstruction, "the lanes give different addresses");
    if (Base % 16 || Pitch * Held.Element.Bits % 128)
      fail(Status::MisalignedAddress, "the rows are not aligned to 16 bytes");
    unsigned Bytes = Held.Element.bytes();
    auto Where = layoutOf(Held, Rows, Columns);
    for (const Thread *T : Warp)
      for (unsigned Index = 0; Index < Held.size(); ++Index) {
        auto [Row, Column] = Where(T->lane(), Index);
        uint64_t Bit = (ByRows ? Row * Pitch + Column : Column * Pitch + Row) *
                       Held.Element.Bits;
        char *Element =
            First.access(Named, Base + Bit / 8, Bytes, Bytes, !Loads);
        if (Loads)
          Held.set(*T, Index,
                   Held.Element.truncate(loadBits(Element, Bytes) >> Bit % 8));
        else
          storeBits(Element, Bytes, Held.get(*T, Index));
      }
  });
}

static Action decodeMultiply(Decoder &D) {
  D.oneOf({"row", "col"});
  D.oneOf({"row", "col"});
  Shape S(D);
  Multiplication Multiply(D);
  // For halves, only the types of D and C are written.
  std::vector<Type> Types;
  while (D.lastType())
    Types.push_back(D.type());
  if (Types.size() == 2)
    Types.insert(Types.begin() + 1, 2, *Type::parse("f16"));
  if (Types.size() != 4)
    D.unknown();
  Fragment Result{Types[0], D.destinations()};
  Fragment A{Types[1], D.sources(Types[1])};
  Fragment B{Types[2], D.sources(Types[2])};
  Fragment C{Types[3], D.sources(Types[3])};
  return wholeWarp([=](const Lanes &Warp) {
    Matrix Left = A.gather(Warp, S.M, S.K, layoutOf(A, S.M, S.K));
    Matrix Right = B.gather(Warp, S.K, S.N, layoutOf(B, S.K, S.N));
    Matrix Sums = C.gather(Warp, S.M, S.N, layoutOf(C, S.M, S.N));
    Multiply(Left, Right, Sums);
    Result.scatter(Warp, Sums, layoutOf(Result, S.M, S.N));
  });
}

Action decodeWMMA(Decoder &D) {
  if (D.name() != "wmma" || !D.take("sync") || !D.take("aligned"))
    return nullptr;
  StringRef Kind = D.oneOf({"load", "store", "mma"});
  if (Kind.empty())
    return nullptr;
  return Kind == "mma" ? decodeMultiply(D) : decodeAccess(D, Kind == "load");
}

} // namespace ptxsim
