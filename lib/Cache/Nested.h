//===- Nested.h - A compile inside another --------------------------------===//

#ifndef PTXLOWER_CACHE_NESTED_H
#define PTXLOWER_CACHE_NESTED_H

#include "llvm/Support/VirtualFileSystem.h"

namespace clang {
class CompilerInstance;
class CompilerInvocation;
class DiagnosticConsumer;
class FrontendAction;
} // namespace clang

namespace ptxlower {

/// The flags of \p Parent, less those that write a file or print.
std::shared_ptr<clang::CompilerInvocation>
nestedInvocation(clang::CompilerInstance &Parent);

/// Returns false if it had to leave out a header that is a pipe.
bool runNested(clang::CompilerInstance &Parent,
               std::shared_ptr<clang::CompilerInvocation> Invocation,
               clang::FrontendAction &Action,
               clang::DiagnosticConsumer &Messages,
               llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files);

/// Such a compile attaches ptxlower by itself.
bool isNested(const clang::CompilerInstance &CI);

} // namespace ptxlower

#endif // PTXLOWER_CACHE_NESTED_H
