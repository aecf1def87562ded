//===- Instantiations.cpp - Explicit instantiations without a space -------===//

// nvcc takes the execution space from the template. Clang finds the template
// only if the instantiation repeats it.
//
//   template int twice(int);   =>   template __device__ int twice(int);

#include "Dialect/Lex/Tokens.h"
#include "Dialect/Rules.h"
#include "clang/AST/Attr.h"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/SemaCUDA.h"

using namespace clang;

namespace ptxlower {

static OverloadedOperatorKind operatorNamed(StringRef Spelling) {
  return llvm::StringSwitch<OverloadedOperatorKind>(Spelling)
#define OVERLOADED_OPERATOR(Name, Text, ...) .Case(Text, OO_##Name)
#include "clang/Basic/OperatorKinds.def"
      .Case("(", OO_Call)
      .Case("[", OO_Subscript)
      .Default(OO_None);
}

/// Reads on from the one token in \p Read to the parameters, and returns the
/// parts of the declared name. They are empty if it is not a function's.
static SmallVector<DeclarationName> readName(Sema &S,
                                             SmallVectorImpl<Token> &Read) {
  SmallVector<DeclarationName> Parts;
  int Depth = 0;
  int Angles = 0;
  for (tok::TokenKind Last = tok::kw_template;
       !Read.back().isOneOf(tok::eof, tok::semi);
       Read.push_back(takeToken(S.PP))) {
    const Token &Next = Read.back();
    bool IsOutside = !Depth && !Angles;
    if (IsOutside && Last == tok::kw_operator) {
      OverloadedOperatorKind Kind = operatorNamed(S.PP.getSpelling(Next));
      if (Kind == OO_None)
        break;
      Parts.back() = S.Context.DeclarationNames.getCXXOperatorName(Kind);
    } else if (IsOutside && Next.is(tok::l_paren) &&
               !llvm::is_contained({tok::kw___attribute, tok::kw_decltype},
                                   Last)) {
      return Parts;
    } else if (IsOutside && Next.isOneOf(tok::identifier, tok::kw_operator)) {
      if (Last != tok::coloncolon)
        Parts.clear();
      Parts.emplace_back(Next.getIdentifierInfo());
    } else if (!Depth) {
      Angles += Next.is(tok::less) - Next.is(tok::greater) -
                2 * Next.is(tok::greatergreater) -
                3 * Next.is(tok::greatergreatergreater);
    }
    Depth += nesting(Next);
    Last = Next.getKind();
  }
  return {};
}

/// A class template's members stand in for those of its instances.
static DeclContext *scopeOf(NamedDecl *D) {
  if (auto *Template = dyn_cast<ClassTemplateDecl>(D))
    return Template->getTemplatedDecl()->getDefinition();
  if (auto *Class = dyn_cast<CXXRecordDecl>(D))
    return Class->getDefinition();
  if (auto *Alias = dyn_cast<NamespaceAliasDecl>(D))
    return Alias->getNamespace();
  return dyn_cast<NamespaceDecl>(D);
}

/// The space of the function templates of that name, if they all have the same.
static std::optional<CUDAFunctionTarget>
spaceOfTemplates(Sema &S, ArrayRef<DeclarationName> Parts) {
  LookupResult Found(S, Parts.front(), {}, Sema::LookupOrdinaryName);
  Found.suppressDiagnostics();
  S.LookupName(Found, S.getCurScope());
  for (DeclarationName Part : Parts.drop_front()) {
    DeclContext *Scope = Found.empty() ? nullptr : scopeOf(*Found.begin());
    if (!Scope)
      return std::nullopt;
    Found.clear();
    Found.setLookupName(Part);
    S.LookupQualifiedName(Found, Scope);
  }
  SmallVector<CUDAFunctionTarget> Spaces;
  for (NamedDecl *D : Found) {
    // Clang finds the plain member of a class template by itself.
    if (isa<CXXMethodDecl>(D))
      return std::nullopt;
    if (auto *Template = dyn_cast<FunctionTemplateDecl>(D))
      Spaces.push_back(S.CUDA().IdentifyTarget(Template->getTemplatedDecl(),
                                               /*IgnoreImplicitHDAttr=*/true));
  }
  if (Spaces.empty() || !llvm::all_equal(Spaces))
    return std::nullopt;
  return Spaces.front();
}

/// This waits for the token after `template`, when the parser is in its scope.
void supplyInstantiationSpaces(RuleContext &C, Token &Seen) {
  Sema &S = C.S;
  if (C.Last.isNot(tok::kw_template) || Seen.is(tok::less) ||
      C.BeforeLast.isOneOf(tok::coloncolon, tok::period, tok::arrow) ||
      C.isInToolchain(Seen.getLocation()))
    return;
  SmallVector<Token, 32> Read = {Seen};
  SmallVector<DeclarationName> Parts = readName(S, Read);
  std::optional<CUDAFunctionTarget> Space =
      Parts.empty() ? std::nullopt : spaceOfTemplates(S, Parts);
  auto Supply = [&](StringRef Name) {
    SourceLocation Place = Seen.getLocation();
    Token Open = punctuator(tok::l_paren, Place);
    Token Close = punctuator(tok::r_paren, Place);
    Read.insert(Read.begin(), {word(S.PP, "__attribute__", Place), Open, Open,
                               word(S.PP, Name, Place), Close, Close});
  };
  if (Space == CUDAFunctionTarget::HostDevice)
    Supply("host");
  if (Space == CUDAFunctionTarget::HostDevice ||
      Space == CUDAFunctionTarget::Device)
    Supply("device");
  replaceToken(S.PP, Seen, Read);
}

} // namespace ptxlower
