//===- Redeclarations.cpp - Spaces that two declarations disagree on ------===//

// nvcc lets a definition omit or change the execution space of its declaration,
// where clang sees another overload.

#include "Dialect/Rules.h"
#include "Dialect/Sema/Spaces.h"

using namespace clang;

namespace ptxlower {

/// Clang allows a host function beside a __device__ one of the same signature.
/// Only a body for one that has none yet is taken to mean the same function.
static bool isHostOverload(RuleContext &C, const FunctionDecl &New,
                           const FunctionDecl &Old) {
  if (Old.hasAttr<CUDAHostAttr>() || Old.hasAttr<CUDAGlobalAttr>() ||
      New.getQualifier())
    return false;
  return isa<CXXMethodDecl>(New) || Old.isDefined() || Old.isImplicit() ||
         C.isInToolchain(Old.getLocation()) || !startsBody(C.S, New);
}

static bool mayRedeclare(RuleContext &C, const FunctionDecl &New) {
  return !New.getLexicalDeclContext()->isRecord() &&
         !C.isInToolchain(New.getLocation());
}

bool inheritSpaces(RuleContext &C, FunctionDecl &New) {
  if (hasWrittenSpace(New) || !mayRedeclare(C, New))
    return false;
  SmallVector<FunctionDecl *> Candidates = findCandidates(C.S, New);
  bool Inherits =
      !Candidates.empty() && all_of(Candidates, [&](FunctionDecl *Old) {
        return runsOnDevice(*Old) &&
               (maySpecialize(New, *Old) || !isHostOverload(C, New, *Old));
      });
  if (Inherits)
    copySpaces(*Candidates.back(), New);
  return false;
}

/// A specialization may have a space of its own, but clang finds its template
/// only by that one's. Until the body starts, its own waits in an attribute
/// that holds a string and does nothing.
static void borrowSpace(FunctionDecl &New, ExecutionSpace Own,
                        ExecutionSpace Borrowed) {
  setSpace(New, Borrowed);
  New.addAttr(SwiftAttrAttr::CreateImplicit(New.getASTContext(),
                                            std::to_string(int(Own))));
}

void mergeSpaces(RuleContext &C, Token &) {
  if (!C.Last.isOneOf(tok::l_brace, tok::colon))
    return;
  auto *Function = dyn_cast_if_present<FunctionDecl>(C.S.CurContext);
  const auto *Saved = Function ? Function->getAttr<SwiftAttrAttr>() : nullptr;
  if (int Own = 0; Saved && Saved->isImplicit() &&
                   !Saved->getAttribute().getAsInteger(10, Own)) {
    Function->dropAttr<SwiftAttrAttr>();
    setSpace(*Function, ExecutionSpace(Own));
  }
}

/// Its body was checked for one side, or a vtable or a precompiled header would
/// keep the old space.
static bool isSettled(const Sema &S, const FunctionDecl &Old) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Old);
  return Old.isDefined() || (Method && Method->isVirtual()) ||
         (Old.isFromASTFile() && S.TUKind == TU_Prefix);
}

/// Where two declarations disagree, nvcc puts the function on both sides. So
/// does this, unless clang can take them for overloads.
static void merge(RuleContext &C, FunctionDecl &New) {
  Sema &S = C.S;
  ExecutionSpace Ours = writtenSpace(S, New);
  SmallVector<FunctionDecl *> Candidates = findCandidates(S, New);
  if (Ours == ExecutionSpace::Global || Candidates.empty())
    return;
  FunctionDecl &Old = *Candidates.front();
  ExecutionSpace Theirs = writtenSpace(S, Old);
  if (Theirs == Ours || Theirs == ExecutionSpace::Global || Old.isImplicit() ||
      any_of(Candidates, [&](const FunctionDecl *Other) {
        return writtenSpace(S, *Other) != Theirs;
      }))
    return;

  // A constexpr function is on both sides without saying so.
  if (!maySpecialize(New, Old) && S.CUDA().IdentifyTarget(&Old) == Ours)
    return;

  if (isExplicitSpecialization(New))
    return borrowSpace(
        New, Theirs == ExecutionSpace::HostDevice ? Theirs : Ours, Theirs);
  bool AreOverloads = Ours != ExecutionSpace::HostDevice &&
                      Theirs != ExecutionSpace::HostDevice &&
                      !New.getQualifier();
  if (AreOverloads || C.isInToolchain(Old.getLocation()) ||
      (Theirs != ExecutionSpace::HostDevice && isSettled(S, Old)))
    return;
  setSpace(New, ExecutionSpace::HostDevice);
  setSpace(Old, ExecutionSpace::HostDevice);
}

bool mergeSpaces(RuleContext &C, FunctionDecl &New) {
  if (hasWrittenSpace(New) && mayRedeclare(C, New))
    merge(C, New);
  return false;
}

} // namespace ptxlower
