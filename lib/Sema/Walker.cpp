//===- Walker.cpp - Visits the code that goes to CodeGen ------------------===//

// This walk covers every header, so it is a plain loop over children() rather
// than a RecursiveASTVisitor, which also visits types and costs several times
// as much.

#include "Sema/Walker.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaCUDA.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace ptxlower {
namespace {

class Walker {
public:
  Walker(Sema &S, CodeVisitor &Visitor) : S(S), Visitor(Visitor) {}
  void walk(Decl &D);

private:
  void walk(Stmt *Body, Stmt **Initializer = nullptr);
  /// Returns the children of \p Node that remain to be visited.
  Stmt::child_range visit(Stmt &Node, const CodePlace &Place);

  Sema &S;
  CodeVisitor &Visitor;
  const FunctionDecl *Caller = nullptr;
};

} // namespace

const FunctionDecl *namedCallee(const Stmt &Node) {
  const auto *Call = dyn_cast<CallExpr>(&Node);
  const auto *Name =
      Call && !Call->isInstantiationDependent()
          ? dyn_cast<DeclRefExpr>(Call->getCallee()->IgnoreParenImpCasts())
          : nullptr;
  return Name ? dyn_cast<FunctionDecl>(Name->getDecl()) : nullptr;
}

static bool isBoundCall(const Stmt &Node) {
  const auto *Parts = dyn_cast<PseudoObjectExpr>(&Node);
  return Parts && Parts->getSyntacticForm() == Parts->getResultExpr();
}

Stmt::child_range Walker::visit(Stmt &Node, const CodePlace &Place) {
  bool SkipsFirst = Visitor.visit(Node, Place);
  Stmt::child_range Children = Node.children();
  if (SkipsFirst)
    return drop_begin(Children);
  // Its arguments are not the children of the call, but of the values before
  // it.
  if (isBoundCall(Node)) {
    for (Expr *Part : cast<PseudoObjectExpr>(Node).semantics())
      if (auto *Value = dyn_cast<OpaqueValueExpr>(Part))
        walk(Value->getSourceExpr());
    return drop_begin(Children);
  }
  if (isa<RecoveryExpr>(Node))
    return {Children.end(), Children.end()};

  if (auto *Lambda = dyn_cast<LambdaExpr>(&Node)) {
    // The last child is the body, which is another function's.
    walk(*Lambda->getCallOperator());
    return {Children.begin(),
            std::next(Children.begin(), Lambda->capture_size())};
  }
  if (auto *Declarations = dyn_cast<DeclStmt>(&Node)) {
    for (Decl *D :
         make_filter_range(Declarations->decls(), llvm::IsaPred<RecordDecl>))
      walk(*D);
  } else if (auto *Argument = dyn_cast<CXXDefaultArgExpr>(&Node)) {
    walk(Argument->getExpr());
  } else if (auto *Initializer = dyn_cast<CXXDefaultInitExpr>(&Node)) {
    walk(Initializer->getExpr());
  }
  return Children;
}

void Walker::walk(Stmt *Body, Stmt **Initializer) {
  if (!Body)
    return;
  CodePlace Place{Caller,
                  Caller && S.getLangOpts().CUDAIsDevice &&
                      S.CUDA().IdentifyTarget(Caller) !=
                          CUDAFunctionTarget::Host,
                  *Body, Initializer};
  SmallVector<Stmt::child_range, 32> Stack = {visit(*Body, Place)};
  while (!Stack.empty()) {
    Stmt::child_range &Rest = Stack.back();
    if (Rest.empty()) {
      Stack.pop_back();
      continue;
    }
    Stmt *Node = *Rest.begin();
    Rest = drop_begin(Rest);
    if (Node)
      Stack.push_back(visit(*Node, Place));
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
    if (auto *Constructor = dyn_cast<CXXConstructorDecl>(Function))
      for (CXXCtorInitializer *Initializer : Constructor->inits())
        walk(Initializer->getInit());
    Visitor.visit(*Function);
    walk(Function->getBody());
  } else if (auto *Variable = dyn_cast<VarDecl>(&D)) {
    if (Variable->isTemplated())
      return;
    if (Expr *Value = Variable->getInit())
      walk(Value, Variable->getInitAddress());
    Visitor.visit(*Variable);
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

void walk(Sema &S, Decl &D, CodeVisitor &Visitor) {
  Walker(S, Visitor).walk(D);
}

} // namespace ptxlower
