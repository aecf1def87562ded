//===- Files.h - Reads an input, and writes an output whole ---------------===//

#ifndef PTXLOWER_SUPPORT_FILES_H
#define PTXLOWER_SUPPORT_FILES_H

#include "llvm/Support/Error.h"

namespace ptxlower {

/// Reads the file at \p Path, or standard input for "-".
llvm::Expected<std::string> readInput(llvm::StringRef Path);

llvm::Error checkInputSize(llvm::StringRef Name, uint64_t Bytes);

/// Standard output, a device or a pipe, which cannot be replaced.
bool isStream(llvm::StringRef Path);

/// A name that no file in the folder of \p Path has.
std::string temporaryBeside(llvm::StringRef Path);

/// Replaces the file whole, or not at all. A link stays a link. Unlike LLVM's
/// writeToOutput, it installs no signal handlers.
llvm::Error writeOutput(llvm::StringRef Path, llvm::StringRef Contents);

std::error_code writeAll(int File, llvm::StringRef Contents);

std::error_code appendTo(llvm::StringRef Path, const llvm::Twine &Text);

} // namespace ptxlower

#endif // PTXLOWER_SUPPORT_FILES_H
