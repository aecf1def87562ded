//===- OwnSpelling.cpp - A symbol spells its own template's signature -----===//

// Clang mangles an expression in a signature as the first equivalent one that
// it met, such as `Alias::size()` for `T::size()`. Which one that is differs
// between the two sides, and with a layer of the cache, so the host could ask
// for a kernel by another name than the device gave it.
//
// This file reaches private members of clang 22's expressions.

#include "Frontend/OwnSpelling.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace clang;

namespace ptxlower {
namespace {

/// Finds the scopes of the dependent names in a type.
class ScopeFinder : public DynamicRecursiveASTVisitor {
public:
  ScopeFinder(QualType T, const ASTContext &AST, bool IsWritten)
      : AST(AST), IsWritten(IsWritten) {
    ScopeFinder::TraverseType(T);
  }

  bool TraverseType(QualType T, bool = true) override {
    if (T.isNull() || !T->isInstantiationDependentType())
      return true;
    if (!IsWritten)
      T = T.getCanonicalType();
    return !Seen.insert(T.getTypePtr()).second ||
           (DynamicRecursiveASTVisitor::TraverseType(T) &&
            TraverseType(T.getSingleStepDesugaredType(AST)));
  }
  bool TraverseTypeLoc(TypeLoc Written, bool = true) override {
    return TraverseType(Written.getType());
  }
  bool VisitExpr(Expr *Name) override {
    NestedNameSpecifierLoc *Scope = nullptr;
    if (auto *Member = dyn_cast<DependentScopeDeclRefExpr>(Name))
      Scope = &Member->QualifierLoc;
    else if (auto *Overloads = dyn_cast<OverloadExpr>(Name))
      Scope = &Overloads->QualifierLoc;
    if (Scope)
      Name->Profile(Found.emplace_back(Scope, llvm::FoldingSetNodeID()).second,
                    AST, /*Canonical=*/true);
    return true;
  }

  /// Each with what its name means.
  SmallVector<std::pair<NestedNameSpecifierLoc *, llvm::FoldingSetNodeID>, 2>
      Found;

private:
  const ASTContext &AST;
  bool IsWritten;
  llvm::SmallPtrSet<const Type *, 32> Seen;
};

} // namespace

void keepOwnSpellings(ArrayRef<const FunctionDecl *> Functions) {
  llvm::SetVector<const FunctionDecl *> Patterns;
  for (bool OnlyKernels : {true, false})
    for (const FunctionDecl *Function : Functions)
      if (const FunctionTemplateDecl *Template = Function->getPrimaryTemplate();
          Template && (!OnlyKernels || Function->hasAttr<CUDAGlobalAttr>()))
        Patterns.insert(Template->getTemplatedDecl());

  llvm::DenseMap<NestedNameSpecifierLoc *, NestedNameSpecifierLoc> Spellings;
  for (const FunctionDecl *Pattern : Patterns) {
    const ASTContext &AST = Pattern->getASTContext();
    ScopeFinder Mangled(Pattern->getType(), AST, /*IsWritten=*/false);
    if (Mangled.Found.empty())
      continue;
    ScopeFinder Written(Pattern->getType(), AST, /*IsWritten=*/true);
    for (const auto &[Scope, Meaning] : Mangled.Found)
      for (const auto &[Own, OwnMeaning] : Written.Found)
        if (Meaning == OwnMeaning)
          Spellings.try_emplace(Scope, *Own);
  }
  for (auto [Scope, Own] : Spellings)
    *Scope = Own;
}

} // namespace ptxlower
