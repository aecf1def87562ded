//===- AsmRegisters.h - PTX register names in inline assembly -------------===//

#ifndef PTXLOWER_SEMA_ASMREGISTERS_H
#define PTXLOWER_SEMA_ASMREGISTERS_H

// nvcc takes asm("mov.u32 %0, %smid;" : ...), where clang wants "%%smid".
namespace clang {
class ASTContext;
class Expr;
class GCCAsmStmt;
class Preprocessor;
} // namespace clang

namespace ptxlower {

/// Doubles the % of each register name as an asm string is lexed. That is
/// before it is known whether operands follow.
void escapeAsmRegisters(clang::Preprocessor &PP);

/// The text for an asm without operands, in which clang keeps each %.
clang::Expr *unescapeAsm(const clang::ASTContext &AST, clang::Expr *Text);

/// Clang reads %r1 as operand 1, where the author means a register.
void rejectAmbiguousRegisters(const clang::ASTContext &AST,
                              const clang::GCCAsmStmt &Asm);

} // namespace ptxlower

#endif // PTXLOWER_SEMA_ASMREGISTERS_H
