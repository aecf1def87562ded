//===- ConstantTables.cpp - const is not __constant__ ---------------------===//

// Clang puts a const device variable into constant memory, and nvcc into global
// memory. Constant memory holds only 64 KiB, and serves a warp one address at a
// time, which is slow for a lookup table.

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

/// Libraries have many tags and function objects that nothing ever reads. Clang
/// would emit each one that a function for both sides names.
static bool holdsData(const VarDecl &Variable) {
  const CXXRecordDecl *Class = Variable.getType()->getAsCXXRecordDecl();
  return !Class || !Class->hasDefinition() || !Class->isEmpty();
}

void keepInGlobalMemory(VarDecl &Variable) {
  const auto *Constant = Variable.getAttr<CUDAConstantAttr>();
  if ((Constant && !Constant->isImplicit()) ||
      Variable.hasAttr<CUDASharedAttr>() ||
      !Variable.getType().isConstant(Variable.getASTContext()) ||
      !holdsData(Variable))
    return;
  if (Variable.isStaticLocal() && !Variable.hasAttr<CUDADeviceAttr>())
    Variable.addAttr(CUDADeviceAttr::CreateImplicit(Variable.getASTContext()));
  if (Variable.isStaticLocal() || isWrittenDeviceVariable(Variable))
    Variable.dropAttr<CUDAConstantAttr>();
}

void noteUseByHost(ASTContext &AST, const DeclRefExpr &Name) {
  const auto *Variable = dyn_cast<VarDecl>(Name.getDecl());
  if (Variable && !Name.isNonOdrUse() && Variable->getType().isConstant(AST) &&
      isWrittenDeviceVariable(*Variable) && holdsData(*Variable) &&
      !Variable->hasExternalStorage())
    AST.CUDADeviceVarODRUsedByHost.insert(Variable);
}

} // namespace ptxlower
