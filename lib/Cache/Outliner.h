//===- Outliner.h - Finds which edits of a file a compile would not see ---===//

#ifndef PTXLOWER_CACHE_OUTLINER_H
#define PTXLOWER_CACHE_OUTLINER_H

#include "Cache/Dependency.h"
#include "llvm/ADT/StringSet.h"

namespace clang {
class CompilerInstance;
class SourceLocation;
class SourceManager;
} // namespace clang

namespace ptxlower {

class Outliner {
public:
  /// The result lives as long as the preprocessor of \p CI.
  static Outliner &attach(clang::CompilerInstance &CI);
  /// The program can see the line and the column of \p Place.
  static void notePosition(const clang::SourceManager &SM,
                           clang::SourceLocation Place);

  /// Notes the bodies of the other side's functions, but not of those named in
  /// \p Exposed.
  virtual void findBodies(const llvm::StringSet<> &Exposed) = 0;
  /// Gives each of \p Files the outline that follows from the compile so far.
  /// One that a layer has outlined can only lose by that.
  virtual void outline(llvm::MutableArrayRef<Dependency> Files) = 0;
  /// Whether the compile has seen more of a layer's file than its outline has.
  virtual bool spoilsLayers() const = 0;

protected:
  ~Outliner() = default;
};

} // namespace ptxlower

#endif // PTXLOWER_CACHE_OUTLINER_H
