//===- GCCNames.cpp - The host's symbols, as GCC mangles them -------------===//

// Clang mangles a name in a template's signature as it is written, and GCC by
// what it means:
//
//   std::is_integral<T>::value   sr3std11is_integralIT_EE5value
//   srSt11is_integralIT_E5value std::is_integral_v<T>
//   sr3stdE13is_integral_vIT_E       13is_integral_vIT_E
//
// Once the module exists, the signatures are rewritten so that clang's mangler
// gives the second form. This file reaches private members of clang 22's
// expressions.

#include "Frontend/GeneratedModule.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/Mangle.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/IR/Module.h"

using namespace clang;

namespace ptxlower {

namespace {

class Resolver : public DynamicRecursiveASTVisitor {
public:
  explicit Resolver(ASTContext &AST) : AST(AST) {}

  /// The mangler reads the canonical type, which has expressions of its own.
  bool TraverseType(QualType T, bool = true) override {
    return T.isNull() || !T->isInstantiationDependentType() ||
           !Seen.insert(T.getCanonicalType().getTypePtr()).second ||
           DynamicRecursiveASTVisitor::TraverseType(T.getCanonicalType());
  }
  bool TraverseTypeLoc(TypeLoc Written, bool = true) override {
    return TraverseType(Written.getType());
  }

  bool
  VisitDependentScopeDeclRefExpr(DependentScopeDeclRefExpr *Name) override {
    Name->QualifierLoc = resolve(Name->getQualifierLoc());
    return true;
  }
  bool VisitUnresolvedLookupExpr(UnresolvedLookupExpr *Name) override {
    static_cast<OverloadExpr *>(Name)->QualifierLoc =
        resolve(Name->getQualifierLoc());
    return true;
  }

private:
  /// A namespace is left out. A class becomes sugar that clang mangles as a
  /// type.
  NestedNameSpecifierLoc resolve(NestedNameSpecifierLoc Written) {
    NestedNameSpecifier Scope = Written.getNestedNameSpecifier();
    if (Scope.getKind() != NestedNameSpecifier::Kind::Type)
      return {};
    QualType Class = AST.getCanonicalType(QualType(Scope.getAsType(), 0));
    NestedNameSpecifierLocBuilder Builder;
    Builder.MakeTrivial(
        AST,
        NestedNameSpecifier(
            AST.getTypeOfType(Class, TypeOfKind::Qualified).getTypePtr()),
        {});
    return Builder.getWithLocInContext(AST);
  }

  ASTContext &AST;
  llvm::SmallPtrSet<const Type *, 32> Seen;
};

} // namespace

static std::string mangle(MangleContext &Mangler, GlobalDecl D) {
  std::string Name;
  llvm::raw_string_ostream OS(Name);
  Mangler.mangleName(D, OS);
  return Name;
}

/// Null unless clang's mangler gives \p Symbol just that name again.
static GlobalDecl declarationOf(const GeneratedModule &M,
                                MangleContext &Mangler,
                                const llvm::GlobalValue &Symbol) {
  const auto *D = dyn_cast_if_present<FunctionDecl>(
      M.Generator.GetDeclForMangledName(Symbol.getName()));
  if (!D || !D->getPrimaryTemplate())
    return {};
  SmallVector<GlobalDecl, 2> Variants;
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(D))
    Variants = {{Constructor, Ctor_Complete}, {Constructor, Ctor_Base}};
  else
    Variants = {GlobalDecl(D)};
  for (GlobalDecl Each : Variants)
    if (mangle(Mangler, Each) == Symbol.getName())
      return Each;
  return {};
}

/// Two templates that only their constraints tell apart cannot both have GCC's
/// name.
static void rename(llvm::GlobalValue &Symbol, const std::string &Name) {
  llvm::Module &IR = *Symbol.getParent();
  if (IR.getNamedValue(Name))
    return;
  if (llvm::Comdat *Old = Symbol.getComdat();
      Old && Old->getName() == Symbol.getName()) {
    llvm::Comdat *New = IR.getOrInsertComdat(Name);
    for (llvm::GlobalObject *Member : llvm::to_vector(Old->getUsers()))
      Member->setComdat(New);
  }
  Symbol.setName(Name);
}

void mangleAsGCC(const GeneratedModule &M, llvm::VersionTuple GCC) {
  ASTContext &AST = M.CI.getASTContext();
  std::unique_ptr<MangleContext> Mangler(AST.createMangleContext());
  // GCC 14 began to mangle constraints, as clang 18 did.
  bool HasConstraints = GCC.getMajor() >= 14;
  SmallVector<std::pair<llvm::GlobalValue *, GlobalDecl>> Functions;
  SmallVector<llvm::GlobalValue *> Locals;
  for (llvm::GlobalValue &Symbol : M.IR.global_values()) {
    StringRef Name = Symbol.getName();
    if (Symbol.hasLocalLinkage() ||
        (!HasConstraints && !Name.contains("sr") && !Name.contains("gs")))
      continue;
    if (Name.starts_with("_ZZ") || Name.starts_with("_ZGVZ"))
      Locals.push_back(&Symbol);
    else if (GlobalDecl D = declarationOf(M, *Mangler, Symbol); D.getDecl())
      Functions.emplace_back(&Symbol, D);
  }

  Resolver Names(AST);
  for (auto [Symbol, D] : Functions)
    Names.TraverseType(cast<FunctionDecl>(D.getDecl())
                           ->getPrimaryTemplate()
                           ->getTemplatedDecl()
                           ->getType());
  LangOptions &Language = M.CI.getLangOpts();
  LangOptions::ClangABI Before = Language.getClangABICompat();
  if (HasConstraints)
    Language.setClangABICompat(LangOptions::ClangABI::Latest);
  for (auto [Symbol, D] : Functions) {
    std::string Old = Symbol->getName().drop_front(2).str();
    std::string New = mangle(*Mangler, D);
    rename(*Symbol, New);
    // A function's static variables must be one with those in GCC's objects.
    for (llvm::GlobalValue *Local : Locals)
      if (auto [Start, End] = Local->getName().split(Old);
          !End.empty() && isa<llvm::GlobalVariable>(Local))
        rename(*Local, (Start + StringRef(New).drop_front(2) + End).str());
  }
  Language.setClangABICompat(Before);
}

} // namespace ptxlower
