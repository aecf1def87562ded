//===- Conversions.cpp - The conversion functions of a derived class ------===//

// Clang lists them once, and may do so before the class has them all, when it
// weighs a function template for an argument of that class. Plain C++ seldom
// comes to that, but in CUDA clang weighs every template.
//
// This file reaches private members of clang 22's CXXRecordDecl.

#include "Dialect/Rules.h"

using namespace clang;

namespace ptxlower {

void listConversionsAgain(RuleContext &C, TagDecl &Complete) {
  auto *Class = dyn_cast<CXXRecordDecl>(&Complete);
  if (!Class || !Class->data().ComputedVisibleConversions)
    return;
  Class->data().ComputedVisibleConversions = false;
  Class->data().VisibleConversions.get(C.S.Context).clear();
}

} // namespace ptxlower
