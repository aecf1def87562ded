//===- Describe.h - The table, for people ---------------------------------===//

#ifndef PTXLOWER_BUILTINS_DESCRIBE_H
#define PTXLOWER_BUILTINS_DESCRIBE_H

#include "Builtins/Table.h"

namespace llvm {
class raw_ostream;
} // namespace llvm

namespace ptxlower {

/// One line for each builtin: name, signature and least target.
void listBuiltins(llvm::raw_ostream &OS);
/// Signature, legal operands, least target and PTX of one builtin.
void explainBuiltin(const Builtin &B, llvm::raw_ostream &OS);
/// The reference page, in Markdown.
void printReference(llvm::raw_ostream &OS);

} // namespace ptxlower

#endif // PTXLOWER_BUILTINS_DESCRIBE_H
