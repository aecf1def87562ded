//===- HeaderLookup.h - Finds headers as NVRTC does -----------------------===//

#ifndef PTXLOWER_FRONTEND_HEADERLOOKUP_H
#define PTXLOWER_FRONTEND_HEADERLOOKUP_H

#include "Basic/Dialect.h"
#include "clang/Lex/Preprocessor.h"

namespace ptxlower {

/// A header in memory is found by its exact name, before any other. Does
/// nothing in another dialect.
void findHeadersAsNVRTC(clang::Preprocessor &PP, const Dialect &Language);

/// Where a quoted #include in \p File looks first. A header in memory has the
/// neighbours on disk that its name gives it.
clang::DirectoryEntryRef folderBeside(clang::FileManager &Files,
                                      clang::FileEntryRef File,
                                      const Dialect &Language);

} // namespace ptxlower

#endif // PTXLOWER_FRONTEND_HEADERLOOKUP_H
