//===- Table.h - The builtin table, as constant data ----------------------===//

#ifndef PTXLOWER_BUILTINS_TABLE_H
#define PTXLOWER_BUILTINS_TABLE_H

#include "Basic/Target.h"
#include <cstdint>

// These structures mirror Schema.td, which documents their fields.
namespace ptxlower {

enum class Scalar : uint8_t {
  Void,
  Bool,
  Char,
  SChar,
  UChar,
  Short,
  UShort,
  Int,
  UInt,
  Long,
  ULong,
  LongLong,
  ULongLong,
  Int128,
  Half,
  BFloat,
  Float,
  Double
};

/// PTX state spaces, numbered as LLVM's address spaces.
enum class Space : uint8_t {
  Generic = 0,
  Global = 1,
  Shared = 3,
  Constant = 4,
  Local = 5,
  SharedCluster = 7
};

enum class Role : uint8_t {
  Value,
  Optional,
  Selector,
  Immediate,
  Address,
  Fragment
};
enum class Effect : uint8_t { NoAccess, Read, Write, ReadWrite };
enum class Timing : uint8_t { AtOnce, Starts, Waits };
enum class LoweringKind : uint8_t {
  Atomic,
  InvariantLoad,
  Exp2Series,
  Intrinsic,
  InlinePTX
};

struct ValueType {
  Scalar Element;
  llvm::StringRef Spelling;
  uint8_t Bits;
  uint8_t Lanes;
  bool IsGCCVector;
  bool IsPointer;
  bool IsConst;
  bool IsVolatile;
  uint8_t AddressSpace;
};

struct Range {
  int64_t Min;
  int64_t Max;
  /// 0 admits every value.
  int64_t Step;
  bool IsPowerOfTwo;
};

struct Choice {
  int64_t Value;
  llvm::StringRef Label;
  llvm::StringRef Spelling;
  unsigned RemovedInPTX;
  const Requirement &Least;
};

struct Operand {
  llvm::StringRef Name;
  const ValueType &Type;
  Role Kind;
  Range Legal;
  llvm::ArrayRef<Choice> Choices;
  Effect Access;
  llvm::ArrayRef<Space> Spaces;
  unsigned Alignment;
  unsigned Registers;
  llvm::StringRef IfPresent;

  bool mustBeConstant() const {
    return Kind == Role::Selector || Kind == Role::Immediate;
  }
  bool isRead() const {
    return Access == Effect::Read || Access == Effect::ReadWrite;
  }
  bool isWritten() const {
    return Access == Effect::Write || Access == Effect::ReadWrite;
  }
  const Choice *findChoice(int64_t Value) const;
};

struct Lowering {
  LoweringKind Kind;
  llvm::StringRef Pattern;
  llvm::StringRef Scope;
  llvm::ArrayRef<llvm::StringRef> Arguments;
  llvm::ArrayRef<llvm::StringRef> Overloads;
  unsigned UnusedResults;
  bool HasSideEffects;
  bool OrdersMemory;
};

struct Family {
  llvm::StringRef Title;
  llvm::StringRef Summary;
};

struct Builtin {
  llvm::StringRef Name;
  const ValueType &Result;
  llvm::ArrayRef<Operand> Operands;
  Lowering Lower;
  llvm::StringRef Instruction;
  const Family &Group;
  const Requirement &Least;
  bool Convergent;
  Timing When;
  bool InReference;

  bool hasOptionalOperand() const {
    return !Operands.empty() && Operands.back().Kind == Role::Optional;
  }
  /// The position of an operand that the table's backend has shown to exist.
  unsigned indexOf(llvm::StringRef OperandName) const;
};

struct AtomicInstruction {
  llvm::StringRef Operation;
  const ValueType &Type;
  llvm::StringRef Opcode;
  const Requirement &Least;
  bool GlobalOnly;
  unsigned SystemScopePTX;
};

/// Every builtin, sorted by name.
llvm::ArrayRef<Builtin> builtins();
const Builtin *findBuiltin(llvm::StringRef Name);
/// In the order of the table's files.
llvm::ArrayRef<const Family *> families();
llvm::ArrayRef<AtomicInstruction> atomicInstructions();

/// Changes whenever a record does.
llvm::StringRef tableDigest();

} // namespace ptxlower

#endif // PTXLOWER_BUILTINS_TABLE_H
