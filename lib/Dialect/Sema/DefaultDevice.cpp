//===- DefaultDevice.cpp - NVRTC's one side -------------------------------===//

#include "Dialect/Folders.h"
#include "Dialect/Rules.h"
#include "Dialect/Sema/Spaces.h"

using namespace clang;

namespace ptxlower {

/// To clang the initializer of a constant is host code. So the function is for
/// both sides, unless an earlier declaration disagrees, with which it would
/// clash.
static void putOnDevice(Sema &S, FunctionDecl &New) {
  if (New.hasAttr<CUDAGlobalAttr>())
    return;
  SmallVector<FunctionDecl *> Earlier;
  if (!isa<CXXMethodDecl>(New) ||
      New.getLexicalDeclContext() != New.getDeclContext())
    Earlier = findCandidates(S, New);
  New.dropAttrs<CUDAHostAttr, CUDADeviceAttr>();
  if (!Earlier.empty() &&
      all_of(Earlier, [](FunctionDecl *Old) { return runsOnDevice(*Old); }))
    return copySpaces(*Earlier.back(), New);
  setSpace(New, ExecutionSpace::HostDevice);
}

bool defaultToDevice(RuleContext &C, FunctionDecl &New) {
  bool Applies = C.Language.DefaultsToDevice && isPastNVRTCPrelude(C.S.PP);
  if (Applies)
    putOnDevice(C.S, New);
  return Applies;
}

/// Clang itself puts a constant on the device.
void defaultToDevice(RuleContext &C, VarDecl &New) {
  if (C.Language.DefaultsToDevice && isPastNVRTCPrelude(C.S.PP) &&
      New.isFileVarDecl() && !New.getType().isConstant(C.S.Context) &&
      !New.hasAttr<CUDADeviceAttr>() && !New.hasAttr<CUDAConstantAttr>() &&
      !New.hasAttr<CUDASharedAttr>())
    New.addAttr(CUDADeviceAttr::Create(C.S.Context));
}

bool allowDeviceConstexpr(RuleContext &C, FunctionDecl &New) {
  bool Applies =
      New.isConstexpr() && runsOnDevice(New) && isPastNVRTCPrelude(C.S.PP);
  if (Applies)
    putOnDevice(C.S, New);
  return Applies;
}

} // namespace ptxlower
