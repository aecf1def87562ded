//===- Matrix.cpp - Fragments, and ldmatrix and its kin -------------------===//

#include "Matrix.h"
#include <cmath>

using namespace llvm;

namespace ptxsim {

Shape::Shape(Decoder &D) {
  StringRef Name = D.prefixed("m");
  if (!Name.consume_front("m") || Name.consumeInteger(10, M) ||
      !Name.consume_front("n") || Name.consumeInteger(10, N) ||
      !Name.consume_front("k") || Name.getAsInteger(10, K) ||
      std::max({M, N, K}) > 256 || !M || !N || !K)
    D.unknown();
}

Matrix Fragment::gather(const Lanes &Warp, unsigned Rows, unsigned Columns,
                        Layout Where) const {
  Matrix Result(Rows, Columns);
  for (const Thread *T : Warp)
    for (unsigned Index = 0; Index < size(); ++Index)
      std::apply(Result, Where(T->lane(), Index)) =
          Element.toDouble(get(*T, Index));
  return Result;
}

void Fragment::scatter(const Lanes &Warp, Matrix &From, Layout Where) const {
  for (const Thread *T : Warp)
    for (unsigned Index = 0; Index < size(); ++Index)
      set(*T, Index,
          Element.fromDouble(std::apply(From, Where(T->lane(), Index))));
}

Position Fragment::inA(unsigned Rows, unsigned Lane, unsigned Index) const {
  unsigned Register = Index / perRegister();
  unsigned Halves = std::max(Rows / 8, 1U);
  return {Lane / 4 + Register % Halves * 8,
          (Lane % 4 + Register / Halves * 4) * perRegister() +
              Index % perRegister()};
}

Multiplication::Multiplication(Decoder &D)
    : UsesXor(D.oneOf({"xor", "and"}) == "xor"),
      Saturates(D.take("satfinite")) {
  D.take("popc");
  D.take("rn");
}

void Multiplication::operator()(Matrix &A, Matrix &B, Matrix &Sums) const {
  for (unsigned Row = 0; Row < Sums.Rows; ++Row)
    for (unsigned Column = 0; Column < Sums.Columns; ++Column) {
      double &Sum = Sums(Row, Column);
      for (unsigned K = 0; K < A.Columns; ++K)
        Sum = UsesXor ? Sum + (A(Row, K) != B(K, Column))
                      : std::fma(A(Row, K), B(K, Column), Sum);
      if (Saturates)
        Sum = std::clamp<double>(Sum, INT32_MIN, INT32_MAX);
    }
}

static const Type Half{'b', 16};

/// Of an 8x8 matrix, each lane holds two neighbours in a row.
static Position inSquare(unsigned Lane, unsigned Index, bool IsTransposed) {
  auto [Row, Column] = inAccumulator(Lane, Index % 2);
  return IsTransposed ? Position(Column, Row) : Position(Row, Column);
}

static Action decodeTranspose(Decoder &D) {
  Fragment To{Half, D.destinations(1)};
  Fragment From{Half, D.sources({}, 1)};
  return wholeWarp([=](const Lanes &Warp) {
    Matrix Square = From.gather(Warp, 8, 8, inAccumulator);
    To.scatter(Warp, Square, [](unsigned Lane, unsigned Index) {
      return inSquare(Lane, Index, true);
    });
  });
}

Action decodeMatrixMove(Decoder &D) {
  if (!is_contained({"ldmatrix", "stmatrix", "movmatrix"}, D.name()) ||
      !D.take("sync") || !D.take("aligned") || !D.take("m8n8") ||
      !D.take("b16"))
    return nullptr;
  bool IsTransposed = D.take("trans");
  if (D.name() == "movmatrix")
    return decodeTranspose(D);
  bool Loads = D.name() == "ldmatrix";
  StringRef Count = D.oneOf({"x1", "x2", "x4"});
  if (Count.empty())
    D.unknown();
  Space Named = D.space();
  Fragment Held{Half,
                Loads ? D.destinations(Count[1] - '0') : std::vector<Value>()};
  Value At = D.address();
  if (!Loads)
    Held.Registers = D.sources({}, Count[1] - '0');
  return wholeWarp([=](const Lanes &Warp) {
    // Each of the first lanes gives the address of one row.
    std::vector<char *> Rows;
    for (Thread *T : ArrayRef(Warp).take_front(8 * Held.Registers.size())) {
      if (Named == Space::Generic && spaceOf(T->get(At)) != Space::Cluster)
        fail(Status::InvalidAddressSpace, "a row is not in shared memory");
      Rows.push_back(T->access(Named, T->get(At), 16, 16, !Loads));
    }
    for (const Thread *T : Warp)
      for (unsigned Index = 0; Index < Held.size(); ++Index) {
        auto [Row, Column] = inSquare(T->lane(), Index, IsTransposed);
        char *Element = Rows[Index / 2 * 8 + Row] + 2 * Column;
        Loads ? Held.set(*T, Index, loadBits(Element, 2))
              : storeBits(Element, 2, Held.get(*T, Index));
      }
  });
}

} // namespace ptxsim
