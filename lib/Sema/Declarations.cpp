//===- Declarations.cpp - Declares the table's builtins in the AST --------===//

#include "Sema/Declarations.h"
#include "Sema/Synthesis.h"
#include "clang/AST/Attr.h"
#include "clang/Sema/ExternalSemaSource.h"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace ptxlower {

static QualType scalarType(const ASTContext &AST, Scalar S) {
  switch (S) {
  case Scalar::Void:
    return AST.VoidTy;
  case Scalar::Bool:
    return AST.BoolTy;
  case Scalar::Char:
    return AST.CharTy;
  case Scalar::SChar:
    return AST.SignedCharTy;
  case Scalar::UChar:
    return AST.UnsignedCharTy;
  case Scalar::Short:
    return AST.ShortTy;
  case Scalar::UShort:
    return AST.UnsignedShortTy;
  case Scalar::Int:
    return AST.IntTy;
  case Scalar::UInt:
    return AST.UnsignedIntTy;
  case Scalar::Long:
    return AST.LongTy;
  case Scalar::ULong:
    return AST.UnsignedLongTy;
  case Scalar::LongLong:
    return AST.LongLongTy;
  case Scalar::ULongLong:
    return AST.UnsignedLongLongTy;
  case Scalar::Int128:
    return AST.Int128Ty;
  case Scalar::Half:
    return AST.HalfTy;
  case Scalar::BFloat:
    return AST.BFloat16Ty;
  case Scalar::Float:
    return AST.FloatTy;
  case Scalar::Double:
    return AST.DoubleTy;
  }
  llvm_unreachable("not a scalar type");
}

static QualType clangType(const ASTContext &AST, const ValueType &T) {
  QualType Result = scalarType(AST, T.Element);
  if (T.Lanes > 1)
    Result = T.IsGCCVector
                 ? AST.getVectorType(Result, T.Lanes, VectorKind::Generic)
                 : AST.getExtVectorType(Result, T.Lanes);
  if (!T.IsPointer)
    return Result;
  if (T.IsConst)
    Result.addConst();
  if (T.IsVolatile)
    Result.addVolatile();
  if (T.AddressSpace)
    Result =
        AST.getAddrSpaceQualType(Result, getLangASFromTargetAS(T.AddressSpace));
  return AST.getPointerType(Result);
}

static IdentifierInfo &stampName(ASTContext &AST) {
  return AST.Idents.get("__ptxlower_table_" + tableDigest().str());
}

namespace {

class Declarer {
public:
  explicit Declarer(ASTContext &AST) : AST(AST) {
    TranslationUnitDecl *Unit = AST.getTranslationUnitDecl();
    ExternC = LinkageSpecDecl::Create(
        AST, Unit, {}, {}, LinkageSpecLanguageIDs::C, /*HasBraces=*/true);
    ExternC->setImplicit();
    Unit->addDecl(ExternC);
    Block =
        synthesizeFunction(AST, ExternC, "__ptxlower_builtins", AST.VoidTy, {});
  }

  FunctionDecl *declare(const Builtin &B) {
    SmallVector<QualType> Parameters;
    for (const Operand &Op : B.Operands.drop_back(B.hasOptionalOperand()))
      Parameters.push_back(clangType(AST, Op.Type));
    FunctionDecl *Function =
        synthesizeFunction(AST, ExternC, B.Name, clangType(AST, B.Result),
                           Parameters, B.hasOptionalOperand());
    // Should a call ever miss the passes, it must not become an extern
    // function.
    Function->addAttr(ErrorAttr::CreateImplicit(
        AST, "this code was parsed with ptxlower, and needs it to compile",
        SourceRange(), ErrorAttr::GNU_error));
    ExternC->addDecl(Function);
    // A block-scope declaration is called without overload resolution, so a
    // mistake reads "too few arguments" and not "no matching function".
    Function->setLexicalDeclContext(Block);
    return Function;
  }

  /// The first is for precompiled headers, and early.h uses the second.
  void stamp() {
    for (StringRef Name :
         {stampName(AST).getName(),
          StringRef("__compile_this_with_the_ptxlower_plugin")})
      ExternC->addDecl(synthesizeFunction(AST, ExternC, Name, AST.VoidTy, {}));
  }

private:
  ASTContext &AST;
  LinkageSpecDecl *ExternC;
  FunctionDecl *Block;
};

class OnDemandSource : public ExternalSemaSource {
public:
  bool LookupUnqualified(LookupResult &Result, Scope *) override {
    const IdentifierInfo *Name = Result.getLookupName().getAsIdentifierInfo();
    const Builtin *B =
        Name && Result.getLookupKind() == Sema::LookupOrdinaryName
            ? findBuiltin(Name->getName())
            : nullptr;
    if (!B)
      return false;
    Result.addDecl(Declarer(Result.getSema().Context).declare(*B));
    return true;
  }
};

} // namespace

void declareBuiltins(Sema &S) {
  Declarer D(S.Context);
  // The host emits no call, and there only clang's own declaration lets a
  // pointer of any address space through.
  auto StaysClangs = [&](const Builtin &B) {
    return !S.getLangOpts().CUDAIsDevice &&
           any_of(B.Operands, [](const Operand &Op) {
             return Op.Type.IsPointer && Op.Type.Element != Scalar::Void;
           });
  };
  for (const Builtin &B : builtins())
    if (S.Context.Idents.find(B.Name) != S.Context.Idents.end() &&
        !StaysClangs(B))
      D.declare(B);
  D.stamp();
}

bool hasBuiltinDeclarations(Sema &S) {
  return !S.Context.getTranslationUnitDecl()
              ->lookup(&stampName(S.Context))
              .empty();
}

void declareNewBuiltinsOnDemand(Sema &S) {
  S.addExternalSource(llvm::makeIntrusiveRefCnt<OnDemandSource>());
}

void declareQualifiedBuiltin(Sema &S, const IdentifierInfo &Name) {
  const Builtin *B =
      Name.getBuiltinID() ? nullptr : findBuiltin(Name.getName());
  if (B && S.Context.getTranslationUnitDecl()->lookup(&Name).empty())
    Declarer(S.Context).declare(*B);
}

const Builtin *builtinFor(const FunctionDecl &Function) {
  const FunctionDecl *First = Function.getFirstDecl();
  if (!First->isImplicit() || !First->getIdentifier() ||
      !First->hasAttr<ErrorAttr>())
    return nullptr;
  return findBuiltin(First->getName());
}

} // namespace ptxlower
