//===- Finder.h - Finds a stored layer that a compile may use -------------===//

#ifndef PTXLOWER_CACHE_FINDER_H
#define PTXLOWER_CACHE_FINDER_H

#include "Cache/Chain.h"
#include "Cache/SearchPath.h"
#include "Cache/Store.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace ptxlower {

struct Finding {
  /// A hit, or else the reason that came closest to one.
  Outcome Result = Outcome::FirstUse;
  std::string Detail;
  /// On a hit, the layer. Otherwise its slot may name a stale one to replace.
  Link Found;
  /// Digests how this compile differs from the layers that are stored.
  uint64_t Difference = 0;
  /// The step that reads a header which has changed.
  std::optional<unsigned> ChangedStep;

  /// Building the layer again would change nothing.
  bool isFinal() const {
    return Result == Outcome::Refused || Result == Outcome::NoRoom;
  }
};

class Finder {
public:
  Finder(clang::CompilerInstance &CI, const Preamble &P, Store &Layers,
         llvm::vfs::FileSystem *Memory);

  /// All that is known of the layer for the steps from the end of \p Below up
  /// to \p End without reading its headers.
  std::string key(const Chain &Below, unsigned End) const;
  Finding find(const Chain &Below, unsigned End);

  /// The folder to compile those steps in, unless they need more than one.
  std::optional<llvm::StringRef> folder(unsigned Begin, unsigned End) const;
  /// Digests the steps before \p End, however they are split into layers.
  uint64_t prefixDigest(unsigned End) const;

private:
  std::string describe(llvm::ArrayRef<const PreambleStep *> Steps) const;
  Finding check(const Chain &Below, Link Candidate);
  bool checkMacros(const Chain &Below, const Layer &L, Finding &Into) const;
  bool checkFiles(Finding &Into);
  bool allowsEarlyIncludes(const Chain &Below, const Link &Candidate) const;

  clang::CompilerInstance &CI;
  const Preamble &P;
  Store &Layers;
  llvm::vfs::FileSystem *Memory;
  SearchPath Search;
  std::string Language;
  uint64_t WarningFlags;
};

} // namespace ptxlower

#endif // PTXLOWER_CACHE_FINDER_H
