//===- Architecture.h - Virtual and real targets --------------------------===//

#ifndef PTXLOWER_OPTIONS_ARCHITECTURE_H
#define PTXLOWER_OPTIONS_ARCHITECTURE_H

#include "Basic/Target.h"
#include "llvm/Support/Error.h"
#include <vector>

namespace ptxlower {

/// A GPU that ptxas assembles for. What the PTX may use is a Target instead.
struct RealTarget {
  std::string Name;
};

struct Architecture {
  Target Virtual;
  /// Empty for a target that was named as compute_NN alone.
  std::vector<RealTarget> Real;

  /// Reads "sm_90a" or "compute_90a".
  static llvm::Expected<Architecture> parse(llvm::StringRef Name);
  /// Reads the value of -gencode.
  static llvm::Expected<Architecture> parseGencode(llvm::StringRef Value);
  /// Its "arch" and its "code", either of which may be empty.
  static std::pair<llvm::StringRef, llvm::StringRef>
  splitGencode(llvm::StringRef Value);
  /// Takes the real targets from a list such as "[sm_86,compute_80]".
  llvm::Error setCode(llvm::StringRef List);
};

/// The closest of \p Candidates to a mistyped \p Word.
llvm::StringRef nearest(llvm::StringRef Word,
                        llvm::ArrayRef<llvm::StringRef> Candidates);

} // namespace ptxlower

#endif // PTXLOWER_OPTIONS_ARCHITECTURE_H
