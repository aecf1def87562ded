//===- Subobjects.h - Asks a question of each part of a type --------------===//

#ifndef PTXLOWER_FRONTEND_SUBOBJECTS_H
#define PTXLOWER_FRONTEND_SUBOBJECTS_H

#include "clang/AST/DeclCXX.h"

namespace ptxlower {

/// Whether \p Holds is true of \p T, or of the type of one of its subobjects.
inline bool hasPart(clang::QualType T,
                    llvm::function_ref<bool(const clang::Type &)> Holds) {
  const clang::Type *Element = T.getCanonicalType()->getBaseElementTypeUnsafe();
  if (Holds(*Element))
    return true;
  const clang::CXXRecordDecl *Class = Element->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition())
    return false;
  return llvm::any_of(Class->bases(),
                      [&](const clang::CXXBaseSpecifier &Base) {
                        return hasPart(Base.getType(), Holds);
                      }) ||
         llvm::any_of(Class->getDefinition()->fields(),
                      [&](const clang::FieldDecl *Field) {
                        return hasPart(Field->getType(), Holds);
                      });
}

} // namespace ptxlower

#endif // PTXLOWER_FRONTEND_SUBOBJECTS_H
