//===- Describe.h - The table, for people ---------------------------------===//

#ifndef PTXLOWER_BUILTINS_DESCRIBE_H
#define PTXLOWER_BUILTINS_DESCRIBE_H

#include "Builtins/Table.h"

namespace llvm {
class raw_ostream;
} // namespace llvm

namespace ptxlower {

/// A type and a name, as the reference shows them.
std::string parameter(const Operand &Op);
std::string signature(const Builtin &B, llvm::StringRef Name);
/// A line for each operand of which the signature does not say everything.
llvm::SmallVector<std::string> constraints(const Builtin &B);

/// One line for each builtin: name, signature and least target.
void listBuiltins(llvm::raw_ostream &OS);
/// Signature, legal operands, least target and PTX of one builtin.
void explainBuiltin(const Builtin &B, llvm::raw_ostream &OS);
/// A C++ header that declares, documents and checks every builtin.
void printEditorHeader(llvm::raw_ostream &OS);

} // namespace ptxlower

#endif // PTXLOWER_BUILTINS_DESCRIBE_H
