//===- Walker.cpp - Checks and prepares code for CodeGen ------------------===//

// This walk covers every header, so it is a plain loop over children() rather
// than a RecursiveASTVisitor, which also visits types and costs several times
// as much.

#include "Sema/Walker.h"
#include "Sema/Declarations.h"
#include "Sema/InlineAssembly.h"
#include "Sema/SharedVariables.h"
#include "Sema/Visits.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaCUDA.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace ptxlower {
namespace {

class Walker {
public:
  Walker(Sema &S, const Target *Device) : S(S), Device(Device) {}
  void walk(Decl &D);

private:
  void walk(Stmt *Body);
  /// Returns the children of \p Node that remain to be visited.
  Stmt::child_range visit(Stmt &Node, Stmt &Body);
  bool visitForDevice(Stmt &Node, Stmt &Body);
  bool visitCall(CallExpr &Call, Stmt &Body);
  void alignReferences(Stmt &Node);
  void numberApart(const LambdaExpr &Lambda);
  bool isInDeviceCode() const {
    return Caller &&
           S.CUDA().IdentifyTarget(Caller) != CUDAFunctionTarget::Host;
  }

  Sema &S;
  const Target *Device;
  const FunctionDecl *Caller = nullptr;
  unsigned DeviceLambdas = 0;
};

} // namespace

static Expr *dereferencedPointer(Stmt &Node) {
  if (auto *Unary = dyn_cast<UnaryOperator>(&Node))
    return Unary->getOpcode() == UO_Deref ? Unary->getSubExpr() : nullptr;
  if (auto *Member = dyn_cast<MemberExpr>(&Node))
    return Member->isArrow() ? Member->getBase() : nullptr;
  auto *Subscript = dyn_cast<ArraySubscriptExpr>(&Node);
  return Subscript ? Subscript->getBase() : nullptr;
}

static bool isAtomicFunction(const Sema &S, const FunctionDecl &Function) {
  StringRef Name = Function.getIdentifier() ? Function.getName() : "";
  return Name.starts_with("__nvvm_atom_") || Name.starts_with("__nv_atomic_") ||
         (Name.starts_with("atomic") &&
          S.getSourceManager().isInSystemHeader(Function.getLocation()));
}

bool Walker::visitCall(CallExpr &Call, Stmt &Body) {
  const auto *Name =
      dyn_cast<DeclRefExpr>(Call.getCallee()->IgnoreParenImpCasts());
  const auto *Callee = Name ? dyn_cast<FunctionDecl>(Name->getDecl()) : nullptr;
  if (Callee && Call.getNumArgs() && isAtomicFunction(S, *Callee) &&
      !Call.isInstantiationDependent() && isInDeviceCode())
    rejectPackedAtomic(S.Context, *Call.getArg(0));
  if (Callee && Callee->getBuiltinID() && Callee->getIdentifier() &&
      !Call.isInstantiationDependent() && isInDeviceCode())
    distrustArguments(S.Context, Call);
  if (!Callee || !Callee->getFirstDecl()->isImplicit())
    return false;
  const Builtin *B = builtinFor(*Callee);
  if (Call.isInstantiationDependent())
    return B;
  // Clang objects in the host compile only, and the driver has none.
  if (B && Caller && !isInDeviceCode())
    S.Diag(Name->getLocation(), diag::err_fe_backend_plugin)
        << "'" + B->Name.str() +
               "' is a __device__ builtin, and cannot be called from __host__ "
               "function '" +
               Caller->getNameAsString() + "'";
  else if (B)
    checkBuiltinCall(S, *Device, *B, Call, Body);
  else if (Callee->getBuiltinID() ==
           clang::Builtin::BI__scoped_atomic_thread_fence)
    keepFenceScope(S.Context, Call);
  return B;
}

void Walker::alignReferences(Stmt &Node) {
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
  } else if (auto *Declarations = dyn_cast<DeclStmt>(&Node)) {
    for (Decl *D : Declarations->decls())
      if (auto *Reference = dyn_cast<VarDecl>(D);
          Reference && Reference->getType()->isReferenceType() &&
          Reference->hasLocalStorage() && Reference->getInit())
        *Reference->getInitAddress() =
            bindToAlignedCopy(S.Context, *Reference->getInit(), Reference);
  }
}

/// Returns true for a call of a table builtin.
bool Walker::visitForDevice(Stmt &Node, Stmt &Body) {
  alignReferences(Node);
  if (auto *Cast = dyn_cast<CastExpr>(&Node))
    defineNarrowConversion(S.Context, *Cast);
  if (auto *Call = dyn_cast<CallExpr>(&Node))
    return visitCall(*Call, Body);
  if (auto *Name = dyn_cast<DeclRefExpr>(&Node)) {
    const auto *Function = dyn_cast<FunctionDecl>(Name->getDecl());
    if (Function && !Name->isNonOdrUse() && builtinFor(*Function))
      S.Diag(Name->getLocation(), diag::err_fe_backend_plugin)
          << "builtin '" + Function->getName().str() +
                 "' has no address; it must be called directly"
          << Name->getSourceRange();
    if (!isInDeviceCode())
      noteUseByHost(S.Context, *Name);
  } else if (Expr *Pointer = dereferencedPointer(Node)) {
    trustPointerCast(S.Context, *Pointer);
  } else if (auto *Cast = dyn_cast<ExplicitCastExpr>(&Node)) {
    trustReferenceCast(S.Context, *Cast);
  } else if (auto *Atomic = dyn_cast<AtomicExpr>(&Node)) {
    if (isInDeviceCode())
      rejectPackedAtomic(S.Context, *Atomic->getPtr());
    keepAtomicScope(S.Context, *Atomic);
  } else if (auto *Asm = dyn_cast<GCCAsmStmt>(&Node)) {
    if (isInDeviceCode()) {
      pasteTextOperands(S.Context, *Asm);
      rejectAmbiguousRegisters(S.Context, *Asm);
    }
  }
  return false;
}

/// A lambda's number is part of a kernel's name, so both sides must agree on
/// it. As in nvcc, only those that are marked __device__ count: the others may
/// stand under a test of __CUDA_ARCH__.
void Walker::numberApart(const LambdaExpr &Lambda) {
  constexpr unsigned BeyondClangs = 10000;
  const auto *Space = Lambda.getCallOperator()->getAttr<CUDADeviceAttr>();
  CXXRecordDecl *Closure = Lambda.getLambdaClass();
  CXXRecordDecl::LambdaNumbering Numbering = Closure->getLambdaNumbering();
  if (!Space || Space->isImplicit() || !Numbering.ManglingNumber ||
      Closure->getDeclContext() != Caller)
    return;
  Numbering.ManglingNumber = BeyondClangs + ++DeviceLambdas;
  Closure->setLambdaNumbering(Numbering);
}

Stmt::child_range Walker::visit(Stmt &Node, Stmt &Body) {
  Stmt::child_range Children = Node.children();
  // A builtin's first child is its name, which here takes no address.
  if (Device && visitForDevice(Node, Body))
    return drop_begin(Children);
  if (isa<RecoveryExpr>(Node))
    return {Children.end(), Children.end()};

  if (auto *Lambda = dyn_cast<LambdaExpr>(&Node)) {
    numberApart(*Lambda);
    // The last child is the body, which is another function's.
    walk(*Lambda->getCallOperator());
    return {Children.begin(),
            std::next(Children.begin(), Lambda->capture_size())};
  }
  if (auto *Declarations = dyn_cast<DeclStmt>(&Node)) {
    for (Decl *D : Declarations->decls())
      if (auto *Variable = dyn_cast<VarDecl>(D)) {
        finishSharedVariable(S, *Variable);
        checkShortPointers(S, *Variable);
        forgetFoldedValue(*Variable);
        if (Device && isInDeviceCode())
          keepInGlobalMemory(*Variable);
      } else if (isa<RecordDecl>(D)) {
        walk(*D);
      }
  } else if (auto *Binary = dyn_cast<BinaryOperator>(&Node)) {
    defineShift(S.Context, *Binary);
  } else if (auto *Argument = dyn_cast<CXXDefaultArgExpr>(&Node)) {
    walk(Argument->getExpr());
  } else if (auto *Initializer = dyn_cast<CXXDefaultInitExpr>(&Node)) {
    walk(Initializer->getExpr());
  }
  return Children;
}

void Walker::walk(Stmt *Body) {
  if (!Body)
    return;
  SmallVector<Stmt::child_range, 32> Stack = {visit(*Body, *Body)};
  while (!Stack.empty()) {
    Stmt::child_range &Rest = Stack.back();
    if (Rest.empty()) {
      Stack.pop_back();
      continue;
    }
    Stmt *Node = *Rest.begin();
    Rest = drop_begin(Rest);
    if (Node)
      Stack.push_back(visit(*Node, *Body));
  }
}

void Walker::walk(Decl &D) {
  if (D.isInvalidDecl())
    return;
  if (auto *Function = dyn_cast<FunctionDecl>(&D)) {
    if (!Function->doesThisDeclarationHaveABody() ||
        Function->isDependentContext())
      return;
    llvm::SaveAndRestore<const FunctionDecl *> Enter(Caller, Function);
    llvm::SaveAndRestore Count(DeviceLambdas, 0U);
    if (auto *Constructor = dyn_cast<CXXConstructorDecl>(Function))
      for (CXXCtorInitializer *Initializer : Constructor->inits())
        walk(Initializer->getInit());
    adjustDeclaration(*Function);
    walk(Function->getBody());
  } else if (auto *Variable = dyn_cast<VarDecl>(&D)) {
    if (Variable->isTemplated())
      return;
    checkShortPointers(S, *Variable);
    walk(Variable->getInit());
    forgetFoldedValue(*Variable);
    adjustDeclaration(*Variable);
  } else if (auto *Field = dyn_cast<FieldDecl>(&D)) {
    walk(Field->getInClassInitializer());
  } else if (auto *Friend = dyn_cast<FriendDecl>(&D)) {
    if (NamedDecl *Named = Friend->getFriendDecl())
      walk(*Named);
  } else if (isa<NamespaceDecl, LinkageSpecDecl, ExportDecl, RecordDecl>(D)) {
    if (auto &Scope = cast<DeclContext>(D); !Scope.isDependentContext())
      for (Decl *Member : Scope.noload_decls())
        walk(*Member);
  }
}

void adjustDeclaration(Decl &D) {
  bool IsForDevice = D.getLangOpts().CUDAIsDevice;
  if (auto *Variable = dyn_cast<VarDecl>(&D)) {
    exposeToHost(*Variable);
    IsForDevice ? keepInGlobalMemory(*Variable) : keepValueOnHost(*Variable);
  } else if (IsForDevice) {
    restrictParameters(cast<FunctionDecl>(D));
  }
}

void prepareDeclaration(Sema &S, const std::optional<Target> &Device, Decl &D) {
  Walker(S, Device ? &*Device : nullptr).walk(D);
}

} // namespace ptxlower
