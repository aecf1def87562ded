//===- ConstantCalls.cpp - Evaluates calls of constexpr functions ---------===//

#include "Frontend/ConstantCalls.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/TimeProfiler.h"

using namespace clang;

namespace ptxlower {

/// An address might be that of a temporary, or one that only CodeGen can place.
static bool isPlainData(const APValue &Value) {
  auto All = [](unsigned Count, auto Part) {
    return llvm::all_of(llvm::seq(Count),
                        [&](unsigned I) { return isPlainData(Part(I)); });
  };
  switch (Value.getKind()) {
  case APValue::Int:
  case APValue::Float:
    return true;
  case APValue::Array:
    return All(Value.getArrayInitializedElts(),
               [&](unsigned I) -> auto & {
                 return Value.getArrayInitializedElt(I);
               }) &&
           (!Value.hasArrayFiller() || isPlainData(Value.getArrayFiller()));
  case APValue::Struct:
    return All(Value.getStructNumBases(),
               [&](unsigned I) -> auto & { return Value.getStructBase(I); }) &&
           All(Value.getStructNumFields(),
               [&](unsigned I) -> auto & { return Value.getStructField(I); });
  default:
    return false;
  }
}

/// Null unless \p Node is a call that does nothing but give a constant.
static Expr *fold(Stmt &Node) {
  auto *Call = dyn_cast<CallExpr>(&Node);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  if (!Callee || !Callee->isConstexpr() || Callee->getBuiltinID() ||
      !Call->isPRValue() || Call->isValueDependent())
    return nullptr;
  ASTContext &AST = Callee->getASTContext();
  QualType T = Call->getType();
  // CodeGen would store a larger value member by member.
  constexpr CharUnits::QuantityType MaxBytes = 256;
  if (!T.isTriviallyCopyableType(AST) ||
      AST.getTypeSizeInChars(T).getQuantity() > MaxBytes)
    return nullptr;
  SmallVector<PartialDiagnosticAt> Objections;
  Expr::EvalResult Result;
  Result.Diag = &Objections;
  // From C++23 on, a call may be given a reference whose target is unknown.
  auto &Language = const_cast<LangOptions &>(AST.getLangOpts());
  bool WasCXX23 = Language.CPlusPlus23;
  Language.CPlusPlus23 = true;
  bool HasValue = Call->EvaluateAsRValue(Result, AST);
  Language.CPlusPlus23 = WasCXX23;
  if (!HasValue || !Objections.empty() || Result.HasSideEffects ||
      !isPlainData(Result.Val))
    return nullptr;
  return ConstantExpr::Create(AST, Call, Result.Val);
}

static const Decl *functionNamedBy(const Stmt &Node) {
  if (const auto *Name = dyn_cast<DeclRefExpr>(&Node))
    return Name->getDecl();
  if (const auto *Member = dyn_cast<MemberExpr>(&Node))
    return Member->getMemberDecl();
  const auto *Construction = dyn_cast<CXXConstructExpr>(&Node);
  return Construction ? Construction->getConstructor() : nullptr;
}

/// Its code does not run here, or is shared with other places.
static bool isLeftAlone(const Stmt &Node) {
  return isa<ConstantExpr, LambdaExpr, UnaryExprOrTypeTraitExpr,
             CXXNoexceptExpr, RequiresExpr, CXXTypeidExpr, PseudoObjectExpr>(
      Node);
}

std::vector<const FunctionDecl *>
foldConstantCalls(ArrayRef<const FunctionDecl *> Roots) {
  llvm::TimeTraceScope Time("FoldConstantCalls");
  llvm::SetVector<const FunctionDecl *> Reached(Roots.begin(), Roots.end());
  SmallVector<Stmt *> Stack;
  auto Enter = [&](Stmt *&Node) {
    if (!Node || isLeftAlone(*Node))
      return;
    if (Expr *Value = fold(*Node))
      Node = Value;
    else
      Stack.push_back(Node);
  };
  for (size_t I = 0; I < Reached.size(); ++I) {
    Stack = {Reached[I]->getBody()};
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Reached[I]))
      for (const CXXCtorInitializer *Initializer : Constructor->inits())
        Stack.push_back(Initializer->getInit());
    while (!Stack.empty()) {
      Stmt *Node = Stack.pop_back_val();
      if (!Node)
        continue;
      if (const auto *Named =
              dyn_cast_if_present<FunctionDecl>(functionNamedBy(*Node));
          Named && Named->hasBody(Named) && !Named->isDependentContext())
        Reached.insert(Named);
      if (auto *Declarations = dyn_cast<DeclStmt>(Node)) {
        // The value of a constant may yet be asked for, as C++ defines it.
        for (Decl *D : Declarations->decls())
          if (auto *Variable = dyn_cast<VarDecl>(D);
              Variable && Variable->hasInit() && Variable->hasLocalStorage() &&
              !Variable->hasConstantInitialization())
            Enter(*Variable->getInitAddress());
      } else {
        llvm::for_each(Node->children(), Enter);
      }
    }
  }
  return {Reached.begin(), Reached.end()};
}

} // namespace ptxlower
