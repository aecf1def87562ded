//===- CheckCall.cpp - Checks a call against its record -------------------===//

#include "Builtins/Legality.h"
#include "Sema/Checks.h"
#include "Sema/Synthesis.h"
#include "clang/AST/ParentMap.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Sema/Sema.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using llvm::formatv;

namespace ptxlower {
namespace {

class CallChecker {
public:
  CallChecker(Sema &S, const Target &T, const Builtin &B, CallExpr &Call,
              Stmt &Body)
      : S(S), AST(S.Context), T(T), B(B), Call(Call), Body(Body) {}
  void check();

private:
  void checkConstant(unsigned Index);
  void checkOptional(unsigned Index);
  void checkKnownValue(unsigned Index);
  void checkFragment(unsigned Index);
  bool checkValue(unsigned Index, const llvm::APSInt &Value);
  bool isInDeadBranch() const;

  /// Clang's generic plugin diagnostics obey -W flags and pragmas.
  Sema::SemaDiagnosticBuilder
  report(unsigned Index, const std::string &Message,
         unsigned ID = diag::err_fe_backend_plugin) {
    const Expr *Argument = Call.getArg(Index);
    Sema::SemaDiagnosticBuilder Builder = S.Diag(Argument->getBeginLoc(), ID);
    Builder << Message << Argument->getSourceRange();
    return Builder;
  }

  Sema &S;
  ASTContext &AST;
  const Target &T;
  const Builtin &B;
  CallExpr &Call;
  Stmt &Body;
};

} // namespace

/// The argument before its conversion to the parameter's type, which could
/// wrap an illegal value into a legal one.
static const Expr *asWritten(const Expr *Argument) {
  const auto *Cast = dyn_cast<ImplicitCastExpr>(Argument);
  bool Converts = Cast && (Cast->getCastKind() == CK_IntegralCast ||
                           Cast->getCastKind() == CK_FloatingToIntegral);
  return Converts ? Cast->getSubExpr() : Argument;
}

/// As in `if (N < 16) barrier(N)`, where clang emits nothing for N = 16.
bool CallChecker::isInDeadBranch() const {
  ParentMap Parents(&Body);
  for (const Stmt *Child = &Call; const Stmt *Parent = Parents.getParent(Child);
       Child = Parent) {
    const Expr *Condition = nullptr;
    const Stmt *Then = nullptr;
    if (const auto *If = dyn_cast<IfStmt>(Parent)) {
      Condition = If->getCond();
      Then = If->getThen();
    } else if (const auto *Choice = dyn_cast<ConditionalOperator>(Parent)) {
      Condition = Choice->getCond();
      Then = Choice->getTrueExpr();
    }
    bool Holds = false;
    if (Condition && Condition != Child && !Condition->isValueDependent() &&
        Condition->EvaluateAsBooleanCondition(Holds, AST) &&
        Holds != (Child == Then))
      return true;
  }
  return false;
}

bool CallChecker::checkValue(unsigned Index, const llvm::APSInt &Value) {
  const Operand &Op = B.Operands[Index];
  std::optional<std::string> Message =
      checkOperandValue(B, Op, Value.tryExtValue().value_or(INT64_MAX), T);
  if (!Message || isInDeadBranch())
    return true;
  Sema::SemaDiagnosticBuilder Builder = report(Index, *Message);
  // In a template, the argument may be right for other instantiations.
  if (std::optional<int64_t> Only = onlyLegalValue(Op, T.PTX);
      Only && !S.inTemplateInstantiation())
    Builder << FixItHint::CreateReplacement(
        Call.getArg(Index)->getSourceRange(), std::to_string(*Only));
  return false;
}

void CallChecker::checkConstant(unsigned Index) {
  const Expr *Argument = asWritten(Call.getArg(Index));
  std::optional<llvm::APSInt> Value = Argument->getIntegerConstantExpr(AST);
  if (!Value)
    report(Index, notConstantMessage(B, B.Operands[Index]));
  else if (checkValue(Index, *Value))
    Call.setArg(Index, synthesizeInt(AST, Value->extOrTrunc(32).getSExtValue(),
                                     Argument->getBeginLoc()));
}

void CallChecker::checkKnownValue(unsigned Index) {
  Expr::EvalResult Result;
  if (B.Operands[Index].Legal.Step &&
      asWritten(Call.getArg(Index))->EvaluateAsInt(Result, AST))
    checkValue(Index, Result.Val.getInt());
}

/// The declaration is variadic, so clang has checked nothing here.
void CallChecker::checkOptional(unsigned Index) {
  Expr *Argument = Call.getArg(Index);
  if (!Argument->getType()->isIntegralOrEnumerationType()) {
    report(Index, formatv("'{0}': {1} must be an integer, not '{2}'", B.Name,
                          B.Operands[Index].Name,
                          Argument->IgnoreImpCasts()->getType().getAsString(
                              AST.getPrintingPolicy())));
    return;
  }
  checkKnownValue(Index);
  if (!AST.hasSameType(Argument->getType(), AST.UnsignedIntTy))
    Call.setArg(Index, ImplicitCastExpr::Create(AST, AST.UnsignedIntTy,
                                                CK_IntegralCast, Argument,
                                                nullptr, VK_PRValue, {}));
}

void CallChecker::checkFragment(unsigned Index) {
  const Operand &Op = B.Operands[Index];
  uint64_t RegisterBytes = Op.Type.Bits / 8;
  uint64_t Bytes = 0;
  if (Call.getArg(Index)->tryEvaluateObjectSize(Bytes, AST, /*Type=*/0) &&
      Bytes < Op.Registers * RegisterBytes && !isInDeadBranch())
    report(Index,
           formatv("'{0}': {1} needs {2} registers ({3} bytes), but the array "
                   "has room for {4}",
                   B.Name, Op.Name, Op.Registers, Op.Registers * RegisterBytes,
                   Bytes / RegisterBytes),
           diag::warn_fe_backend_plugin);
}

void CallChecker::check() {
  if (Call.getNumArgs() > B.Operands.size()) {
    report(
        B.Operands.size(),
        formatv("too many arguments to '{0}', expected at most {1}, have {2}",
                B.Name, B.Operands.size(), Call.getNumArgs()));
    return;
  }
  for (unsigned Index = 0; Index < Call.getNumArgs(); ++Index) {
    switch (B.Operands[Index].Kind) {
    case Role::Selector:
    case Role::Immediate:
      checkConstant(Index);
      break;
    case Role::Optional:
      checkOptional(Index);
      break;
    case Role::Value:
      checkKnownValue(Index);
      break;
    case Role::Fragment:
      checkFragment(Index);
      break;
    case Role::Address:
      break;
    }
  }
}

void checkBuiltinCall(Sema &S, const Target &T, const Builtin &B,
                      CallExpr &Call, Stmt &Body) {
  CallChecker(S, T, B, Call, Body).check();
}

} // namespace ptxlower
