//===- PrecompiledHeader.h - Makes and uses a pruned header ---------------===//

#ifndef PTXLOWER_DRIVER_PRECOMPILEDHEADER_H
#define PTXLOWER_DRIVER_PRECOMPILEDHEADER_H

#include "Driver/CacheEntry.h"
#include "Driver/Instance.h"
#include "Driver/Preamble.h"

namespace ptxlower {

/// False for flags whose output or warnings a precompiled header would change.
bool allowsPrecompiledHeader(clang::CompilerInstance &CI, const Job &J);

/// Everything but the headers' contents that the precompiled header depends on.
std::string cacheKey(clang::CompilerInstance &CI, const Job &J,
                     const Preamble &P);

/// Precompiles the CUDA prelude and \p P.
CacheEntry buildPrecompiledHeader(const Job &J, const Preamble &P);

/// Whether one of the request's headers might be found in place of a file that
/// \p Entry was made from.
bool isHiddenByMemoryHeader(const CacheEntry &Entry, const Job &J);

/// Makes \p I start from \p Header. The consumer belongs to the action.
std::unique_ptr<clang::ASTConsumer>
usePrecompiledHeader(Instance &I, const Job &J, const Preamble &P,
                     llvm::StringRef Header);

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_PRECOMPILEDHEADER_H
