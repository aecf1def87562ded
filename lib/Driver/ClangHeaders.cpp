//===- ClangHeaders.cpp - Clang's own headers, for a machine without clang ===//

#include "Driver/ClangHeaders.h"

using namespace llvm;

namespace ptxlower {

ArrayRef<std::pair<StringRef, StringRef>> clangHeaders() {
  static const std::pair<StringRef, StringRef> Files[] = {
#include "ClangHeaders.inc"
  };
  return Files;
}

} // namespace ptxlower
