//===- DeviceVariables.cpp - Device variables that the host can reach -----===//

// Clang emits and registers a variable only if it sees host code name it. But
// each side sees other host code, and the driver's API takes a name as a
// string.

#include "Basic/Markers.h"
#include "Dialect/Rules.h"
#include "Dialect/Sema/Variables.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace ptxlower {

/// In nvcc's PTX, the name of a global variable never tells its linkage.
static void keepName(ASTContext &AST, VarDecl &Variable) {
  if (!Variable.getDeclContext()->getRedeclContext()->isTranslationUnit() ||
      !Variable.getIdentifier() || isa<VarTemplateSpecializationDecl>(Variable))
    return;
  for (VarDecl *Each : Variable.redecls())
    if (!Each->hasAttr<AsmLabelAttr>())
      Each->addAttr(AsmLabelAttr::CreateImplicit(AST, Variable.getName()));
}

void exposeToHost(DeclaratorDecl &D) {
  if (!isDeviceVariable(D) || D.hasAttr<CUDASharedAttr>() ||
      !cast<VarDecl>(D).isFileVarDecl())
    return;
  auto &Variable = cast<VarDecl>(D);
  ASTContext &AST = Variable.getASTContext();
  const LangOptions &Language = AST.getLangOpts();
  bool IsConstant = Variable.getType().isConstant(AST);
  bool IsStatic = !Variable.isExternallyVisible();
  if (IsStatic && !Language.GPURelocatableDeviceCode)
    keepName(AST, Variable);
  // Libraries have many constants that no program asks for.
  if (!Variable.isThisDeclarationADefinition() ||
      (IsConstant &&
       (!holdsConstData(Variable) ||
        AST.getSourceManager().isInSystemHeader(Variable.getLocation()))))
    return;

  // This registers a definition that says `extern`, and gives a static variable
  // of relocatable code the same unique name on both sides.
  if (!IsStatic || Language.GPURelocatableDeviceCode)
    AST.CUDADeviceVarODRUsedByHost.insert(&Variable);
  if (!Language.CUDAIsDevice)
    return;
  if (!Variable.hasAttr<UsedAttr>() && (IsStatic || Variable.isInline()) &&
      !AST.getSourceManager().isInSystemHeader(Variable.getLocation()))
    Variable.addAttr(UsedAttr::CreateImplicit(AST));
  // Clang would fold a static variable that no device code writes.
  if (IsStatic && !IsConstant && !hasMarker(Variable, HostWritableMarker))
    Variable.addAttr(
        AnnotateAttr::CreateImplicit(AST, HostWritableMarker, nullptr, 0));
}

} // namespace ptxlower
