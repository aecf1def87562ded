//===- InlineAssembly.cpp - nvcc's dialect of asm statements --------------===//

//   asm("add%2 %0, %1, %smid;" : "=r"(x) : "r"(y) "C"(Type));
// =>
//   asm("add%2 %0, %1, %%smid;" : "=r"(x) : "r"(y), "i#C"(Type));

#include "Basic/Markers.h"
#include "Dialect/Lex/Tokens.h"
#include "Dialect/Rules.h"
#include "Sema/Synthesis.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace ptxlower {

/// Clang ignores what follows the # of a constraint.
static constexpr llvm::StringLiteral TextConstraint = "i#C";

/// Doubles the % of each register name. nvcc objects to an operand that does
/// not exist only in code that it emits, so that is left to a pass.
static std::string escape(StringRef Literal, unsigned OperandCount) {
  std::string Escaped;
  for (size_t I = 0; I < Literal.size(); ++I) {
    Escaped += Literal[I];
    StringRef Rest = Literal.substr(I + 1);
    if (Literal[I] != '%' || Rest.size() < 2)
      continue;
    unsigned Number = 0;
    if (Rest[0] == '%')
      Escaped += Literal[++I];
    // One letter before a number or a bracket is an operand's modifier.
    else if (isAsciiIdentifierStart(Rest[0]) && !isDigit(Rest[1]) &&
             Rest[1] != '[')
      Escaped += '%';
    else if (!Rest.consumeInteger(10, Number) && Number >= OperandCount)
      (Escaped += '%') += MissingOperandMarker;
  }
  return Escaped;
}

static void respell(Preprocessor &PP, Token &Literal, StringRef Spelling) {
  Literal.clearFlag(Token::NeedsCleaning);
  PP.CreateString(Spelling, Literal, Literal.getLocation(),
                  Literal.getLocation());
}

void rewriteAssembly(RuleContext &C, Token &Seen) {
  Sema &S = C.S;
  if (Seen.isNot(tok::kw_asm))
    return;
  Preprocessor &PP = S.PP;
  SmallVector<Token, 32> Tokens = {takeToken(PP)};
  while (Tokens.back().isOneOf(tok::kw_volatile, tok::kw_inline))
    Tokens.push_back(takeToken(PP));
  size_t TextLength = 0;
  unsigned OperandCount = 0;
  unsigned Colons = 0;
  for (unsigned Depth = Tokens.back().is(tok::l_paren); Depth;) {
    Token Next = takeToken(PP);
    if (Depth == 1 && Next.isOneOf(tok::colon, tok::coloncolon)) {
      TextLength = Colons ? TextLength : Tokens.size();
      Colons += Next.is(tok::colon) ? 1 : 2;
    } else if (Depth == 1 && Colons && Next.is(tok::string_literal)) {
      if (Tokens.back().is(tok::r_paren))
        Tokens.emplace_back(Tokens.back()).setKind(tok::comma);
      std::string Constraint = PP.getSpelling(Next);
      if (Constraint == "\"C\"")
        respell(PP, Next, ("\"" + TextConstraint + "\"").str());
    } else if (Depth == 1 && Colons && Next.is(tok::l_paren)) {
      ++OperandCount;
    }
    Depth += Next.is(tok::l_paren) - Next.is(tok::r_paren);
    Depth = Next.is(tok::eof) ? 0 : Depth;
    Tokens.push_back(Next);
  }

  // Without operands, clang keeps each % as it is.
  bool CarriesPercent = false;
  for (auto [Index, Piece] :
       enumerate(MutableArrayRef(Tokens).take_front(TextLength))) {
    if (Piece.isNot(tok::string_literal))
      continue;
    std::string Literal = PP.getSpelling(Piece);
    std::string Escaped = Literal;
    if (std::exchange(CarriesPercent, false))
      Escaped.insert(1, "%");
    // A macro may join the % to a name from another literal.
    StringRef Text = StringRef(Escaped).drop_back();
    CarriesPercent = (Text.size() - Text.rtrim('%').size()) % 2 &&
                     Tokens[Index + 1].is(tok::string_literal) &&
                     PP.getSpelling(Tokens[Index + 1]).front() == '"';
    if (CarriesPercent)
      Escaped.erase(Text.size() - 1, 1);
    Escaped =
        escape(Escaped, PP.getLangOpts().CUDAIsDevice ? OperandCount : ~0U);
    if (Escaped != Literal)
      respell(PP, Piece, Escaped);
  }
  enterTokens(PP, Tokens);
}

static std::string paste(StringRef Text, unsigned Operand, StringRef Value) {
  std::string Pasted;
  while (!Text.empty()) {
    StringRef Rest = Text.drop_front();
    unsigned Number = 0;
    if (Text.consume_front("%%")) {
      Pasted += "%%";
      continue;
    }
    if (Text.front() == '%' && !Rest.consumeInteger(10, Number) &&
        Number == Operand)
      Pasted += llvm::join(llvm::split(Value, '%'), "%%");
    else
      Pasted += Text.drop_back(Rest.size());
    Text = Rest;
  }
  return Pasted;
}

static void pasteTextOperands(ASTContext &AST, GCCAsmStmt &Asm) {
  for (unsigned I = 0; I < Asm.getNumInputs(); ++I) {
    Expr *Operand = Asm.getInputExpr(I);
    if (Asm.getInputConstraint(I) != TextConstraint ||
        isa<IntegerLiteral>(Operand))
      continue;
    std::optional<std::string> Value = Operand->tryEvaluateString(AST);
    if (!Value)
      AST.getDiagnostics().Report(Operand->getExprLoc(),
                                  diag::err_fe_backend_unsupported)
          << "a \"C\" operand must be a constant array of char";
    std::string Text =
        paste(Asm.getAsmString(), Asm.getNumOutputs() + I, Value.value_or(""));
    Asm.setAsmStringExpr(StringLiteral::Create(
        AST, Text, StringLiteralKind::Ordinary, /*Pascal=*/false,
        AST.getStringLiteralArrayType(AST.CharTy, Text.size()),
        Asm.getAsmStringExpr()->getBeginLoc()));
    Asm.setInputExpr(I, synthesizeInt(AST, 0, Operand->getBeginLoc()));
  }
}

/// Clang reads %r1 as operand 1, where the author means a register.
static void rejectAmbiguousRegisters(const ASTContext &AST,
                                     const GCCAsmStmt &Asm) {
  SmallVector<GCCAsmStmt::AsmStringPiece> Pieces;
  if (unsigned Offset = 0;
      Asm.isSimple() || Asm.AnalyzeAsmString(Pieces, AST, Offset))
    return;
  for (const GCCAsmStmt::AsmStringPiece &Piece : Pieces)
    if (Piece.isOperand() && Piece.getModifier() == 'r') {
      AST.getDiagnostics().Report(Asm.getAsmLoc(),
                                  diag::err_fe_backend_unsupported)
          << "'%" + Piece.getString() +
                 "' reads as an operand with a modifier; write '%%" +
                 Piece.getString() + "' for a register";
      return;
    }
}

void rewriteAssembly(RuleContext &C, Stmt &Node, const CodePlace &Place) {
  if (auto *Asm = dyn_cast<GCCAsmStmt>(&Node); Asm && Place.RunsOnDevice) {
    pasteTextOperands(C.S.Context, *Asm);
    rejectAmbiguousRegisters(C.S.Context, *Asm);
  }
}

} // namespace ptxlower
