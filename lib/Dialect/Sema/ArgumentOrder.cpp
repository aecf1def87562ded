//===- ArgumentOrder.cpp - Arguments from right to left, as with GCC ------===//

// Clang has no switch for this. It does evaluate the operands of an assignment
// operator in that order, so a call poses as one. A constructor's arguments are
// bound first, as the parts of an Objective-C property are.

#include "Dialect/Rules.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Sema/SemaCUDA.h"

using namespace clang;

namespace ptxlower {

static bool dependsOnOrder(const ASTContext &AST,
                           ArrayRef<const Expr *> Arguments) {
  return Arguments.size() > 1 &&
         any_of(Arguments,
                [&](const Expr *Each) { return Each->HasSideEffects(AST); }) &&
         count_if(Arguments, [&](const Expr *Each) {
           return !Each->isEvaluatable(AST);
         }) > 1;
}

static bool dependsOnOrder(const ASTContext &AST, const Stmt *Node) {
  const auto *E = dyn_cast_if_present<Expr>(Node);
  if (!E || E->isInstantiationDependent())
    return false;
  if (const auto *Made = dyn_cast<CXXConstructExpr>(E))
    return !Made->isListInitialization() &&
           dependsOnOrder(AST, {Made->getArgs(), Made->getNumArgs()});
  // C++ gives an operator the order of the built-in one, but not a call.
  const auto *Call = dyn_cast<CallExpr>(E);
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(E);
  if (!Call || isa<CUDAKernelCallExpr, UserDefinedLiteral>(E) ||
      (Operator && !llvm::is_contained({OO_Call, OO_Plus, OO_Minus, OO_Star,
                                        OO_Slash, OO_Percent},
                                       Operator->getOperator())))
    return false;
  return dependsOnOrder(AST, {Call->getArgs(), Call->getNumArgs()});
}

/// Binds the arguments from the last to the first, before the call. A class
/// that is passed by value cannot move, and so stays for the end.
template <typename Call>
static Expr *bindInReverse(ASTContext &AST, Call &Made, unsigned First = 0) {
  SmallVector<Expr *> Parts;
  for (unsigned Index : llvm::reverse(llvm::seq(First, Made.getNumArgs()))) {
    Expr *Argument = Made.getArg(Index);
    QualType T = Argument->getType();
    bool IsCopied = Argument->isPRValue() && T->isRecordType();
    if (IsCopied && !T.isTriviallyCopyableType(AST))
      continue;
    // CodeGen binds a class by its address, which not every value has.
    if (IsCopied)
      Argument = new (AST) MaterializeTemporaryExpr(
          T, Argument, /*BoundToLvalueReference=*/false);
    Expr *Bound = Parts.emplace_back(new (AST) OpaqueValueExpr(
        Argument->getExprLoc(), T, Argument->getValueKind(),
        Argument->getObjectKind(), Argument));
    Made.setArg(Index, IsCopied ? ImplicitCastExpr::Create(
                                      AST, T, CK_LValueToRValue, Bound, nullptr,
                                      VK_PRValue, {})
                                : Bound);
  }
  Parts.push_back(&Made);
  return PseudoObjectExpr::Create(AST, &Made, Parts, Parts.size() - 1);
}

static Expr *asAssignment(ASTContext &AST, CallExpr &Call, Expr *Callee,
                          ArrayRef<Expr *> Arguments) {
  return CXXOperatorCallExpr::Create(AST, OO_Equal, Callee, Arguments,
                                     Call.getType(), Call.getValueKind(),
                                     Call.getRParenLoc(), Call.getFPFeatures());
}

static Expr *reverse(ASTContext &AST, Expr &Node) {
  if (auto *Made = dyn_cast<CXXConstructExpr>(&Node))
    return Made->getConstructionKind() == CXXConstructionKind::Complete
               ? bindInReverse(AST, *Made)
               : Made;
  auto &Call = cast<CallExpr>(Node);
  SmallVector<Expr *> Arguments(Call.arguments());
  auto *Method = dyn_cast_if_present<CXXMethodDecl>(Call.getCalleeDecl());
  if (!Method && !isa<CXXMemberCallExpr>(Call))
    return asAssignment(AST, Call, Call.getCallee(), Arguments);
  // The object comes before the arguments, which an assignment would not keep.
  if (isa<CXXOperatorCallExpr>(Call))
    return Arguments.front()->HasSideEffects(AST) ? &Call
           : Method->isStatic() || Method->isVariadic()
               ? bindInReverse(AST, Call, /*First=*/1)
               : asAssignment(AST, Call, Call.getCallee(), Arguments);
  const auto *Name =
      dyn_cast<MemberExpr>(Call.getCallee()->IgnoreParenImpCasts());
  if (!Method || (Name && Name->getBase()->HasSideEffects(AST)))
    return &Call;
  // CodeGen takes the first operand of any member operator for its object.
  if (!Name || !Method->isImplicitObjectMemberFunction() ||
      Name->hasQualifier() || Method->isVariadic())
    return bindInReverse(AST, Call);
  Expr *Object = Name->getBase();
  if (Name->isArrow())
    Object = UnaryOperator::Create(
        AST, Object, UO_Deref, Object->getType()->getPointeeType(), VK_LValue,
        OK_Ordinary, Name->getOperatorLoc(), /*CanOverflow=*/false, {});
  Arguments.insert(Arguments.begin(), Object);
  Expr *Reference =
      DeclRefExpr::Create(AST, {}, {}, Method, false, Name->getMemberLoc(),
                          Method->getType(), VK_LValue);
  return asAssignment(
      AST, Call,
      ImplicitCastExpr::Create(AST, AST.getPointerType(Method->getType()),
                               CK_FunctionToPointerDecay, Reference, nullptr,
                               VK_PRValue, {}),
      Arguments);
}

static bool holds(const Stmt *Tree, const Stmt &Node) {
  return Tree &&
         (Tree == &Node || any_of(Tree->children(), [&](const Stmt *Child) {
            return holds(Child, Node);
          }));
}

void reverseArguments(RuleContext &C, Stmt &Node, const CodePlace &Place) {
  ASTContext &AST = C.S.Context;
  const FunctionDecl *Caller = Place.Caller;
  if (AST.getLangOpts().CUDAIsDevice || C.Language.GCC.empty() ||
      !AST.getTargetInfo().getTriple().isX86() || isa<PseudoObjectExpr>(Node) ||
      (Caller &&
       (Caller->isConstexpr() || C.isInToolchain(Caller->getLocation()) ||
        llvm::is_contained(
            {CUDAFunctionTarget::Device, CUDAFunctionTarget::Global},
            C.S.CUDA().IdentifyTarget(Caller)))))
    return;
  if (Place.Initializer && *Place.Initializer == &Node &&
      dependsOnOrder(AST, &Node))
    *Place.Initializer = reverse(AST, cast<Expr>(Node));
  for (Stmt *&Child : Node.children()) {
    if (!dependsOnOrder(AST, Child))
      continue;
    // An instantiation shares code with its template, of which there may be
    // more.
    const FunctionDecl *Pattern =
        Caller ? Caller->getTemplateInstantiationPattern() : nullptr;
    if (Pattern && holds(Pattern->getBody(), *Child))
      C.SharedCalls.insert(&Child);
    else
      Child = reverse(AST, cast<Expr>(*Child));
  }
}

void reverseArguments(RuleContext &C, AtEnd) {
  if (C.S.TUKind == TU_Complete)
    for (Stmt **Call : C.SharedCalls)
      *Call = reverse(C.S.Context, cast<Expr>(**Call));
}

} // namespace ptxlower
