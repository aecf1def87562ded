//===- Mistakes.cpp - What nvcc warns of, and clang does not --------------===//

#include "Basic/Markers.h"
#include "Dialect/Rules.h"
#include "Dialect/Sema/Variables.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Sema/SemaCUDA.h"

using namespace clang;

namespace ptxlower {

static void report(RuleContext &C, Dialect::Check Kind, SourceLocation Place,
                   const Twine &Message) {
  if (((C.Language.Warns | C.Language.Refuses) & Kind) &&
      !C.S.SourceMgr.isInSystemHeader(Place))
    C.S.Diags.Report(Place, C.Language.Refuses & Kind
                                ? diag::err_fe_backend_plugin
                                : diag::warn_fe_backend_plugin)
        << Message.str();
}

/// The object that \p Node reads or writes, or null.
static const Expr *accessed(const Stmt &Node) {
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(&Node))
    return Cast->getCastKind() == CK_LValueToRValue ? Cast->getSubExpr()
                                                    : nullptr;
  if (const auto *Binary = dyn_cast<BinaryOperator>(&Node))
    return Binary->isAssignmentOp() ? Binary->getLHS() : nullptr;
  const auto *Unary = dyn_cast<UnaryOperator>(&Node);
  return Unary && Unary->isIncrementDecrementOp() ? Unary->getSubExpr()
                                                  : nullptr;
}

/// The name of the variable that \p Part is a part of, or null.
static const DeclRefExpr *wholeVariable(const Expr &Part) {
  const Expr *Plain = Part.IgnoreParens();
  if (const auto *Member = dyn_cast<MemberExpr>(Plain))
    return Member->isArrow() ? nullptr : wholeVariable(*Member->getBase());
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(Plain)) {
    const Expr *Array = Subscript->getBase()->IgnoreImpCasts();
    return Array->getType()->isArrayType() ? wholeVariable(*Array) : nullptr;
  }
  return dyn_cast<DeclRefExpr>(Plain);
}

static void checkAccess(RuleContext &C, const Stmt &Node) {
  const Expr *Object = accessed(Node);
  const DeclRefExpr *Name = Object ? wholeVariable(*Object) : nullptr;
  if (!Name || Name->isNonOdrUse())
    return;
  const ValueDecl &Variable = *Name->getDecl();
  const auto *Section = Variable.getAttr<SectionAttr>();
  if (isDeviceVariable(Variable) &&
      !Variable.getType().isConstant(C.S.Context) &&
      (!Section || Section->getName() != ManagedSection))
    report(C, Dialect::DeviceVariableOnHost, Name->getLocation(),
           "host code cannot read or write the device variable '" +
               Variable.getName() +
               "'; use cudaMemcpyToSymbol or cudaMemcpyFromSymbol");
}

/// The host's compile sees all the code that these are about.
void warnOfMistakes(RuleContext &C, Stmt &Node, const CodePlace &Place) {
  if (C.S.getLangOpts().CUDAIsDevice || !Place.Caller)
    return;
  if (&Node == Place.Caller->getBody() &&
      Place.Caller->hasAttr<CUDAGlobalAttr>() &&
      !Place.Caller->hasAttr<CUDALaunchBoundsAttr>())
    report(C, Dialect::MissingLaunchBounds, Place.Caller->getLocation(),
           "this kernel has no __launch_bounds__");
  if (Place.Caller->hasAttr<CUDAGlobalAttr>() ||
      Place.Caller->hasAttr<CUDADeviceAttr>())
    return;
  checkAccess(C, Node);
  if (const auto *Launch = dyn_cast<CUDAKernelCallExpr>(&Node)) {
    if (isa<CXXDefaultArgExpr>(*std::prev(Launch->getConfig()->arg_end())))
      report(C, Dialect::DefaultStreamLaunch, Launch->getBeginLoc(),
             "this launch names no stream");
  } else if (const auto *Lambda = dyn_cast<LambdaExpr>(&Node)) {
    if (isWrittenAs<CUDADeviceAttr>(*Lambda->getCallOperator()) &&
        any_of(Lambda->implicit_captures(),
               std::mem_fn(&LambdaCapture::capturesThis)))
      report(
          C, Dialect::CapturedThis, Lambda->getBeginLoc(),
          "this extended lambda captures 'this', which points to host memory");
  }
}

} // namespace ptxlower
