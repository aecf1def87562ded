//===- RestrictLocals.cpp - __restrict__ on a copy of a parameter ---------===//

// Clang ignores the qualifier on a local variable, and nvcc does not. In a
// function's outermost block it holds for the whole call. So if a parameter
// serves only to initialize such a variable, the parameter can have it:
//
//   void f(const void *raw) { const float *__restrict__ x = (float *)raw + 4;

#include "Dialect/Rules.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/Expr.h"

using namespace clang;

namespace ptxlower {

/// The parameter that \p Pointer is a cast of, or an offset from; or null.
static ParmVarDecl *baseParameter(Expr *Pointer) {
  Pointer = Pointer->IgnoreParens();
  if (!Pointer->getType()->isPointerType())
    return nullptr;
  if (auto *Cast = dyn_cast<CastExpr>(Pointer))
    return baseParameter(Cast->getSubExpr());
  if (auto *Sum = dyn_cast<BinaryOperator>(Pointer); Sum && Sum->isAdditiveOp())
    return baseParameter(Sum->getLHS());
  auto *Name = dyn_cast<DeclRefExpr>(Pointer);
  return Name && Name->getDecl()->getType()->isPointerType()
             ? dyn_cast<ParmVarDecl>(Name->getDecl())
             : nullptr;
}

/// Counts the uses of \p Parameter, and the assignments to \p Copy.
static unsigned countUses(const Stmt *Node, const Decl &Parameter,
                          const Decl &Copy) {
  if (!Node)
    return 0;
  unsigned Count = 0;
  if (const auto *Name = dyn_cast<DeclRefExpr>(Node))
    Count += Name->getDecl() == &Parameter;
  if (const auto *Binary = dyn_cast<BinaryOperator>(Node))
    Count += Binary->getOpcode() == BO_Assign &&
             Binary->getLHS()->getReferencedDeclOfCallee() == &Copy &&
             Binary->getType()->isPointerType();
  for (const Stmt *Child : Node->children())
    Count += countUses(Child, Parameter, Copy);
  return Count;
}

static void restrict(FunctionDecl &Function) {
  // A constructor's initializers use the parameters too.
  auto *Body = dyn_cast_if_present<CompoundStmt>(Function.getBody());
  if (!Body || isa<CXXConstructorDecl>(Function))
    return;
  for (Stmt *Statement :
       make_filter_range(Body->body(), llvm::IsaPred<DeclStmt>))
    for (Decl *D : cast<DeclStmt>(Statement)->decls()) {
      auto *Copy = dyn_cast<VarDecl>(D);
      if (!Copy || !Copy->getType().isRestrictQualified() ||
          !Copy->getType()->isPointerType() || !Copy->hasLocalStorage() ||
          !Copy->getInit())
        continue;
      ParmVarDecl *Parameter = baseParameter(Copy->getInit());
      if (Parameter && Parameter->getDeclContext() == &Function &&
          countUses(Body, *Parameter, *Copy) == 1)
        Parameter->setType(Parameter->getType().withRestrict());
    }
}

void restrictParameters(DeclaratorDecl &D) {
  if (auto *Function = dyn_cast<FunctionDecl>(&D);
      Function && D.getLangOpts().CUDAIsDevice)
    restrict(*Function);
}

} // namespace ptxlower
