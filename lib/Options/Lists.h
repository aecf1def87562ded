//===- Lists.h - The values of options that take a list -------------------===//

#ifndef PTXLOWER_OPTIONS_LISTS_H
#define PTXLOWER_OPTIONS_LISTS_H

#include "Basic/Words.h"
#include "llvm/ADT/StringRef.h"

namespace ptxlower {

Words splitAsShell(llvm::StringRef Text);

/// For -Xcompiler and its kin, where spaces also separate flags.
Words splitFlags(llvm::StringRef List);

/// A comma separates paths, unless the whole is one.
Words splitPaths(llvm::StringRef List);

/// Where a piece would be no macro, as in -DPAIR=pair<int,int>, the value is
/// meant as clang reads it. Unless \p HasEscapes, a backslash protects only a
/// comma.
Words splitMacros(llvm::StringRef List, bool HasEscapes);

std::string escapeForMake(llvm::StringRef Path);

} // namespace ptxlower

#endif // PTXLOWER_OPTIONS_LISTS_H
