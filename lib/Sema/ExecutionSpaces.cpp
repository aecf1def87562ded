//===- ExecutionSpaces.cpp - Execution spaces as nvcc reads them ----------===//

// nvcc lets a definition omit or change the execution space of its declaration,
// where clang sees another overload. Only an attribute's handler runs between
// the making of a function and the search for its earlier declaration. So one
// is applied to every function, as `#pragma clang attribute` would do. NVRTC's
// -default-device works through the same handler.

#include "Sema/ExecutionSpaces.h"
#include "clang/AST/Attr.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/ParsedAttr.h"
#include "clang/Sema/SemaCUDA.h"

using namespace clang;

namespace ptxlower {

using Space = CUDAFunctionTarget;

static constexpr const char *AttributeName = "ptxlower_inherited_space";

static bool isWrittenSpace(const Attr *A) {
  return isa<CUDAHostAttr, CUDADeviceAttr, CUDAGlobalAttr>(A) &&
         !A->isImplicit();
}

static bool runsOnDevice(const FunctionDecl &Function) {
  return any_of(Function.attrs(), [](const Attr *A) {
    return isWrittenSpace(A) && !isa<CUDAHostAttr>(A);
  });
}

/// The parser has yet to read what follows the declarator.
static std::optional<Token> tokenAfter(Sema &S, SourceLocation Place) {
  return Lexer::findNextToken(Place, S.SourceMgr, S.getLangOpts());
}

/// Clang allows a host function beside a __device__ one of the same signature.
/// Only a body for one that has none yet is taken to mean the same function.
static bool isHostOverload(Sema &S, const FunctionDecl &New,
                           const FunctionDecl &Old) {
  if (Old.hasAttr<CUDAHostAttr>() || Old.hasAttr<CUDAGlobalAttr>() ||
      New.getQualifier())
    return false;
  if (isa<CXXMethodDecl>(New) || Old.isDefined() || Old.isImplicit() ||
      !New.getFunctionTypeLoc() ||
      S.SourceMgr.isInSystemHeader(Old.getLocation()))
    return true;
  std::optional<Token> Next =
      tokenAfter(S, New.getFunctionTypeLoc().getEndLoc());
  return !Next || Next->isNot(tok::l_brace);
}

static bool isExplicitSpecialization(const FunctionDecl &New) {
  unsigned Lists = New.getNumTemplateParameterLists();
  return Lists && !New.getDescribedFunctionTemplate() &&
         New.getTemplateParameterList(Lists - 1)->empty();
}

static bool maySpecialize(const FunctionDecl &New, const FunctionDecl &Old) {
  return Old.getDescribedFunctionTemplate() && isExplicitSpecialization(New);
}

/// What \p New may redeclare or specialize, execution spaces aside.
static SmallVector<FunctionDecl *> findCandidates(Sema &S, FunctionDecl &New) {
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

/// Null unless every declaration that \p New may stand for is the device's.
static const FunctionDecl *findDeclaration(Sema &S, FunctionDecl &New,
                                           bool HostMayOverload) {
  const FunctionDecl *Found = nullptr;
  for (const FunctionDecl *Old : findCandidates(S, New)) {
    if (!runsOnDevice(*Old) || (HostMayOverload && !maySpecialize(New, *Old) &&
                                isHostOverload(S, New, *Old)))
      return nullptr;
    Found = Old;
  }
  return Found;
}

static void copySpaces(const FunctionDecl &From, FunctionDecl &To) {
  for (const Attr *Each : make_filter_range(From.attrs(), isWrittenSpace))
    To.addAttr(Each->clone(To.getASTContext()));
}

static void inheritSpace(Sema &S, FunctionDecl &New) {
  if (const FunctionDecl *Old =
          findDeclaration(S, New, /*HostMayOverload=*/true))
    copySpaces(*Old, New);
}

static Space writtenSpace(Sema &S, const FunctionDecl &Function) {
  return S.CUDA().IdentifyTarget(&Function, /*IgnoreImplicitHDAttr=*/true);
}

static void setSpace(FunctionDecl &Function, Space Wanted) {
  Function.dropAttrs<CUDAHostAttr, CUDADeviceAttr>();
  if (Wanted != Space::Device)
    Function.addAttr(CUDAHostAttr::Create(Function.getASTContext()));
  if (Wanted != Space::Host)
    Function.addAttr(CUDADeviceAttr::Create(Function.getASTContext()));
}

/// A specialization may have a space of its own, but clang finds its template
/// only by that one's. Until the body starts, its own waits in an attribute
/// that holds a string and does nothing.
static void borrowSpace(FunctionDecl &New, Space Own, Space Borrowed) {
  setSpace(New, Borrowed);
  New.addAttr(SwiftAttrAttr::CreateImplicit(New.getASTContext(),
                                            std::to_string(int(Own))));
}

void restoreExecutionSpace(Sema &S) {
  auto *Function = dyn_cast_if_present<FunctionDecl>(S.CurContext);
  const auto *Saved = Function ? Function->getAttr<SwiftAttrAttr>() : nullptr;
  if (int Own = 0; Saved && Saved->isImplicit() &&
                   !Saved->getAttribute().getAsInteger(10, Own)) {
    Function->dropAttr<SwiftAttrAttr>();
    setSpace(*Function, Space(Own));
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
static void mergeSpaces(Sema &S, FunctionDecl &New) {
  Space Ours = writtenSpace(S, New);
  SmallVector<FunctionDecl *> Candidates = findCandidates(S, New);
  if (Ours == Space::Global || Candidates.empty())
    return;
  FunctionDecl &Old = *Candidates.front();
  Space Theirs = writtenSpace(S, Old);
  if (Theirs == Ours || Theirs == Space::Global || Old.isImplicit() ||
      any_of(Candidates, [&](const FunctionDecl *Other) {
        return writtenSpace(S, *Other) != Theirs;
      }))
    return;

  // A constexpr function is on both sides without saying so.
  if (!maySpecialize(New, Old) && S.CUDA().IdentifyTarget(&Old) == Ours)
    return;

  if (isExplicitSpecialization(New))
    return borrowSpace(New, Theirs == Space::HostDevice ? Theirs : Ours,
                       Theirs);
  bool AreOverloads = Ours != Space::HostDevice &&
                      Theirs != Space::HostDevice && !New.getQualifier();
  if (AreOverloads || S.SourceMgr.isInSystemHeader(Old.getLocation()) ||
      (Theirs != Space::HostDevice && isSettled(S, Old)))
    return;
  setSpace(New, Space::HostDevice);
  setSpace(Old, Space::HostDevice);
}

static bool isDefaultedInClass(Sema &S, const FunctionDecl &New) {
  if (!isa<CXXMethodDecl>(New) || New.isVirtualAsWritten() ||
      !New.getLexicalDeclContext()->isRecord() || !New.getFunctionTypeLoc())
    return false;
  std::optional<Token> Next =
      tokenAfter(S, New.getFunctionTypeLoc().getEndLoc());
  if (!Next || Next->isNot(tok::equal))
    return false;
  Next = tokenAfter(S, Next->getLocation());
  return Next && Next->is(tok::raw_identifier) &&
         Next->getRawIdentifier() == "default";
}

/// These rules would break clang's overloads by space, so they hold only for
/// source that is given to ptxlower-nvcc.
static void ignoreSpace(Sema &S, FunctionDecl &New) {
  Space Written = writtenSpace(S, New);
  if (none_of(New.attrs(), isWrittenSpace) ||
      (Written != Space::Host && Written != Space::Device))
    return;
  if (New.isConstexpr() && S.PP.isMacroDefined("__PTXLOWER_RELAXED_CONSTEXPR"))
    New.addAttr(
        Written == Space::Host
            ? static_cast<Attr *>(CUDADeviceAttr::CreateImplicit(S.Context))
            : CUDAHostAttr::CreateImplicit(S.Context));
  else if (S.PP.isMacroDefined("__NVCC__") && isDefaultedInClass(S, New))
    New.dropAttrs<CUDAHostAttr, CUDADeviceAttr>();
}

/// Libraries have their own. It is never called, so they give it no space.
static bool isDeclval(const FunctionDecl &New) {
  return New.getDescribedFunctionTemplate() && New.param_empty() &&
         New.getIdentifier() && New.getName() == "declval";
}

static void followNvcc(Sema &S, FunctionDecl &New) {
  if (S.SourceMgr.isInSystemHeader(New.getLocation()))
    return;
  if (!New.getLexicalDeclContext()->isRecord()) {
    if (any_of(New.attrs(), isWrittenSpace))
      mergeSpaces(S, New);
    else
      inheritSpace(S, New);
  }
  if (isDeclval(New) && none_of(New.attrs(), isWrittenSpace))
    setSpace(New, Space::HostDevice);
  ignoreSpace(S, New);
}

/// NVRTC has one side only, but to clang the initializer of a constant is host
/// code. So the function is for both, unless an earlier declaration disagrees,
/// with which it would clash.
static void putOnDevice(Sema &S, FunctionDecl &New) {
  if (New.hasAttr<CUDAGlobalAttr>())
    return;
  bool IsFirst = isa<CXXMethodDecl>(New) &&
                 New.getLexicalDeclContext() == New.getDeclContext();
  const FunctionDecl *Old =
      IsFirst ? nullptr : findDeclaration(S, New, /*HostMayOverload=*/false);
  New.dropAttrs<CUDAHostAttr, CUDADeviceAttr>();
  if (Old)
    return copySpaces(*Old, New);
  setSpace(New, Space::HostDevice);
}

/// Clang itself puts a constant on the device.
static void putOnDevice(Sema &S, VarDecl &New) {
  if (New.isFileVarDecl() && !New.getType().isConstant(S.Context) &&
      !New.hasAttr<CUDADeviceAttr>() && !New.hasAttr<CUDAConstantAttr>() &&
      !New.hasAttr<CUDASharedAttr>())
    New.addAttr(CUDADeviceAttr::Create(S.Context));
}

namespace {

struct InheritedSpaceAttribute : ParsedAttrInfo {
  InheritedSpaceAttribute() {
    static constexpr Spelling Names[] = {{ParsedAttr::AS_GNU, AttributeName}};
    Spellings = Names;
  }

  AttrHandling handleDeclAttribute(Sema &S, Decl *D,
                                   const ParsedAttr &) const override {
    if (D->isInvalidDecl())
      return AttributeApplied;
    bool IsForDevice = S.PP.isMacroDefined("__PTXLOWER_UNMARKED_IS_DEVICE");
    auto *Function = dyn_cast<FunctionDecl>(D);
    if (!Function) {
      if (IsForDevice)
        putOnDevice(S, *cast<VarDecl>(D));
    } else if (IsForDevice ||
               (Function->isConstexpr() && runsOnDevice(*Function) &&
                S.PP.isMacroDefined("__PTXLOWER_RTC_READY"))) {
      putOnDevice(S, *Function);
    } else {
      followNvcc(S, *Function);
    }
    return AttributeApplied;
  }
};

} // namespace

void registerExecutionSpaceAttribute() {
  static ParsedAttrInfoRegistry::Add<InheritedSpaceAttribute> Entry(
      "ptxlower-execution-space", "");
}

static bool isOurs(const Sema::PragmaAttributeGroup &Group) {
  return Group.Namespace && Group.Namespace->getName() == AttributeName;
}

void startInheritingExecutionSpaces(Sema &S) {
  IdentifierInfo *Name = &S.Context.Idents.get(AttributeName);
  auto *Factory = new (S.Context) AttributeFactory;
  S.Context.addDestruction(Factory);
  // The factory owns the memory, and nothing else is made from it.
  ParsedAttr *Attribute = AttributePool(*Factory).create(
      Name, {}, {}, nullptr, 0, ParsedAttr::Form::GNU());
  Attribute->setIsPragmaClangAttribute();
  S.PragmaAttributeStack.push_back(
      {{},
       Name,
       {{{},
         Attribute,
         {attr::SubjectMatchRule_function,
          attr::SubjectMatchRule_variable_is_global},
         true}}});
}

void stopInheritingExecutionSpaces(Sema &S) {
  erase_if(S.PragmaAttributeStack, isOurs);
}

bool hasAttributePragma(const Sema &S) {
  return !all_of(S.PragmaAttributeStack, isOurs);
}

} // namespace ptxlower
