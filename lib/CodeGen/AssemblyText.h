//===- AssemblyText.h - Reads the text of inline PTX ----------------------===//

#ifndef PTXLOWER_CODEGEN_ASSEMBLYTEXT_H
#define PTXLOWER_CODEGEN_ASSEMBLYTEXT_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace llvm {
class CallInst;
class Instruction;
} // namespace llvm

namespace ptxlower {

/// An instruction, a directive or a label.
struct PTXStatement {
  /// With its qualifiers, as "ld.global.u32" or ".reg". Empty for a label.
  llvm::StringRef Opcode;
  /// The predicate, and then the rest.
  llvm::StringRef Guard;
  llvm::StringRef Operands;
  /// The braces that are open around it, from the start of the text.
  int Depth = 0;

  llvm::StringRef name() const { return Opcode.split('.').first; }
  bool declares() const { return name().empty() && Opcode != ".pragma"; }
  bool endsThread() const { return Opcode == "exit" || Opcode == "trap"; }
  bool readsCarry() const;
  bool usesCarry() const { return readsCarry() || Opcode.contains(".cc"); }
  /// Whether it computes a value from its operands alone.
  bool isArithmetic() const;
};

struct AssemblyText {
  /// There are no statements unless \p I is inline assembly.
  explicit AssemblyText(const llvm::Instruction &I);

  llvm::SmallVector<PTXStatement, 4> Statements;
  /// The braces that it leaves open, less those of others that it closes.
  int Depth = 0;

  /// Whether equal inputs always give equal outputs.
  bool isPure() const;
};

/// Gives the inline assembly \p Call another text, and has it stay in order
/// with others of its kind.
void makeVolatile(llvm::CallInst &Call, llvm::StringRef Text);
llvm::StringRef assemblyOf(const llvm::CallInst &Call);

} // namespace ptxlower

#endif // PTXLOWER_CODEGEN_ASSEMBLYTEXT_H
