//===- DeviceBodies.h - The host's compile skips device code --------------===//

#ifndef PTXLOWER_FRONTEND_DEVICEBODIES_H
#define PTXLOWER_FRONTEND_DEVICEBODIES_H

#include "clang/AST/DeclGroup.h"
#include "clang/Basic/SourceLocation.h"

namespace clang {
class FunctionDecl;
class Sema;
class Token;
} // namespace clang

namespace ptxlower {

/// Has the parser skip the bodies of kernels and device functions, which nvcc's
/// host compiler does not see either. Each then has an empty body between its
/// own braces.
class BodySkipper {
public:
  explicit BodySkipper(clang::Sema &S);

  /// \p Next is the token that the parser stands at.
  bool skips(clang::Decl &D, const clang::Token &Next);
  void see(const clang::Token &Seen);
  /// Must come before anything else sees \p Group.
  void complete(clang::DeclGroupRef Group);

private:
  clang::Sema &S;
  llvm::SmallVector<std::pair<clang::FunctionDecl *, clang::SourceRange>>
      Skipped;
  unsigned Depth = 0;
  size_t CheckedForUse = 0;
};

} // namespace ptxlower

#endif // PTXLOWER_FRONTEND_DEVICEBODIES_H
