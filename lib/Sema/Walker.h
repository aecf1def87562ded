//===- Walker.h - Visits the code that goes to CodeGen --------------------===//

#ifndef PTXLOWER_SEMA_WALKER_H
#define PTXLOWER_SEMA_WALKER_H

#include "clang/AST/Expr.h"

namespace clang {
class Sema;
} // namespace clang

namespace ptxlower {

struct CodePlace {
  /// Null in the initializer of a variable or a member.
  const clang::FunctionDecl *Caller;
  /// This is the device's compile, and the function is not for the host alone.
  bool RunsOnDevice;
  /// The whole statement or initializer that holds the node.
  clang::Stmt &Body;
  /// Where that is kept, if it initializes a global variable.
  clang::Stmt **Initializer;
};

class CodeVisitor {
public:
  /// Returns true to have the node's first child left out.
  virtual bool visit(clang::Stmt &Node, const CodePlace &Place) = 0;
  /// A function comes before its body, and a variable after its initializer.
  virtual void visit(clang::DeclaratorDecl &Defined) = 0;

protected:
  ~CodeVisitor() = default;
};

/// Leaves templates out: their instantiations come by themselves.
void walk(clang::Sema &S, clang::Decl &D, CodeVisitor &Visitor);

/// The variables that \p Node declares.
inline llvm::SmallVector<clang::VarDecl *, 2>
localVariables(clang::Stmt &Node) {
  llvm::SmallVector<clang::VarDecl *, 2> Variables;
  if (auto *Declarations = llvm::dyn_cast<clang::DeclStmt>(&Node))
    for (clang::Decl *D : Declarations->decls())
      if (auto *Variable = llvm::dyn_cast<clang::VarDecl>(D))
        Variables.push_back(Variable);
  return Variables;
}

/// The function that \p Node calls by name, unless that depends on a template.
const clang::FunctionDecl *namedCallee(const clang::Stmt &Node);

} // namespace ptxlower

#endif // PTXLOWER_SEMA_WALKER_H
