//===- Arguments.h - The driver's command line ----------------------------===//

#ifndef PTXLOWER_DRIVER_ARGUMENTS_H
#define PTXLOWER_DRIVER_ARGUMENTS_H

#include "CodeGen/Finishing.h"
#include "CodeGen/Options.h"
#include "llvm/Support/Error.h"
#include <vector>

namespace ptxlower {

enum class OutputKind : uint8_t { PTX, LLVM, Cubin, Preprocessed, Nothing };

struct Arguments {
  /// Understands ptxlower's own flags, nvcc's common ones, and clang's.
  static llvm::Expected<Arguments> parse(llvm::ArrayRef<std::string> Words);

  // What selects a compile among several.
  std::vector<std::string> Inputs;
  std::vector<Target> Targets;
  std::string Output;
  unsigned Jobs = 1;
  /// The rest of the command line, in a form that parses again.
  std::vector<std::string> Common;

  OutputKind Emit = OutputKind::PTX;
  /// Set by -x; otherwise the input's name decides.
  std::optional<bool> IsIR;
  /// NVRTC's dialect, which needs no headers of the host.
  bool RuntimeDialect = false;
  bool UseCache = true;
  bool CacheRemarks = false;
  bool WritesDependencies = false;
  bool NeedsToolkitHeaders = true;
  std::string CudaPath;
  PassOptions Passes;
  FinishingOptions Finishing;
  std::vector<std::string> Clang;
  std::vector<std::string> Ptxas;
};

/// The closest of \p Candidates to a mistyped \p Word.
llvm::StringRef nearest(llvm::StringRef Word,
                        llvm::ArrayRef<llvm::StringRef> Candidates);

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_ARGUMENTS_H
