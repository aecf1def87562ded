//===- ShortPointers.cpp - What -fcuda-short-ptr gets wrong ---------------===//

// With that flag, LLVM gives a pointer to shared, constant or local memory four
// bytes, while clang still counts eight. Copying an array of them overruns it.

#include "Sema/Checks.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace ptxlower {

static bool isShortPointer(QualType Type) {
  if (!Type->isPointerType())
    return false;
  LangAS Pointee = Type->getPointeeType().getAddressSpace();
  return isTargetAddressSpace(Pointee) &&
         toTargetAddressSpace(Pointee) > static_cast<unsigned>(Space::Global);
}

static bool hasArrayOfShortPointers(const ASTContext &AST, QualType Type) {
  QualType Element = AST.getBaseElementType(Type);
  if (Type->isArrayType() && isShortPointer(Element))
    return true;
  const CXXRecordDecl *Record = Element->getAsCXXRecordDecl();
  auto Has = [&](const auto &Part) {
    return hasArrayOfShortPointers(AST, Part.getType());
  };
  return Record && Record->hasDefinition() && !Record->isInvalidDecl() &&
         (llvm::any_of(Record->bases(), Has) ||
          llvm::any_of(llvm::make_pointee_range(Record->fields()), Has));
}

void checkShortPointers(Sema &S, const VarDecl &Variable) {
  if (S.getLangOpts().CUDAIsDevice &&
      S.Context.getTargetInfo().getTargetOpts().NVPTXUseShortPointers &&
      hasArrayOfShortPointers(S.Context, Variable.getType()))
    S.Diag(Variable.getLocation(), diag::err_fe_backend_plugin)
        << "with -fcuda-short-ptr, clang miscompiles an array of pointers "
           "that have an address space; use plain pointers, or drop the flag";
}

} // namespace ptxlower
