//===- OwnDefinitions.cpp - Functions that clang's headers define too -----===//

// Clang defines functions that nvcc only declares, or lacks. The program's own
// becomes an overload, and one with enable_if outranks one without.

#include "Dialect/Rules.h"
#include "Dialect/Sema/Spaces.h"

using namespace clang;

namespace ptxlower {

bool preferOwnDefinitions(RuleContext &C, FunctionDecl &New) {
  if ((!runsOnDevice(New) && !C.Language.DefaultsToDevice) ||
      New.isCXXClassMember() || New.isTemplated() ||
      isExplicitSpecialization(New) || C.isInToolchain(New.getLocation()))
    return false;
  auto IsClangs = [&](NamedDecl *D) {
    auto *Old = dyn_cast<FunctionDecl>(D->getUnderlyingDecl());
    return Old && Old->isDefined() && runsOnDevice(*Old) &&
           C.isInToolchain(Old->getLocation()) &&
           !C.S.IsOverload(&New, Old, /*UseMemberUsingDeclRules=*/false,
                           /*ConsiderCudaAttrs=*/false);
  };
  if (llvm::any_of(
          New.getDeclContext()->getRedeclContext()->lookup(New.getDeclName()),
          IsClangs) &&
      startsBody(C.S, New)) {
    ASTContext &AST = C.S.Context;
    New.addAttr(EnableIfAttr::CreateImplicit(
        AST,
        CXXBoolLiteralExpr::Create(AST, true, AST.BoolTy, New.getLocation()),
        ""));
  }
  return false;
}

} // namespace ptxlower
