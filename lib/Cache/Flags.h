//===- Flags.h - What a compile's flags mean for the cache ----------------===//

#ifndef PTXLOWER_CACHE_FLAGS_H
#define PTXLOWER_CACHE_FLAGS_H

#include "Basic/Dialect.h"
#include <cstdint>
#include <string>

namespace clang {
class CompilerInstance;
} // namespace clang

namespace ptxlower {

/// Names a flag whose effect a precompiled header would change, if \p CI has
/// one.
const char *findUncachedFlag(clang::CompilerInstance &CI);

/// Whether the compile writes more than its output and its rule for make, or
/// its backend may read a file.
bool hasFurtherFiles(const clang::CompilerInstance &CI);

/// The flags that shape the AST. It leaves out macros, include folders and
/// warnings, which a layer depends on only as far as it consults them.
std::string languageFlags(const clang::CompilerInstance &CI);

std::string spell(const Dialect &Language);

/// Never 0.
uint64_t warningFlags(const clang::CompilerInstance &CI);

} // namespace ptxlower

#endif // PTXLOWER_CACHE_FLAGS_H
