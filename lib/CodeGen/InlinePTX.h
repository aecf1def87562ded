//===- InlinePTX.h - Builds one statement of inline PTX -------------------===//

#ifndef PTXLOWER_CODEGEN_INLINEPTX_H
#define PTXLOWER_CODEGEN_INLINEPTX_H

#include "Builtins/Table.h"
#include "llvm/IR/IRBuilder.h"

namespace ptxlower {

/// Collects operands, each of which returns its "$N" for the statement's text.
/// All outputs must come before any other operand.
class InlinePTX {
public:
  explicit InlinePTX(llvm::IRBuilderBase &Builder) : Builder(Builder) {}

  /// The register's type is an integer of the same size, unless \p T is float
  /// or double.
  std::string output(llvm::Type *T);
  std::string input(llvm::Value *V);
  /// Makes \p V the initial value of the output at \p Position.
  void tie(llvm::Value *V, unsigned Position);
  /// A memory operand with its brackets. The backend folds offsets into it.
  std::string address(llvm::Value *Pointer, Effect Access);

  unsigned outputCount() const { return Outputs.size(); }
  unsigned argumentCount() const { return Arguments.size(); }

  /// With \p OrdersMemory, no other memory access moves across the statement.
  llvm::CallInst *emit(const llvm::Twine &Text, bool HasSideEffects,
                       bool OrdersMemory);

private:
  std::string add(llvm::StringRef Constraint);
  llvm::Value *toRegister(llvm::Value *V);

  llvm::IRBuilderBase &Builder;
  llvm::SmallVector<std::string> Constraints;
  llvm::SmallVector<llvm::Type *> Outputs;
  llvm::SmallVector<llvm::Value *> Arguments;
  llvm::SmallVector<unsigned, 2> Addresses;
  llvm::ModRefInfo AddressEffects = llvm::ModRefInfo::NoModRef;
};

/// \p V, after an empty statement that no optimization sees through or moves.
/// The type is that of its register.
llvm::Value *makeOpaque(llvm::IRBuilderBase &Builder, llvm::Value *V);

/// "{a, b, c}".
std::string registerList(llvm::ArrayRef<std::string> Registers);

} // namespace ptxlower

#endif // PTXLOWER_CODEGEN_INLINEPTX_H
