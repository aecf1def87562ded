//===- AtomicEmitter.h - Single atomic instructions, as inline PTX --------===//

#ifndef PTXLOWER_CODEGEN_ATOMICS_ATOMICEMITTER_H
#define PTXLOWER_CODEGEN_ATOMICS_ATOMICEMITTER_H

#include "Builtins/Table.h"
#include "llvm/IR/IRBuilder.h"

namespace ptxlower {

/// PTX's name for an LLVM syncscope on \p T, such as "gpu".
std::optional<llvm::StringRef> ptxScope(llvm::StringRef SyncScope,
                                        const Target &T);

/// Emits instructions of one scope. A pointer's type gives its state space.
class AtomicEmitter {
public:
  AtomicEmitter(llvm::IRBuilderBase &Builder, const Target &T,
                llvm::StringRef Scope)
      : Builder(Builder), T(T), Scope(Scope) {}

  /// The table's row for this operation and type, on any target.
  static const AtomicInstruction *lookup(llvm::StringRef Operation,
                                         llvm::Type *Type);
  Requirement requirement(const AtomicInstruction &Row) const;
  /// The row, if the target has the instruction.
  const AtomicInstruction *native(llvm::StringRef Operation,
                                  llvm::Type *Type) const;

  /// An `ld`, `st` or `atom`. \p Ordering is not seq_cst, which takes a fence.
  llvm::Value *emit(const AtomicInstruction &Row, llvm::AtomicOrdering Ordering,
                    llvm::Value *Pointer,
                    llvm::ArrayRef<llvm::Value *> Operands = {});

  void fence(llvm::AtomicOrdering Ordering);
  /// Stops the compiler, and costs no instruction.
  void compilerBarrier();

private:
  std::string mnemonic(const AtomicInstruction &Row,
                       llvm::AtomicOrdering Ordering,
                       const llvm::Value *Pointer) const;
  /// Before sm_70, PTX has no orderings: `membar` and `.volatile` stand in.
  bool hasMemoryModel() const { return T.SM >= 70; }

  llvm::IRBuilderBase &Builder;
  Target T;
  llvm::StringRef Scope;
};

} // namespace ptxlower

#endif // PTXLOWER_CODEGEN_ATOMICS_ATOMICEMITTER_H
