//===- InlineAssembly.h - nvcc's dialect of asm statements ----------------===//

#ifndef PTXLOWER_SEMA_INLINEASSEMBLY_H
#define PTXLOWER_SEMA_INLINEASSEMBLY_H

namespace clang {
class ASTContext;
class GCCAsmStmt;
class Preprocessor;
class Token;
} // namespace clang

namespace ptxlower {

/// Rewrites each asm statement on its way to the parser, into one that clang
/// reads as nvcc does.
class AsmRewriter {
public:
  /// Gets every token that the parser is about to get.
  void see(clang::Preprocessor &PP, const clang::Token &Seen);

private:
  bool AfterKeyword = false;
  bool IsReadingAhead = false;
};

/// Writes the text of each "C" operand into the statement.
void pasteTextOperands(clang::ASTContext &AST, clang::GCCAsmStmt &Asm);

/// Clang reads %r1 as operand 1, where the author means a register.
void rejectAmbiguousRegisters(const clang::ASTContext &AST,
                              const clang::GCCAsmStmt &Asm);

} // namespace ptxlower

#endif // PTXLOWER_SEMA_INLINEASSEMBLY_H
