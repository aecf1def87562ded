//===- ResultKeys.h - All that a job's result depends on, but its files ---===//

#ifndef PTXLOWER_DRIVER_CLANG_RESULTKEYS_H
#define PTXLOWER_DRIVER_CLANG_RESULTKEYS_H

#include "Cache/ResultCache.h"
#include "Driver/Clang/Compile.h"

namespace ptxlower {

/// Nothing if the results of \p J are not to be kept.
std::optional<ResultCache::Keys> resultKeys(const Job &J,
                                            const Resources &With);

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_CLANG_RESULTKEYS_H
