//===- PackedMembers.cpp - Members of packed structures -------------------===//

#include "Dialect/Rules.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/DiagnosticFrontend.h"

using namespace clang;

namespace ptxlower {

/// The fields of `a.b.c`, from the last to the first.
static SmallVector<const FieldDecl *> fieldsOf(const Expr &Object) {
  SmallVector<const FieldDecl *> Fields;
  for (const auto *Member = dyn_cast<MemberExpr>(&Object);
       Member && isa<FieldDecl>(Member->getMemberDecl());
       Member = dyn_cast<MemberExpr>(Member->getBase()->IgnoreParens()))
    Fields.push_back(cast<FieldDecl>(Member->getMemberDecl()));
  // A reference leads elsewhere.
  Fields.erase(llvm::find_if(Fields,
                             [](const FieldDecl *Field) {
                               return Field->getType()->isReferenceType() ||
                                      Field->getParent()->isInvalidDecl();
                             }),
               Fields.end());
  return Fields;
}

static bool isMisaligned(const ASTContext &AST, const Expr &Object) {
  uint64_t OffsetInBits = 0;
  for (const FieldDecl *Field : fieldsOf(Object))
    OffsetInBits += AST.getFieldOffset(Field);
  return OffsetInBits && OffsetInBits % AST.getTypeAlign(Object.getType());
}

static void rejectPackedAtomic(const ASTContext &AST, const Expr &Address) {
  const auto *Taken = dyn_cast<UnaryOperator>(Address.IgnoreParenImpCasts());
  if (!Taken || Taken->getOpcode() != UO_AddrOf)
    return;
  const Expr *Object = Taken->getSubExpr()->IgnoreParens();
  if (isMisaligned(AST, *Object))
    AST.getDiagnostics().Report(Object->getExprLoc(),
                                diag::err_fe_backend_plugin)
        << "the address of this atomic operation is misaligned: it is a "
           "member of a packed structure";
}

/// Returns what a const reference to \p Bound binds to. A copy lives as long as
/// \p Reference, if one is given.
static Expr *bindToAlignedCopy(ASTContext &AST, Expr &Bound,
                               VarDecl *Reference = nullptr) {
  QualType T = Bound.getType();
  if (!Bound.isGLValue() || !T.isConstQualified() || T.isVolatileQualified() ||
      Bound.isInstantiationDependent() || T->isArrayType())
    return &Bound;
  const Expr *Object = Bound.IgnoreParens();
  if (const auto *Qualified = dyn_cast<ImplicitCastExpr>(Object);
      Qualified && Qualified->getCastKind() == CK_NoOp)
    Object = Qualified->getSubExpr()->IgnoreParens();
  SmallVector<const FieldDecl *> Fields = fieldsOf(*Object);
  if (Fields.empty() || T->isIncompleteType() ||
      !T.isTriviallyCopyableType(AST) || AST.getTypeAlignInChars(T).isOne())
    return &Bound;
  // nvcc goes by the attribute, even where the offset is a good one.
  const FieldDecl *Last = Fields.front();
  bool IsPacked = (Last->hasAttr<PackedAttr>() ||
                   Last->getParent()->hasAttr<PackedAttr>()) &&
                  T.isPODType(AST);
  if (!IsPacked && !isMisaligned(AST, *Object))
    return &Bound;
  auto *Copy = new (AST) MaterializeTemporaryExpr(
      T,
      ImplicitCastExpr::Create(AST, T.getUnqualifiedType(), CK_LValueToRValue,
                               &Bound, nullptr, VK_PRValue, {}),
      /*BoundToLvalueReference=*/true);
  if (Reference)
    Copy->setExtendingDecl(Reference, /*ManglingNumber=*/0);
  return Copy;
}

static bool isAtomicFunction(const Sema &S, const FunctionDecl &Function) {
  StringRef Name = Function.getIdentifier() ? Function.getName() : "";
  return Name.starts_with("__nvvm_atom_") || Name.starts_with("__nv_atomic_") ||
         (Name.starts_with("atomic") &&
          S.getSourceManager().isInSystemHeader(Function.getLocation()));
}

static void alignReferences(Sema &S, Stmt &Node) {
  auto Align = [&](auto &Call, unsigned First) {
    for (unsigned I = First; I < Call.getNumArgs(); ++I)
      Call.setArg(I, bindToAlignedCopy(S.Context, *Call.getArg(I)));
  };
  if (auto *Call = dyn_cast<CallExpr>(&Node)) {
    // The first argument of a member operator is the object itself.
    Align(*Call, isa<CXXOperatorCallExpr>(Call) &&
                     isa_and_present<CXXMethodDecl>(Call->getCalleeDecl()));
  } else if (auto *Construction = dyn_cast<CXXConstructExpr>(&Node)) {
    if (!Construction->getConstructor()->isTrivial())
      Align(*Construction, 0);
  }
  for (VarDecl *Reference : localVariables(Node))
    if (Reference->getType()->isReferenceType() &&
        Reference->hasLocalStorage() && Reference->getInit())
      *Reference->getInitAddress() =
          bindToAlignedCopy(S.Context, *Reference->getInit(), Reference);
}

void alignPackedMembers(RuleContext &C, Stmt &Node, const CodePlace &Place) {
  if (!C.S.getLangOpts().CUDAIsDevice)
    return;
  alignReferences(C.S, Node);
  if (!Place.RunsOnDevice)
    return;
  if (const auto *Atomic = dyn_cast<AtomicExpr>(&Node))
    rejectPackedAtomic(C.S.Context, *Atomic->getPtr());
  else if (const FunctionDecl *Callee = namedCallee(Node);
           Callee && cast<CallExpr>(Node).getNumArgs() &&
           isAtomicFunction(C.S, *Callee))
    rejectPackedAtomic(C.S.Context, *cast<CallExpr>(Node).getArg(0));
}

} // namespace ptxlower
