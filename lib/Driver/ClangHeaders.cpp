//===- ClangHeaders.cpp - Clang's own headers, embedded -------------------===//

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
