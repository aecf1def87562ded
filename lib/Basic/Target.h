//===- Target.h - GPU targets and what they admit -------------------------===//

#ifndef PTXLOWER_BASIC_TARGET_H
#define PTXLOWER_BASIC_TARGET_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <string>

namespace ptxlower {

/// A GPU architecture and the PTX version written for it.
struct Target {
  unsigned SM = 0;
  /// 'a' for one architecture's own features, 'f' for its family's, or 0.
  char Variant = 0;
  /// Ten times the version: 83 is PTX 8.3.
  unsigned PTX = 0;

  /// Reads a name such as "sm_90a", and the last "+ptxNN" of a comma-separated
  /// feature list.
  static std::optional<Target> parse(llvm::StringRef Name,
                                     llvm::StringRef Features = "");
  std::string name() const;
  /// The first PTX version that knows this architecture.
  unsigned leastPTX() const;
  /// The number that its GPU has in the newest release of CUDA.
  unsigned latestNumber() const;
  /// Whether its GPU runs code for the family of \p Older.
  bool continuesFamilyOf(const Target &Older) const;
  /// Whether LLVM makes the same code for both of a module that both can run.
  bool sharesCodeWith(const Target &Other) const;
  /// The nearest target that LLVM has, whose code is valid for this one.
  Target inLLVM() const;
};

/// The least target of an instruction; see `Target` in Schema.td.
struct Requirement {
  unsigned SM = 0;
  unsigned PTX = 0;
  llvm::ArrayRef<llvm::StringRef> Only = {};

  bool isMetBy(const Target &T) const;
  /// "sm_80 and PTX 7.0", or "any target".
  std::string describe() const;
  /// The rest of a sentence about something that \p T lacks: what it needs,
  /// and the flag that selects it.
  std::string explainFailure(const Target &T) const;

private:
  bool admitsArchitecture(const Target &T) const;
};

inline constexpr Requirement Clusters{90, 78};

/// Replaces the first operand of the directive that \p Start leads to.
void restate(std::string &PTX, llvm::StringRef Start, llvm::StringRef Operand);

/// "8.3" for 83.
std::string ptxVersionName(unsigned PTX);

} // namespace ptxlower

#endif // PTXLOWER_BASIC_TARGET_H
