//===- IgnoredSpaces.cpp - Functions whose execution space is moot --------===//

#include "Dialect/Rules.h"
#include "Dialect/Sema/Spaces.h"
#include "clang/Basic/DiagnosticSema.h"

using namespace clang;

namespace ptxlower {

static bool isDefaultedInClass(RuleContext &C, const FunctionDecl &New) {
  if (!isa<CXXMethodDecl>(New) || New.isVirtualAsWritten() ||
      !New.getLexicalDeclContext()->isRecord() || !New.getFunctionTypeLoc())
    return false;
  std::optional<Token> Next =
      tokenAfter(C.S, New.getFunctionTypeLoc().getEndLoc());
  if (!Next || Next->isNot(tok::equal))
    return false;
  Next = tokenAfter(C.S, Next->getLocation());
  return Next && Next->is(tok::raw_identifier) &&
         Next->getRawIdentifier() == "default";
}

static bool isForOneSide(RuleContext &C, const FunctionDecl &New) {
  return hasWrittenSpace(New) && !C.isInToolchain(New.getLocation()) &&
         llvm::is_contained({ExecutionSpace::Host, ExecutionSpace::Device},
                            writtenSpace(C.S, New));
}

bool relaxConstexpr(RuleContext &C, FunctionDecl &New) {
  if (!C.Language.RelaxesConstexpr || !New.isConstexpr() ||
      !isForOneSide(C, New))
    return false;
  if (runsOnDevice(New))
    New.addAttr(CUDAHostAttr::CreateImplicit(C.S.Context));
  else
    New.addAttr(CUDADeviceAttr::CreateImplicit(C.S.Context));
  return true;
}

bool ignoreDefaultedSpaces(RuleContext &C, FunctionDecl &New) {
  if (isForOneSide(C, New) && isDefaultedInClass(C, New))
    New.dropAttrs<CUDAHostAttr, CUDADeviceAttr>();
  return false;
}

/// Clang gives these before any rule sees the guide.
void ignoreGuideSpaces(RuleContext &C, AtStart) {
  for (diag::kind Each : {diag::err_deduction_guide_target_attr,
                          diag::warn_deduction_guide_target_attr_deprecated})
    C.S.Diags.setSeverity(Each, diag::Severity::Ignored, {});
}

bool ignoreGuideSpaces(RuleContext &, FunctionDecl &New) {
  if (!isa<CXXDeductionGuideDecl>(New))
    return false;
  New.setInvalidDecl(false);
  // Without a space, clang has a guide serve both sides.
  New.dropAttrs<CUDAHostAttr, CUDADeviceAttr>();
  return true;
}

/// It is never called, so libraries give it no space.
bool allowDeclval(RuleContext &, FunctionDecl &New) {
  if (New.getDescribedFunctionTemplate() && New.param_empty() &&
      New.getIdentifier() && New.getName() == "declval" &&
      !hasWrittenSpace(New))
    setSpace(New, ExecutionSpace::HostDevice);
  return false;
}

} // namespace ptxlower
