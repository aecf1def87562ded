//===- LineInfo.h - Says where inlined code was called from ---------------===//

// LLVM 22 writes only an instruction's innermost line, and a profiler could not
// charge the caller's. So the backend is told of one file for each site of
// inlining, and its directives are then rewritten:
//
//   .loc 7 5 61                    ; .file 7 "/site/1"
// =>
//   .loc 1 8 3
//   .loc 1 5 61, function_name $L__name0, inlined_at 1 8 3

#ifndef PTXLOWER_DRIVER_CLANG_LINEINFO_H
#define PTXLOWER_DRIVER_CLANG_LINEINFO_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <vector>

namespace llvm {
class DILocation;
class Module;
} // namespace llvm

namespace ptxlower {

class LineInfo {
public:
  /// Takes the module that the backend is about to get.
  void mark(llvm::Module &M);
  /// Code from a header that is inside the compiler gets its caller's line.
  std::string rewrite(llvm::StringRef PTX) const;

private:
  class Writer;
  struct Position {
    size_t Site = 0;
    unsigned Line = 0;
    unsigned Column = 0;
  };
  struct Site {
    /// With the escapes of a string in PTX.
    std::string File;
    std::string Function;
    std::optional<Position> Caller;
  };

  Position positionOf(const llvm::DILocation &Location);

  std::vector<Site> Sites;
  llvm::DenseMap<std::tuple<const void *, const void *, const void *>, size_t>
      Known;
};

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_CLANG_LINEINFO_H
