//===- AsmRegisters.cpp - PTX register names in inline assembly -----------===//

#include "Sema/AsmRegisters.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace ptxlower {

static std::string escape(StringRef Literal) {
  std::string Escaped;
  for (size_t I = 0; I < Literal.size(); ++I) {
    Escaped += Literal[I];
    StringRef Rest = Literal.substr(I + 1);
    if (Literal[I] != '%' || Rest.size() < 2)
      continue;
    // One letter before a number or a bracket is an operand's modifier.
    if (Rest[0] == '%')
      Escaped += Literal[++I];
    else if (isAsciiIdentifierStart(Rest[0]) && !isDigit(Rest[1]) &&
             Rest[1] != '[')
      Escaped += '%';
  }
  return Escaped;
}

void escapeAsmRegisters(Preprocessor &PP) {
  PP.setTokenWatcher([&PP, InAsm = false](const Token &Seen) mutable {
    if (!InAsm || Seen.isNot(tok::string_literal)) {
      InAsm = Seen.is(tok::kw_asm) ||
              (InAsm &&
               Seen.isOneOf(tok::kw_volatile, tok::kw_inline, tok::l_paren));
      return;
    }
    std::string Literal = PP.getSpelling(Seen);
    std::string Escaped = escape(Literal);
    if (Escaped == Literal)
      return;
    // The watcher sees the very token that the parser is about to get.
    Token &Replaced = const_cast<Token &>(Seen);
    Replaced.clearFlag(Token::NeedsCleaning);
    PP.CreateString(Escaped, Replaced, Seen.getLocation(), Seen.getLocation());
  });
}

Expr *unescapeAsm(const ASTContext &AST, Expr *Text) {
  const auto *Literal = dyn_cast<StringLiteral>(Text);
  if (!Literal || !Literal->getBytes().contains("%%"))
    return Text;
  std::string Plain = llvm::join(llvm::split(Literal->getBytes(), "%%"), "%");
  return StringLiteral::Create(
      AST, Plain, Literal->getKind(), /*Pascal=*/false,
      AST.getStringLiteralArrayType(AST.CharTy, Plain.size()),
      Literal->getBeginLoc());
}

void rejectAmbiguousRegisters(const ASTContext &AST, const GCCAsmStmt &Asm) {
  SmallVector<GCCAsmStmt::AsmStringPiece> Pieces;
  if (unsigned Offset = 0;
      Asm.isSimple() || Asm.AnalyzeAsmString(Pieces, AST, Offset))
    return;
  for (const GCCAsmStmt::AsmStringPiece &Piece : Pieces)
    if (Piece.isOperand() && Piece.getModifier() == 'r') {
      AST.getDiagnostics().Report(Asm.getAsmLoc(), diag::err_fe_backend_plugin)
          << "'%" + Piece.getString() +
                 "' reads as an operand with a modifier; write '%%" +
                 Piece.getString() + "' for a register";
      return;
    }
}

} // namespace ptxlower
