//===- LibraryTemplates.cpp - Instantiations that no program changes ------===//

#include "Frontend/LibraryTemplates.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace ptxlower {
namespace {

class Checker {
public:
  bool accepts(const Decl &D);
  bool accepts(QualType T);

private:
  bool accepts(ArrayRef<TemplateArgument> Arguments);

  /// Keeps the walk linear. One rejection ends it, so all of these passed.
  llvm::SmallPtrSet<const Decl *, 16> Visited;
};

} // namespace

static bool isLibraryNamespace(const NamespaceDecl &Namespace) {
  static constexpr StringRef Closed[] = {
#define CLOSED_NAMESPACE(NAME) NAME,
#include "Dialect/LibraryQuirks.def"
  };
  StringRef Name = Namespace.getName();
  return Name.starts_with("__") || llvm::is_contained(Closed, Name);
}

static ArrayRef<TemplateArgument> argumentsOf(const Decl &D) {
  if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(&D))
    return Class->getTemplateArgs().asArray();
  if (const auto *Variable = dyn_cast<VarTemplateSpecializationDecl>(&D))
    return Variable->getTemplateArgs().asArray();
  if (const auto *Function = dyn_cast<FunctionDecl>(&D))
    if (const auto *List = Function->getTemplateSpecializationArgs())
      return List->asArray();
  return {};
}

bool Checker::accepts(QualType T) {
  const Type *Plain = T.getCanonicalType()->getBaseElementTypeUnsafe();
  if (Plain->isPointerOrReferenceType())
    return accepts(Plain->getPointeeType());
  if (const auto *Function = dyn_cast<FunctionProtoType>(Plain))
    return accepts(Function->getReturnType()) &&
           llvm::all_of(Function->param_types(),
                        [&](QualType Parameter) { return accepts(Parameter); });
  if (const TagDecl *Tag = Plain->getAsTagDecl())
    return accepts(*Tag);
  return isa<BuiltinType, ComplexType, VectorType>(Plain);
}

bool Checker::accepts(ArrayRef<TemplateArgument> Arguments) {
  return llvm::all_of(Arguments, [&](const TemplateArgument &Argument) {
    switch (Argument.getKind()) {
    case TemplateArgument::Type:
      return accepts(Argument.getAsType());
    case TemplateArgument::Integral:
      return accepts(Argument.getIntegralType());
    case TemplateArgument::Pack:
      return accepts(Argument.getPackAsArray());
    case TemplateArgument::Template: {
      const TemplateDecl *Named = Argument.getAsTemplate().getAsTemplateDecl();
      return Named && accepts(*Named);
    }
    default:
      return false;
    }
  });
}

bool Checker::accepts(const Decl &D) {
  if (!Visited.insert(&D).second)
    return true;
  const DeclContext *Parent = D.getDeclContext()->getRedeclContext();
  if (const auto *Namespace = dyn_cast<NamespaceDecl>(&D))
    return Parent->isTranslationUnit() ? isLibraryNamespace(*Namespace)
                                       : accepts(*cast<Decl>(Parent));
  return !Parent->isTranslationUnit() && accepts(*cast<Decl>(Parent)) &&
         D.getASTContext().getSourceManager().isInSystemHeader(
             D.getLocation()) &&
         accepts(argumentsOf(D));
}

bool belongsToLibrary(const Decl &D) { return Checker().accepts(D); }

static bool mayTakeLibraryType(const ParmVarDecl *Parameter) {
  QualType T = Parameter->getType().getNonReferenceType().getCanonicalType();
  if (const auto *Generic = dyn_cast<TemplateSpecializationType>(T))
    if (const TemplateDecl *Named =
            Generic->getTemplateName().getAsTemplateDecl())
      return isa<TemplateTemplateParmDecl>(Named) || belongsToLibrary(*Named);
  return T->isDependentType() || Checker().accepts(T);
}

bool overloadsLibraryFunction(const Decl &D) {
  const SourceManager &SM = D.getASTContext().getSourceManager();
  auto IsSystems = [&](const Decl *Each) {
    return SM.isInSystemHeader(Each->getLocation());
  };
  if (const auto *Namespace = dyn_cast<NamespaceDecl>(&D);
      (Namespace && belongsToLibrary(*Namespace)) || isa<LinkageSpecDecl>(D))
    return !IsSystems(&D) &&
           llvm::any_of(cast<DeclContext>(D).noload_decls(), [](Decl *Member) {
             return overloadsLibraryFunction(*Member);
           });
  const FunctionDecl *Function = D.getAsFunction();
  const DeclContext *Scope = D.getDeclContext()->getRedeclContext();
  if (!Function || Function->getPreviousDecl() || !Scope->isNamespace() ||
      Function->isFunctionTemplateSpecialization() || IsSystems(&D) ||
      !belongsToLibrary(*cast<Decl>(Scope)))
    return false;
  return llvm::all_of(Function->parameters(), mayTakeLibraryType) &&
         llvm::any_of(Scope->lookup(Function->getDeclName()), IsSystems);
}

bool isLibraryInstantiation(const Decl &D) {
  TemplateSpecializationKind How = TSK_Undeclared;
  if (const auto *Function = dyn_cast<FunctionDecl>(&D))
    How = Function->getTemplateSpecializationKind();
  else if (const auto *Variable = dyn_cast<VarDecl>(&D))
    How = Variable->getTemplateSpecializationKind();
  // An inline function is instantiated in spite of `extern template`.
  return (How == TSK_ImplicitInstantiation ||
          How == TSK_ExplicitInstantiationDeclaration) &&
         belongsToLibrary(D);
}

} // namespace ptxlower
