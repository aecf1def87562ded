//===- ExecutionSpaces.cpp - Execution spaces that are left out -----------===//

// nvcc lets a definition omit the __device__ of its declaration, where clang
// sees another overload. Only an attribute's handler runs between the making of
// a function and the search for its earlier declaration. So one is applied to
// every function, as `#pragma clang attribute` would do. NVRTC's
// -default-device works through the same handler.

#include "Sema/ExecutionSpaces.h"
#include "clang/AST/Attr.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/ParsedAttr.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace ptxlower {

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

/// Clang allows a host function beside a __device__ one of the same signature.
/// Only a body for one that has none yet is taken to mean the same function.
static bool isHostOverload(Sema &S, const FunctionDecl &New,
                           const FunctionDecl &Old) {
  if (Old.hasAttr<CUDAHostAttr>() || Old.hasAttr<CUDAGlobalAttr>() ||
      New.getQualifier())
    return false;
  const SourceManager &SM = S.getSourceManager();
  if (isa<CXXMethodDecl>(New) || Old.isDefined() || Old.isImplicit() ||
      !New.getFunctionTypeLoc() || SM.isInSystemHeader(Old.getLocation()))
    return true;
  std::optional<Token> Next = Lexer::findNextToken(
      New.getFunctionTypeLoc().getEndLoc(), SM, S.getLangOpts());
  return !Next || Next->isNot(tok::l_brace);
}

/// Null unless every declaration that \p New may stand for is the device's.
static const FunctionDecl *findDeclaration(Sema &S, FunctionDecl &New,
                                           bool HostMayOverload) {
  unsigned Lists = New.getNumTemplateParameterLists();
  bool MaySpecialize = Lists && !New.getDescribedFunctionTemplate() &&
                       New.getTemplateParameterList(Lists - 1)->empty();
  const FunctionDecl *Found = nullptr;
  for (NamedDecl *D :
       New.getDeclContext()->getRedeclContext()->lookup(New.getDeclName())) {
    FunctionDecl *Old = D->getAsFunction();
    if (!Old || Old->isInvalidDecl())
      continue;
    bool IsPattern = MaySpecialize && isa<FunctionTemplateDecl>(D);
    if (!IsPattern && S.IsOverload(&New, Old, /*UseMemberUsingDeclRules=*/false,
                                   /*ConsiderCudaAttrs=*/false))
      continue;
    if (!runsOnDevice(*Old) ||
        (HostMayOverload && !IsPattern && isHostOverload(S, New, *Old)))
      return nullptr;
    Found = Old;
  }
  return Found;
}

static void copySpaces(const FunctionDecl &From, FunctionDecl &To) {
  for (const Attr *Space : make_filter_range(From.attrs(), isWrittenSpace))
    To.addAttr(Space->clone(To.getASTContext()));
}

static void inheritSpace(Sema &S, FunctionDecl &New) {
  if (any_of(New.attrs(), isWrittenSpace) ||
      New.getLexicalDeclContext()->isRecord() ||
      S.getSourceManager().isInSystemHeader(New.getLocation()))
    return;
  if (const FunctionDecl *Old =
          findDeclaration(S, New, /*HostMayOverload=*/true))
    copySpaces(*Old, New);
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
  New.addAttr(CUDAHostAttr::Create(S.Context));
  New.addAttr(CUDADeviceAttr::Create(S.Context));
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
      inheritSpace(S, *Function);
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
