//===- Matrix.h - What the matrix instructions share ----------------------===//

#ifndef PTXLOWER_PTXSIM_INSTRUCTIONS_MATRIX_H
#define PTXLOWER_PTXSIM_INSTRUCTIONS_MATRIX_H

#include "Decoder.h"

namespace ptxsim {

struct Shape {
  unsigned M = 0;
  unsigned N = 0;
  unsigned K = 0;

  /// Takes a qualifier such as .m16n8k16.
  explicit Shape(Decoder &D);
};

/// A double holds any element exactly.
struct Matrix {
  Matrix(unsigned Rows, unsigned Columns)
      : Rows(Rows), Columns(Columns), Elements(Rows * Columns) {}
  double &operator()(unsigned Row, unsigned Column) {
    if (Row >= Rows || Column >= Columns)
      fail(Status::IllegalInstruction, "the registers do not fit the shape");
    return Elements[Row * Columns + Column];
  }

  unsigned Rows;
  unsigned Columns;
  std::vector<double> Elements;
};

using Position = std::pair<unsigned, unsigned>;
/// The row and column of a lane's element.
using Layout = llvm::function_ref<Position(unsigned Lane, unsigned Element)>;

/// The registers with which each lane holds its elements of a matrix.
struct Fragment {
  Type Element;
  std::vector<Value> Registers;

  unsigned perRegister() const { return std::max(32 / Element.Bits, 1U); }
  unsigned size() const { return Registers.size() * perRegister(); }
  uint64_t get(const Thread &T, unsigned Index) const {
    return Element.lane(T.get(Registers[Index / perRegister()]),
                        Index % perRegister());
  }
  /// The elements of a register must be set in order.
  void set(const Thread &T, unsigned Index, uint64_t Bits) const {
    const Value &Register = Registers[Index / perRegister()];
    unsigned Shift = Index % perRegister() * Element.Bits;
    T.set(Register, (Shift ? T.get(Register) : 0) | Bits << Shift);
  }

  Matrix gather(const Lanes &Warp, unsigned Rows, unsigned Columns,
                Layout Where) const;
  void scatter(const Lanes &Warp, Matrix &From, Layout Where) const;

  /// The layout of A in mma and wgmma.
  Position inA(unsigned Rows, unsigned Lane, unsigned Index) const;
};

/// The layout of C and D in mma, for eight columns.
inline Position inAccumulator(unsigned Lane, unsigned Index) {
  return {Lane / 4 + Index / 2 * 8, Lane % 4 * 2 + Index % 2};
}

/// The qualifiers that change how products are formed and summed.
struct Multiplication {
  explicit Multiplication(Decoder &D);
  /// Adds A times B to \p Sums. It rounds once, where hardware may round more.
  void operator()(Matrix &A, Matrix &B, Matrix &Sums) const;

  bool UsesXor;
  bool Saturates;
};

} // namespace ptxsim

#endif // PTXLOWER_PTXSIM_INSTRUCTIONS_MATRIX_H
