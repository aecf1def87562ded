//===- Modules.h - Compares modules, and does away with them --------------===//

#ifndef PTXLOWER_CACHE_MODULES_H
#define PTXLOWER_CACHE_MODULES_H

#include <string>

namespace llvm {
class Module;
} // namespace llvm

namespace ptxlower {

/// Clang's numbers for source positions are left out, since any edit shifts
/// them. The order of uses is in, since some passes go by it.
std::string toBitcode(llvm::Module &M);
std::string fingerprint(llvm::Module &M);
std::string fingerprintForAnyTarget(llvm::Module &M);

/// Leaves the optimizer and the backend nothing to do.
void discard(llvm::Module &M);

/// Whether the assembler would read another file for \p M.
bool includesFiles(const llvm::Module &M);

} // namespace ptxlower

#endif // PTXLOWER_CACHE_MODULES_H
