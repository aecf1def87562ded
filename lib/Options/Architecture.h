//===- Architecture.h - Virtual and real targets --------------------------===//

#ifndef PTXLOWER_OPTIONS_ARCHITECTURE_H
#define PTXLOWER_OPTIONS_ARCHITECTURE_H

#include "Basic/Release.h"
#include "Basic/Words.h"
#include "llvm/Support/Error.h"

namespace ptxlower {

/// One compile of the device code, and the images that are made from it.
struct Architecture {
  Target Virtual;
  bool KeepsPTX = false;
  /// The GPUs that ptxas assembles for, such as "sm_86".
  Words Real = {};

  /// Such as "compute_90a".
  std::string name() const { return "compute_" + Virtual.name().substr(3); }
};

/// Holds each virtual target once.
class TargetList : public std::vector<Architecture> {
public:
  /// Any other target than those of \p CUDA is an error.
  explicit TargetList(Release CUDA = Release::assumed()) : CUDA(CUDA) {}

  /// \p Name is "sm_90a" or "compute_90a", and brings its PTX along.
  llvm::Error addName(llvm::StringRef Name);
  /// \p Codes is a list such as "[sm_86,compute_80]".
  llvm::Error add(llvm::StringRef Virtual, llvm::StringRef Codes);
  /// A cubin alone, for a number such as "90a".
  llvm::Error addGPU(llvm::StringRef Number);
  /// nvcc's -arch=all, or its -arch=all-major.
  void addAll(bool OnlyMajor);
  /// Puts the oldest first.
  void sort();

  /// Reads "sm_90a" or "compute_90a".
  llvm::Expected<Target> parse(llvm::StringRef Name) const;

private:
  Release CUDA;
};

/// The "arch" and the "code" of a -gencode, either of which may be empty.
std::pair<llvm::StringRef, llvm::StringRef> splitGencode(llvm::StringRef Value);

/// The architectures without a suffix.
std::vector<Target> plainArchitectures(const Release &CUDA);

/// The closest of \p Candidates to a mistyped \p Word.
llvm::StringRef nearest(llvm::StringRef Word,
                        llvm::ArrayRef<llvm::StringRef> Candidates);

} // namespace ptxlower

#endif // PTXLOWER_OPTIONS_ARCHITECTURE_H
