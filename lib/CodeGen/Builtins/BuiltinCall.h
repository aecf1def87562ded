//===- BuiltinCall.h - One call of a builtin, being lowered ---------------===//

#ifndef PTXLOWER_CODEGEN_BUILTINS_BUILTINCALL_H
#define PTXLOWER_CODEGEN_BUILTINS_BUILTINCALL_H

#include "Basic/PassOptions.h"
#include "Builtins/Table.h"
#include "llvm/IR/IRBuilder.h"

namespace ptxlower {

/// The IR type of a value of \p T, or of its pointee.
llvm::Type *valueType(const ValueType &T, llvm::LLVMContext &Context);

/// Converts between two forms of one value: integers of two widths, a
/// predicate and an integer, two address spaces, or two types of one size.
llvm::Value *coerce(llvm::IRBuilderBase &Builder, llvm::Value *V,
                    llvm::Type *To);

/// A call whose target and constant operands have been checked.
struct BuiltinCall {
  BuiltinCall(const Builtin &Record, llvm::CallInst &Call)
      : Record(Record), Call(Call), Builder(&Call) {}

  const Operand &operand(llvm::StringRef Name) const {
    return Record.Operands[Record.indexOf(Name)];
  }
  /// Null for an optional operand that was left out.
  llvm::Value *argument(const Operand &Op) const;
  /// What a constant or optional operand contributes to a pattern.
  std::string spelling(const Operand &Op) const;

  llvm::SmallVector<llvm::Value *, 8> readFragment(const Operand &Op);
  void writeFragment(const Operand &Op,
                     llvm::ArrayRef<llvm::Value *> Registers);

  /// Takes an instruction's outputs apart: the builtin's result comes first,
  /// then each written fragment. Returns the result, if there is one.
  llvm::Value *distribute(llvm::CallInst &Lowered);

  const Builtin &Record;
  llvm::CallInst &Call;
  llvm::IRBuilder<> Builder;
};

// One function for each kind of lowering. Each returns the call's value.
llvm::Value *lowerToAtomic(BuiltinCall &C, const PassOptions &Options);
llvm::Value *lowerToInvariantLoad(BuiltinCall &C);
llvm::Value *lowerToExp2Series(BuiltinCall &C);
llvm::Value *lowerToIntrinsic(BuiltinCall &C);
llvm::Value *lowerToInlinePTX(BuiltinCall &C);

} // namespace ptxlower

#endif // PTXLOWER_CODEGEN_BUILTINS_BUILTINCALL_H
