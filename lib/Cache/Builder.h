//===- Builder.h - Precompiles one layer ----------------------------------===//

#ifndef PTXLOWER_CACHE_BUILDER_H
#define PTXLOWER_CACHE_BUILDER_H

#include "Cache/Chain.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace ptxlower {

struct LayerRequest {
  /// The compile that needs the layer.
  clang::CompilerInstance &Parent;
  const Preamble &Steps;
  const Chain &Below;
  unsigned End;
  /// Where quoted names are looked up first. It may be empty.
  llvm::StringRef Folder;
  uint64_t WarningFlags;
  llvm::vfs::FileSystem *Memory;
};

Layer buildLayer(const LayerRequest &Request);

} // namespace ptxlower

#endif // PTXLOWER_CACHE_BUILDER_H
