//===- Decoder.h - Turns an instruction into the code that runs it --------===//

#ifndef PTXLOWER_PTXSIM_DECODER_H
#define PTXLOWER_PTXSIM_DECODER_H

#include "Fault.h"
#include "Machine.h"

namespace ptxsim {

/// Hands out an instruction's qualifiers and operands. One that nobody asks for
/// makes the instruction unknown, so that none is ever ignored by accident.
class Decoder {
public:
  Decoder(const Instruction &I, Function &Code);

  const Instruction &I;
  Function &Code;

  llvm::StringRef name() const { return I.Words.front(); }
  bool has(llvm::StringRef Qualifier) const {
    return llvm::is_contained(Unread, Qualifier);
  }
  bool take(llvm::StringRef Qualifier);
  /// The first qualifier that is one of \p Choices, or "".
  llvm::StringRef oneOf(std::initializer_list<llvm::StringRef> Choices);
  /// The first qualifier that starts with \p Prefix, or "".
  llvm::StringRef prefixed(llvm::StringRef Prefix);
  /// The next type, or the last one, without taking it.
  Type type();
  std::optional<Type> lastType() const;
  /// The next state space; Generic if there is none.
  Space space();
  /// The number of .v2, .v4 or .v8, or else 1.
  unsigned vectorSize();
  std::optional<llvm::RoundingMode> rounding(llvm::StringRef Suffix = "");
  /// Memory is sequentially consistent here, so these change nothing. Returns
  /// whether the access may be part of a spin loop.
  bool skipOrdering();
  /// Takes .L2::cache_hint with its operand, the last, and the other hints.
  void skipCacheHints();

  size_t operandsLeft() const { return End - NextOperand; }
  const Operand &operand();
  Value destination();
  Value source(Type T = {});
  /// A list in braces, or one value, of \p Count values unless that is 0.
  std::vector<Value> destinations(size_t Count = 0);
  std::vector<Value> sources(Type T, size_t Count = 0);
  const Operand &address();
  uint64_t immediate();

  [[noreturn]] void unknown() const;
  void checkAllRead() const;

private:
  std::vector<llvm::StringRef> Unread;
  size_t NextOperand = 0;
  size_t End;
};

Action decode(const Instruction &I, Function &Code);

// One for each group of instructions. Each returns null for any other.
Action decodeInteger(Decoder &D);
Action decodeBits(Decoder &D);
Action decodeFloat(Decoder &D);
Action decodeComparison(Decoder &D);
Action decodeConversion(Decoder &D);
Action decodeMove(Decoder &D);
Action decodeAtomic(Decoder &D);
Action decodeControl(Decoder &D);
Action decodeBarrier(Decoder &D);
Action decodeWarp(Decoder &D);
Action decodeMBarrier(Decoder &D);
Action decodeAsyncCopy(Decoder &D);
Action decodeTexture(Decoder &D);
Action decodeMatrixMove(Decoder &D);
Action decodeMMA(Decoder &D);
Action decodeWMMA(Decoder &D);
Action decodeWGMMA(Decoder &D);

/// For an instruction that all 32 lanes must run together.
Action wholeWarp(WarpAction Then);

/// The operation of atom, red or an asynchronous reduction, on one element.
using Reduction = std::function<uint64_t(uint64_t Old, uint64_t Operand)>;
Reduction decodeReduction(llvm::StringRef Operation, Type T);

/// Calls vprintf, __assertfail, malloc or free.
uint64_t callRuntime(Thread &T, llvm::StringRef Name,
                     llvm::ArrayRef<uint64_t> Arguments);

inline uint64_t loadBits(const char *From, unsigned Bytes) {
  uint64_t Bits = 0;
  std::memcpy(&Bits, From, Bytes);
  return Bits;
}

inline void storeBits(char *To, unsigned Bytes, uint64_t Bits) {
  std::memcpy(To, &Bits, Bytes);
}

} // namespace ptxsim

#endif // PTXLOWER_PTXSIM_DECODER_H
