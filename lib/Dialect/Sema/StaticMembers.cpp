//===- StaticMembers.cpp - Constants that are named through an object -----===//

// Before C++23, clang wants `object` to be constant in `object.member`, even if
// the member is static. Nothing is called between the building of such an
// expression and its evaluation, so this starts from the error.

#include "Dialect/Rules.h"
#include "clang/Basic/DiagnosticSema.h"

using namespace clang;

namespace ptxlower {

/// Returns whether anything changed.
static bool dropObjects(const ASTContext &Context, Stmt *&Node) {
  if (auto *Access = dyn_cast_or_null<MemberExpr>(Node);
      Access && !Access->getMemberDecl()->isCXXInstanceMember() &&
      !Access->getBase()->HasSideEffects(Context)) {
    Node = DeclRefExpr::Create(Context, {}, {}, Access->getMemberDecl(),
                               /*RefersToEnclosingVariableOrCapture=*/false,
                               Access->getMemberLoc(), Access->getType(),
                               Access->getValueKind(), nullptr, nullptr,
                               Access->isNonOdrUse());
    return true;
  }
  bool Changed = false;
  if (Node)
    for (Stmt *&Child : Node->children())
      Changed |= dropObjects(Context, Child);
  return Changed;
}

static bool isConstantWithoutObjects(VarDecl &Variable) {
  if (!dropObjects(Variable.getASTContext(), *Variable.getInitAddress()))
    return false;
  Variable.ensureEvaluatedStmt()->WasEvaluated = false;
  SmallVector<PartialDiagnosticAt> Notes;
  return Variable.checkForConstantInitialization(Notes);
}

namespace {

class SecondTry : public DiagnosticFilter {
public:
  using DiagnosticFilter::DiagnosticFilter;

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    // Only all errors at once can be taken back.
    if (Info.getID() == diag::err_constexpr_var_requires_const_init &&
        Engine.getNumErrors() == 1 &&
        isConstantWithoutObjects(*llvm::bit_cast<VarDecl *>(Info.getRawArg(0))))
      Engine.Reset(/*soft=*/true);
    else
      Client.HandleDiagnostic(Level, Info);
  }
};

} // namespace

void allowStaticMembers(RuleContext &C, AtStart) {
  C.keep<SecondTry>(C.S.Diags);
}

} // namespace ptxlower
