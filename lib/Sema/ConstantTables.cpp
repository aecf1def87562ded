//===- ConstantTables.cpp - const variables of the device -----------------===//

// Clang puts a const device variable into constant memory, and nvcc into global
// memory. Constant memory holds only 64 KiB, and serves a warp one address at a
// time, which is slow for a lookup table.

#include "CodeGen/Markers.h"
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

/// Libraries have many tags and function objects that nothing ever reads. Clang
/// would emit each one that a function for both sides names.
static bool holdsConstData(const VarDecl &Variable) {
  if (!Variable.getType().isConstant(Variable.getASTContext()))
    return false;
  const CXXRecordDecl *Class = Variable.getType()->getAsCXXRecordDecl();
  return !Class || !Class->hasDefinition() || !Class->isEmpty();
}

/// The host has no such thing as the address of a device function.
static bool namesFunction(const APValue &Value) {
  auto AnyOf = [](unsigned Count, auto Part) {
    return llvm::any_of(llvm::seq(Count),
                        [&](unsigned I) { return namesFunction(Part(I)); });
  };
  if (Value.isArray())
    return AnyOf(Value.getArrayInitializedElts(),
                 [&](unsigned I) -> auto & {
                   return Value.getArrayInitializedElt(I);
                 }) ||
           (Value.hasArrayFiller() && namesFunction(Value.getArrayFiller()));
  if (Value.isStruct())
    return AnyOf(
               Value.getStructNumBases(),
               [&](unsigned I) -> auto & { return Value.getStructBase(I); }) ||
           AnyOf(Value.getStructNumFields(),
                 [&](unsigned I) -> auto & { return Value.getStructField(I); });
  if (Value.isUnion())
    return namesFunction(Value.getUnionValue());
  return Value.isMemberPointer() ||
         (Value.isLValue() &&
          isa_and_present<FunctionDecl>(
              Value.getLValueBase().dyn_cast<const ValueDecl *>()));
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
      Variable.getInit()->containsErrors() || Variable.hasAttr<AnnotateAttr>())
    return;
  if (const APValue *Value = Variable.evaluateValue();
      Value && !namesFunction(*Value)) {
    Expr *Argument = ConstantExpr::Create(AST, Variable.getInit(), *Value);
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
