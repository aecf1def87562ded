//===- ConstantTables.cpp - const variables of the device -----------------===//

// Clang puts a const device variable into constant memory, and nvcc into global
// memory. Constant memory holds only 64 KiB, and serves a warp one address at a
// time, which is slow for a lookup table.

#include "Basic/Markers.h"
#include "Dialect/Rules.h"
#include "Dialect/Sema/Variables.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/Expr.h"

using namespace clang;

namespace ptxlower {

static bool isWrittenDeviceVariable(const VarDecl &Variable) {
  return isWrittenAs<CUDADeviceAttr>(Variable) && !Variable.isStaticLocal();
}

static bool isOnlyOnDevice(const ValueDecl *D) {
  const auto *Function = dyn_cast_if_present<FunctionDecl>(D);
  if (!Function)
    return false;
  // Clang puts every lambda on both sides, whatever its body calls.
  const auto *Method = dyn_cast<CXXMethodDecl>(Function);
  return (Method && Method->getParent()->isLambda()) ||
         (Function->hasAttr<CUDADeviceAttr>() &&
          !Function->hasAttr<CUDAHostAttr>());
}

/// The host has no such thing as the address of a device function.
static void clearDeviceFunctions(APValue &Value) {
  if (Value.isArray()) {
    for (unsigned I : llvm::seq(Value.getArrayInitializedElts()))
      clearDeviceFunctions(Value.getArrayInitializedElt(I));
    if (Value.hasArrayFiller())
      clearDeviceFunctions(Value.getArrayFiller());
  } else if (Value.isStruct()) {
    for (unsigned I : llvm::seq(Value.getStructNumBases()))
      clearDeviceFunctions(Value.getStructBase(I));
    for (unsigned I : llvm::seq(Value.getStructNumFields()))
      clearDeviceFunctions(Value.getStructField(I));
  } else if (Value.isUnion()) {
    clearDeviceFunctions(Value.getUnionValue());
  } else if (Value.isMemberPointer() &&
             isOnlyOnDevice(Value.getMemberPointerDecl())) {
    Value = APValue(static_cast<const ValueDecl *>(nullptr), false, {});
  } else if (Value.isLValue() &&
             isOnlyOnDevice(
                 Value.getLValueBase().dyn_cast<const ValueDecl *>())) {
    Value = APValue(APValue::LValueBase(), CharUnits::Zero(),
                    APValue::NoLValuePath(), /*IsNullPtr=*/true);
  }
}

static void keepInGlobalMemory(VarDecl &Variable) {
  if (isWrittenAs<CUDAConstantAttr>(Variable) ||
      Variable.hasAttr<CUDASharedAttr>() || !holdsConstData(Variable))
    return;
  if (Variable.isStaticLocal() && !Variable.hasAttr<CUDADeviceAttr>())
    Variable.addAttr(CUDADeviceAttr::CreateImplicit(Variable.getASTContext()));
  if (Variable.isStaticLocal() || isWrittenDeviceVariable(Variable))
    Variable.dropAttr<CUDAConstantAttr>();
}

/// Records the value of a const device variable for its shadow.
static void keepValueOnHost(VarDecl &Variable) {
  ASTContext &AST = Variable.getASTContext();
  if ((!isWrittenDeviceVariable(Variable) &&
       !isWrittenAs<CUDAConstantAttr>(Variable)) ||
      !holdsConstData(Variable) || !Variable.hasInit() ||
      Variable.getInit()->containsErrors() ||
      hasMarker(Variable, ShadowValueMarker))
    return;
  if (const APValue *Initial = Variable.evaluateValue()) {
    APValue Value = *Initial;
    clearDeviceFunctions(Value);
    Expr *Argument = ConstantExpr::Create(AST, Variable.getInit(), Value);
    Variable.addAttr(
        AnnotateAttr::CreateImplicit(AST, ShadowValueMarker, &Argument, 1));
  }
}

/// Has a const __device__ variable emitted, since the host may ask for it.
static void noteUseByHost(ASTContext &AST, const DeclRefExpr &Name) {
  const auto *Variable = dyn_cast<VarDecl>(Name.getDecl());
  if (Variable && !Name.isNonOdrUse() && isWrittenDeviceVariable(*Variable) &&
      holdsConstData(*Variable) && !Variable->hasExternalStorage())
    AST.CUDADeviceVarODRUsedByHost.insert(Variable);
}

void placeConstants(RuleContext &C, Stmt &Node, const CodePlace &Place) {
  if (Place.RunsOnDevice)
    for (VarDecl *Variable : localVariables(Node))
      keepInGlobalMemory(*Variable);
  else if (const auto *Name = dyn_cast<DeclRefExpr>(&Node);
           Name && C.S.getLangOpts().CUDAIsDevice)
    noteUseByHost(C.S.Context, *Name);
}

void placeConstants(DeclaratorDecl &D) {
  if (auto *Variable = dyn_cast<VarDecl>(&D))
    D.getLangOpts().CUDAIsDevice ? keepInGlobalMemory(*Variable)
                                 : keepValueOnHost(*Variable);
}

void placeUnmarkedTables(DeclaratorDecl &D) {
  if (!isa<VarDecl>(D) || !D.hasAttr<CUDAConstantAttr>() ||
      isDeviceVariable(D) || D.getType()->isScalarType() ||
      !holdsConstData(cast<VarDecl>(D)))
    return;
  D.dropAttr<CUDAConstantAttr>();
  D.addAttr(CUDADeviceAttr::CreateImplicit(D.getASTContext()));
}

} // namespace ptxlower
