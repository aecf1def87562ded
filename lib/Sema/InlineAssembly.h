//===- InlineAssembly.h - nvcc's dialect of asm statements ----------------===//

#ifndef PTXLOWER_SEMA_INLINEASSEMBLY_H
#define PTXLOWER_SEMA_INLINEASSEMBLY_H

namespace clang {
class ASTContext;
class GCCAsmStmt;
} // namespace clang

namespace ptxlower {

/// Writes the text of each "C" operand into the statement.
void pasteTextOperands(clang::ASTContext &AST, clang::GCCAsmStmt &Asm);

/// Clang reads %r1 as operand 1, where the author means a register.
void rejectAmbiguousRegisters(const clang::ASTContext &AST,
                              const clang::GCCAsmStmt &Asm);

} // namespace ptxlower

#endif // PTXLOWER_SEMA_INLINEASSEMBLY_H
