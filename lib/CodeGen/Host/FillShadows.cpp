//===- FillShadows.cpp - Values of const device variables on the host -----===//

// On the host, a device variable is a shadow that clang leaves undefined. With
// nvcc, a const one has its value there too, and host code may read it.
//
//   @table = internal constant [2 x i32] undef
//   @llvm.global.annotations = [{ptr @table, "ptxlower.value", …, {[1, 2]}}]
// =>
//   @table = internal constant [2 x i32] [i32 1, i32 2]

#include "Basic/Markers.h"
#include "CodeGen/Annotations.h"
#include "CodeGen/Passes.h"

using namespace llvm;

namespace ptxlower {

void fillShadows(Module &M, const PassContext &) {
  takeAnnotations(M, [](const Annotation &A) {
    auto *Shadow = dyn_cast<GlobalVariable>(A.Subject);
    if (!Shadow || A.Name != ShadowValueMarker)
      return false;
    Shadow->replaceInitializer(A.Arguments->getAggregateElement(0U));
    return true;
  });
}

} // namespace ptxlower
