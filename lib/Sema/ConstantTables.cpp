//===- ConstantTables.cpp - const variables of the device -----------------===//

// Clang puts a const device variable into constant memory, and nvcc into global
// memory. Constant memory holds only 64 KiB, and serves a warp one address at a
// time, which is slow for a lookup table.

#include "Basic/Markers.h"
#include "Sema/Visits.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/Expr.h"

using namespace clang;

namespace ptxlower {

static bool isWrittenDeviceVariable(const VarDecl &Variable) {
  const auto *Device = Variable.getAttr<CUDADeviceAttr>();
  return Device && !Device->isImplicit() && !Variable.isStaticLocal();
}

static bool isWrittenConstantVariable(const VarDecl &Variable) {
  const auto *Constant = Variable.getAttr<CUDAConstantAttr>();
  return Constant && !Constant->isImplicit();
}

bool holdsConstData(const VarDecl &Variable) {
  if (!Variable.getType().isConstant(Variable.getASTContext()))
    return false;
  const CXXRecordDecl *Class = Variable.getType()->getAsCXXRecordDecl();
  return !Class || !Class->hasDefinition() || !Class->isEmpty();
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

void keepInGlobalMemory(VarDecl &Variable) {
  if (isWrittenConstantVariable(Variable) ||
      Variable.hasAttr<CUDASharedAttr>() || !holdsConstData(Variable))
    return;
  if (Variable.isStaticLocal() && !Variable.hasAttr<CUDADeviceAttr>())
    Variable.addAttr(CUDADeviceAttr::CreateImplicit(Variable.getASTContext()));
  if (Variable.isStaticLocal() || isWrittenDeviceVariable(Variable))
    Variable.dropAttr<CUDAConstantAttr>();
}

void keepValueOnHost(VarDecl &Variable) {
  ASTContext &AST = Variable.getASTContext();
  if ((!isWrittenDeviceVariable(Variable) &&
       !isWrittenConstantVariable(Variable)) ||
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

void noteUseByHost(ASTContext &AST, const DeclRefExpr &Name) {
  const auto *Variable = dyn_cast<VarDecl>(Name.getDecl());
  if (Variable && !Name.isNonOdrUse() && isWrittenDeviceVariable(*Variable) &&
      holdsConstData(*Variable) && !Variable->hasExternalStorage())
    AST.CUDADeviceVarODRUsedByHost.insert(Variable);
}

} // namespace ptxlower
