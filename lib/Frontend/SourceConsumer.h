//===- SourceConsumer.h - Sees a source before CodeGen does ---------------===//

#ifndef PTXLOWER_FRONTEND_SOURCECONSUMER_H
#define PTXLOWER_FRONTEND_SOURCECONSUMER_H

#include "Basic/Dialect.h"
#include "Basic/Target.h"
#include <memory>

namespace clang {
class ASTConsumer;
} // namespace clang

namespace ptxlower {

/// Declares and checks the builtins, and applies the rules of \p Language.
/// \p Device is unset in the host's compile.
std::unique_ptr<clang::ASTConsumer> consumeSource(const Dialect &Language,
                                                  std::optional<Target> Device);

} // namespace ptxlower

#endif // PTXLOWER_FRONTEND_SOURCECONSUMER_H
