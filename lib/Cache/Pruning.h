//===- Pruning.h - Makes a layer cheap to use -----------------------------===//

#ifndef PTXLOWER_CACHE_PRUNING_H
#define PTXLOWER_CACHE_PRUNING_H

namespace clang {
class Sema;
} // namespace clang

namespace ptxlower {

/// Does the work at the end of a translation unit that no later code can
/// affect, and drops from Sema's lists what cannot lead to a message. Each
/// compile would otherwise load thousands of functions.
void prune(clang::Sema &S);

} // namespace ptxlower

#endif // PTXLOWER_CACHE_PRUNING_H
