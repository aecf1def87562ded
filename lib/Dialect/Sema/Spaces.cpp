//===- Spaces.cpp - Helpers for the rules on execution spaces -------------===//

#include "Dialect/Sema/Spaces.h"

using namespace clang;

namespace ptxlower {

static bool isWrittenSpace(const Attr *A) {
  return isa<CUDAHostAttr, CUDADeviceAttr, CUDAGlobalAttr>(A) &&
         !A->isImplicit();
}

bool hasWrittenSpace(const FunctionDecl &Function) {
  return any_of(Function.attrs(), isWrittenSpace);
}

bool runsOnDevice(const FunctionDecl &Function) {
  return any_of(Function.attrs(), [](const Attr *A) {
    return isWrittenSpace(A) && !isa<CUDAHostAttr>(A);
  });
}

bool startsBody(const Sema &S, const FunctionDecl &New) {
  std::optional<Token> Next =
      New.getFunctionTypeLoc()
          ? tokenAfter(S, New.getFunctionTypeLoc().getEndLoc())
          : std::nullopt;
  return Next && Next->is(tok::l_brace);
}

bool isExplicitSpecialization(const FunctionDecl &New) {
  unsigned Lists = New.getNumTemplateParameterLists();
  return Lists && !New.getDescribedFunctionTemplate() &&
         New.getTemplateParameterList(Lists - 1)->empty();
}

bool maySpecialize(const FunctionDecl &New, const FunctionDecl &Old) {
  return Old.getDescribedFunctionTemplate() && isExplicitSpecialization(New);
}

SmallVector<FunctionDecl *> findCandidates(Sema &S, FunctionDecl &New) {
  SmallVector<FunctionDecl *> Found;
  for (NamedDecl *D :
       New.getDeclContext()->getRedeclContext()->lookup(New.getDeclName()))
    if (FunctionDecl *Old = D->getAsFunction();
        Old && !Old->isInvalidDecl() &&
        (maySpecialize(New, *Old) ||
         !S.IsOverload(&New, Old, /*UseMemberUsingDeclRules=*/false,
                       /*ConsiderCudaAttrs=*/false)))
      Found.push_back(Old);
  return Found;
}

void copySpaces(const FunctionDecl &From, FunctionDecl &To) {
  for (const Attr *Each : make_filter_range(From.attrs(), isWrittenSpace))
    To.addAttr(Each->clone(To.getASTContext()));
}

ExecutionSpace writtenSpace(Sema &S, const FunctionDecl &Function) {
  return S.CUDA().IdentifyTarget(&Function, /*IgnoreImplicitHDAttr=*/true);
}

void setSpace(FunctionDecl &Function, ExecutionSpace Wanted) {
  Function.dropAttrs<CUDAHostAttr, CUDADeviceAttr>();
  if (Wanted != ExecutionSpace::Device)
    Function.addAttr(CUDAHostAttr::Create(Function.getASTContext()));
  if (Wanted != ExecutionSpace::Host)
    Function.addAttr(CUDADeviceAttr::Create(Function.getASTContext()));
}

} // namespace ptxlower
