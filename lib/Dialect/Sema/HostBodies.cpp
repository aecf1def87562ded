//===- HostBodies.cpp - Host code in the device's compile -----------------===//

// nvcc's compile for the device does not ask what host code calls. Clang's
// does, and fails where __CUDA_ARCH__ has made a function the device's alone.
// So once such a function is complete, that compile also takes it for the
// host's. The host's own compile still refuses the call.

#include "Dialect/Rules.h"
#include "Dialect/Sema/Spaces.h"

using namespace clang;

namespace ptxlower {

void showDeviceFunctionsToHost(RuleContext &C, AtEnd) {
  for (FunctionDecl *Function : std::exchange(C.DeviceFunctions, {}))
    if (!Function->hasAttr<CUDAHostAttr>())
      Function->addAttr(CUDAHostAttr::CreateImplicit(C.S.Context));
}

bool showDeviceFunctionsToHost(RuleContext &C, FunctionDecl &New) {
  if (!C.S.getLangOpts().CUDAIsDevice ||
      C.S.getCurFunctionDecl(/*AllowLambda=*/true))
    return false;
  showDeviceFunctionsToHost(C, AtEnd());
  if (!New.getDeclContext()->getRedeclContext()->isFileContext() ||
      New.isTemplated() || isExplicitSpecialization(New))
    return false;
  // Clang must see the true space of a function that this one redeclares, or
  // overloads by space.
  SmallVector<FunctionDecl *> Earlier = findCandidates(C.S, New);
  for (FunctionDecl *Old : Earlier)
    if (!Old->isConstexpr() &&
        writtenSpace(C.S, *Old) == ExecutionSpace::Device)
      for (FunctionDecl *Each : Old->redecls())
        Each->dropAttr<CUDAHostAttr>();
  auto IsDevices = [&](FunctionDecl *F) {
    return C.S.CUDA().IdentifyTarget(F) == ExecutionSpace::Device;
  };
  if (IsDevices(&New) && all_of(Earlier, IsDevices) && !New.isConstexpr() &&
      !C.isInToolchain(New.getLocation()))
    C.DeviceFunctions.push_back(&New);
  return false;
}

} // namespace ptxlower
