//===- Input.h - Reads a source file, within the size limit ---------------===//

#ifndef PTXLOWER_DRIVER_INPUT_H
#define PTXLOWER_DRIVER_INPUT_H

#include "llvm/Support/Error.h"

namespace ptxlower {

/// Reads the file at \p Path, or standard input for "-".
llvm::Expected<std::string> readInput(llvm::StringRef Path);

llvm::Error checkInputSize(llvm::StringRef Name, uint64_t Bytes);

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_INPUT_H
