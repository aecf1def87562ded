//===- SharedVariables.cpp - __shared__ variables with constructors -------===//

// Clang refuses a __shared__ variable whose constructor does anything, while
// nvcc leaves it unconstructed; cuda::barrier depends on that. Sema builds no
// initializer for an alias, so such a variable poses as one until CodeGen.

#include "Dialect/Engine.h"
#include "Dialect/Rules.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Lex/Lexer.h"
#include "clang/Sema/ParsedAttr.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace ptxlower {
namespace {

struct UnconstructedAttribute : ParsedAttrInfo {
  UnconstructedAttribute() {
    static constexpr Spelling Names[] = {
        {ParsedAttr::AS_GNU, "ptxlower_unconstructed"}};
    Spellings = Names;
  }

  AttrHandling handleDeclAttribute(Sema &S, Decl *D,
                                   const ParsedAttr &) const override {
    auto *Variable = dyn_cast<VarDecl>(D);
    if (!Variable || !Variable->isLocalVarDecl())
      return AttributeApplied;
    // Clang does this later, and until then refuses a __device__ that follows.
    if (Variable->getStorageClass() == SC_None)
      Variable->setStorageClass(SC_Static);
    if (!Variable->hasExternalStorage() && !isInitialized(S, *Variable)) {
      QualType Element = S.Context.getBaseElementType(Variable->getType());
      if (Element->isDependentType() || Element->isRecordType())
        Variable->addAttr(AliasAttr::CreateImplicit(S.Context, ""));
    }
    return AttributeApplied;
  }

  /// Clang's own error is the right one for an explicit initializer.
  static bool isInitialized(Sema &S, const VarDecl &Variable) {
    std::optional<Token> Next = tokenAfter(S, Variable.getEndLoc());
    return Next && Next->isOneOf(tok::equal, tok::l_brace, tok::l_paren);
  }
};

} // namespace

void registerSharedAttribute() {
  static ParsedAttrInfoRegistry::Add<UnconstructedAttribute> Entry(
      "ptxlower-shared", "");
}

static bool initializesMembers(const CXXRecordDecl &Class) {
  return Class.hasInClassInitializer() ||
         llvm::any_of(Class.ctors(), [](const CXXConstructorDecl *Constructor) {
           const FunctionDecl *Definition =
               Constructor->isDefaultConstructor()
                   ? Constructor->getTemplateInstantiationPattern()
                   : nullptr;
           if (!Definition && Constructor->isDefaultConstructor())
             Definition = Constructor->getDefinition();
           const auto *Defined =
               dyn_cast_if_present<CXXConstructorDecl>(Definition);
           return Defined && Defined->isUserProvided() &&
                  (!Defined->hasTrivialBody() ||
                   llvm::any_of(Defined->inits(),
                                [](const CXXCtorInitializer *Init) {
                                  return Init->isWritten();
                                }));
         });
}

static void finishSharedVariable(Sema &S, VarDecl &Variable) {
  if (!Variable.hasAttr<CUDASharedAttr>() || !Variable.hasAttr<AliasAttr>() ||
      Variable.isTemplated())
    return;
  Variable.dropAttr<AliasAttr>();
  if (S.RequireCompleteType(Variable.getLocation(), Variable.getType(),
                            diag::err_typecheck_decl_incomplete_type))
    return;
  // The toolkit's types, such as cuda::barrier, are made to be used this way.
  const CXXRecordDecl *Class =
      S.Context.getBaseElementType(Variable.getType())->getAsCXXRecordDecl();
  if (Class && !S.getSourceManager().isInSystemHeader(Class->getLocation()) &&
      initializesMembers(*Class))
    S.Diag(Variable.getLocation(), diag::warn_fe_backend_plugin)
        << "no constructor runs for __shared__ variable '" +
               Variable.getName().str() + "'; initialize it in the kernel";
}

void leaveSharedUnconstructed(RuleContext &C, Stmt &Node, const CodePlace &) {
  for (VarDecl *Variable : localVariables(Node))
    finishSharedVariable(C.S, *Variable);
}

} // namespace ptxlower
