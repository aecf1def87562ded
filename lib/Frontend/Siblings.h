//===- Siblings.h - The AST consumers of a compile ------------------------===//

#ifndef PTXLOWER_FRONTEND_SIBLINGS_H
#define PTXLOWER_FRONTEND_SIBLINGS_H

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/MultiplexConsumer.h"

namespace ptxlower {

/// Reaches a protected member: a plugin has no other way to find CodeGen.
struct Siblings : clang::MultiplexConsumer {
  static auto &of(clang::CompilerInstance &CI) {
    return static_cast<MultiplexConsumer &>(CI.getASTConsumer()).*
           &Siblings::Consumers;
  }
};

} // namespace ptxlower

#endif // PTXLOWER_FRONTEND_SIBLINGS_H
