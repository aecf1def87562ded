//===- Variables.h - Helpers for the rules on device variables ------------===//

#ifndef PTXLOWER_DIALECT_SEMA_VARIABLES_H
#define PTXLOWER_DIALECT_SEMA_VARIABLES_H

#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"

namespace ptxlower {

/// Whether the source itself gives \p D one of these attributes.
template <typename... Spaces> bool isWrittenAs(const clang::Decl &D) {
  return llvm::any_of(D.attrs(), [](const clang::Attr *A) {
    return llvm::isa<Spaces...>(A) && !A->isImplicit();
  });
}

inline bool isDeviceVariable(const clang::Decl &D) {
  return llvm::isa<clang::VarDecl>(D) &&
         isWrittenAs<clang::CUDADeviceAttr, clang::CUDAConstantAttr>(D);
}

inline bool hasMarker(const clang::Decl &D, llvm::StringRef Marker) {
  return llvm::any_of(
      D.specific_attrs<clang::AnnotateAttr>(),
      [&](const auto *Each) { return Each->getAnnotation() == Marker; });
}

/// False for the tags and function objects of libraries, which nothing reads.
inline bool holdsConstData(const clang::VarDecl &Variable) {
  if (!Variable.getType().isConstant(Variable.getASTContext()))
    return false;
  const clang::CXXRecordDecl *Class = Variable.getType()->getAsCXXRecordDecl();
  return !Class || !Class->hasDefinition() || !Class->isEmpty();
}

} // namespace ptxlower

#endif // PTXLOWER_DIALECT_SEMA_VARIABLES_H
