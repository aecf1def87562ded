//===- ToolchainHeaders.h - Headers that are written for clang ------------===//

#ifndef PTXLOWER_DIALECT_TOOLCHAINHEADERS_H
#define PTXLOWER_DIALECT_TOOLCHAINHEADERS_H

#include "clang/Lex/Preprocessor.h"

namespace ptxlower {

/// Those of clang, of the C++ library and of the toolkit. They overload
/// functions by execution space. Any other header has the rules, also under
/// -isystem.
class ToolchainHeaders {
public:
  explicit ToolchainHeaders(clang::Preprocessor &PP);
  bool hold(clang::SourceLocation Place);

private:
  const clang::SourceManager &SM;
  llvm::SmallVector<std::string> Folders;
  llvm::DenseMap<clang::FileID, bool> Answers;
};

} // namespace ptxlower

#endif // PTXLOWER_DIALECT_TOOLCHAINHEADERS_H
