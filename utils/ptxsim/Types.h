//===- Types.h - PTX's types and state spaces -----------------------------===//

#ifndef PTXLOWER_PTXSIM_TYPES_H
#define PTXLOWER_PTXSIM_TYPES_H

#include "llvm/ADT/APFloat.h"
#include "llvm/Support/MathExtras.h"

namespace ptxsim {

enum class Space : uint8_t {
  Generic,
  Global,
  Const,
  Shared,
  Cluster,
  Local,
  Param
};

struct Type {
  /// 'b', 'u', 's', 'f', or 'p' for a predicate.
  char Kind = 'b';
  /// Of one element; f16x2 has two of 16.
  unsigned Bits = 0;
  unsigned Lanes = 1;
  const llvm::fltSemantics *Format = nullptr;

  /// \p Name has no leading dot.
  static std::optional<Type> parse(llvm::StringRef Name);

  bool isFloat() const { return Kind == 'f'; }
  bool isSigned() const { return Kind == 's'; }
  bool is(const llvm::fltSemantics &Other) const { return Format == &Other; }
  unsigned bytes() const { return (Bits * Lanes + 7) / 8; }

  uint64_t truncate(uint64_t Value) const {
    return Value & llvm::maskTrailingOnes<uint64_t>(std::min(Bits, 64U));
  }
  /// Extends one element by its sign, or with zeros.
  uint64_t extend(uint64_t Value) const {
    return isSigned() ? llvm::SignExtend64(Value, Bits) : truncate(Value);
  }
  uint64_t lane(uint64_t Value, unsigned Index) const {
    return truncate(Value >> (Index * Bits));
  }

  llvm::APFloat toFloat(uint64_t Value) const;
  /// A NaN becomes the canonical one.
  uint64_t fromFloat(const llvm::APFloat &Value) const;
  /// The value of one element of any kind. Integers must fit 53 bits.
  double toDouble(uint64_t Value) const;
  /// Rounds to the nearest float, or wraps an integer around.
  uint64_t fromDouble(double Value) const;
};

/// Turns a subnormal into a zero of its sign.
llvm::APFloat flush(const llvm::APFloat &Value);

} // namespace ptxsim

#endif // PTXLOWER_PTXSIM_TYPES_H
