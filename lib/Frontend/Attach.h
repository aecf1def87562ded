//===- Attach.h - Attaches ptxlower to a clang compile --------------------===//

#ifndef PTXLOWER_FRONTEND_ATTACH_H
#define PTXLOWER_FRONTEND_ATTACH_H

#include "Basic/Dialect.h"
#include "Basic/PassOptions.h"
#include <memory>

namespace clang {
class ASTConsumer;
class CompilerInstance;
class Preprocessor;
} // namespace clang

namespace ptxlower {

/// Whether \p CI compiles CUDA for an NVIDIA GPU, on either side.
bool compilesCUDA(const clang::CompilerInstance &CI);

/// The part of attach() for a compile that only preprocesses.
void attachToPreprocessor(clang::Preprocessor &PP, const Dialect &Language);

/// Does all that ptxlower does for a CUDA compile. It must be called before
/// clang's CodeGen starts, and the consumer must see declarations first.
std::unique_ptr<clang::ASTConsumer> attach(clang::CompilerInstance &CI,
                                           const Dialect &Language,
                                           PassOptions Options);

} // namespace ptxlower

#endif // PTXLOWER_FRONTEND_ATTACH_H
