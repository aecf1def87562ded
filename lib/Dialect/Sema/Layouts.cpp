//===- Layouts.cpp - Whose padding a derived class may use ----------------===//

// The ABI keeps the tail padding of a POD to itself. From C++20 on, GCC takes
// no class with a declared constructor for one, even if that is defaulted or
// deleted.
//
// This file reaches a private member of clang 22's CXXRecordDecl.

#include "Dialect/Rules.h"

using namespace clang;

namespace ptxlower {

void layOutAsGCC(RuleContext &C, TagDecl &Complete) {
  auto *Class = dyn_cast<CXXRecordDecl>(&Complete);
  if (Class && C.S.getLangOpts().CPlusPlus20 && !C.Language.GCC.empty() &&
      Class->hasUserDeclaredConstructor())
    Class->data().PlainOldData = false;
}

/// The body of a member may have the class laid out before it is complete.
bool layOutAsGCC(RuleContext &C, FunctionDecl &New) {
  if (auto *Constructor = dyn_cast<CXXConstructorDecl>(&New);
      Constructor && C.S.getLangOpts().CPlusPlus20 && !C.Language.GCC.empty())
    Constructor->getParent()->data().PlainOldData = false;
  return false;
}

} // namespace ptxlower
