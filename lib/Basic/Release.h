//===- Release.h - What one release of CUDA has ---------------------------===//

#ifndef PTXLOWER_BASIC_RELEASE_H
#define PTXLOWER_BASIC_RELEASE_H

#include "Basic/Target.h"
#include <vector>

namespace ptxlower {

/// A row of Releases.def.
struct Release {
  /// Such as 13020 for CUDA 13.2.
  unsigned Version;
  unsigned PTX;
  unsigned DefaultSM;
  bool KeepsEntitiesLocal;

  /// What holds where there is no toolkit.
  static Release assumed() { return of(13000); }
  static llvm::ArrayRef<Release> all();
  /// A version that the table lacks has the facts of the nearest before it.
  static Release of(unsigned Version);
  /// The oldest that has \p PTX.
  static Release firstWith(unsigned PTX);

  unsigned major() const { return Version / 1000; }
  /// Such as "CUDA 13.2".
  std::string name() const;
  bool isTooOld() const { return Version < all().front().Version; }
  /// It may have options and targets that the tables lack.
  bool isNewerThanKnown() const { return Version > all().back().Version; }

  /// The oldest first.
  std::vector<Target> targets() const;
  bool has(const Target &T) const;
  /// Macros that only other releases define.
  std::vector<llvm::StringRef> missingMacros() const;
};

/// Whether any release assembles for \p T.
bool isKnown(const Target &T);

} // namespace ptxlower

#endif // PTXLOWER_BASIC_RELEASE_H
