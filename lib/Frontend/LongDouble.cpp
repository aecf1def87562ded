//===- LongDouble.cpp - The device lays long double out as the host does --===//

// Libraries take their widest alignment from this type. The narrow-long-double
// pass then computes with it as with a double.

#include "CodeGen/FloatingPoint.h"
#include "Frontend/GeneratedModule.h"
#include "Frontend/Subobjects.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace clang;

namespace ptxlower {
namespace {

/// Reaches protected members, for want of setters.
struct WideTarget : TargetInfo {
  static void widen(TargetInfo &Info) {
    Info.*&WideTarget::LongDoubleWidth = 128;
    Info.*&WideTarget::LongDoubleAlign = 128;
    Info.*&WideTarget::LongDoubleFormat = &llvm::APFloat::IEEEquad();
    Info.*&WideTarget::HasFloat128 = true;
  }
};

/// The IR has one type for this and long double.
struct Float128Finder : ConstDynamicRecursiveASTVisitor {
  bool VisitExpr(const Expr *E) override {
    if (!E->getType().isNull() && E->getType()->isFloat128Type())
      Place = E->getExprLoc();
    return Place.isInvalid();
  }
  SourceLocation Place;
};

} // namespace

void widenLongDouble(CompilerInstance &CI) {
  WideTarget::widen(CI.getTarget());
}

static bool reachesLongDouble(QualType T,
                              llvm::DenseSet<const Type *> &Followed) {
  return hasPart(T, [&](const Type &Part) {
    const Type *Real =
        Part.isAnyComplexType()
            ? Part.castAs<ComplexType>()->getElementType().getTypePtr()
            : &Part;
    return Real->isSpecificBuiltinType(BuiltinType::LongDouble) ||
           (Part.isPointerOrReferenceType() && Followed.insert(&Part).second &&
            reachesLongDouble(Part.getPointeeType(), Followed));
  });
}

static void rejectSharedValues(const GeneratedModule &M) {
  llvm::DenseSet<const Type *> Followed;
  auto Check = [&](const VarDecl &Shared) {
    if (reachesLongDouble(Shared.getType(), Followed))
      M.CI.getDiagnostics().Report(Shared.getLocation(),
                                   diag::err_fe_backend_unsupported)
          << "the host and the device cannot share the value of a 'long "
             "double', since its format differs; use 'double'";
  };
  for (llvm::Function &F : M.IR)
    if (F.hasKernelCallingConv())
      if (const auto *Kernel = dyn_cast_if_present<FunctionDecl>(
              M.Generator.GetDeclForMangledName(F.getName())))
        for (const ParmVarDecl *Parameter : Kernel->parameters())
          Check(*Parameter);
  for (llvm::GlobalVariable &Variable : M.IR.globals())
    if (Variable.isExternallyInitialized() && !Variable.use_empty())
      if (const auto *Declared = dyn_cast_if_present<VarDecl>(
              M.Generator.GetDeclForMangledName(Variable.getName())))
        Check(*Declared);
}

void checkLongDoubles(const GeneratedModule &M) {
  bool UsesValues = false;
  for (llvm::Function &F : M.IR) {
    UsesValues |= llvm::any_of(instructions(F), hasQuad);
    const Decl *D =
        UsesValues && llvm::any_of(instructions(F), computesWithQuad)
            ? M.Generator.GetDeclForMangledName(F.getName())
            : nullptr;
    if (Float128Finder Finder; D && !Finder.TraverseDecl(D))
      M.CI.getDiagnostics().Report(Finder.Place,
                                   diag::err_fe_backend_unsupported)
          << "device code cannot compute with '__float128'";
  }
  if (const TargetInfo *Host = M.CI.getAuxTarget();
      UsesValues && Host &&
      &Host->getLongDoubleFormat() != &llvm::APFloat::IEEEquad())
    rejectSharedValues(M);
}

} // namespace ptxlower
