//===- WidenAtUses.h - Keeps an index in 32 bits until it is used ---------===//

#ifndef PTXLOWER_TRANSFORMS_WIDENATUSES_H
#define PTXLOWER_TRANSFORMS_WIDENATUSES_H

namespace llvm {
class Function;
} // namespace llvm

namespace ptxlower {

/// Must come just before instruction selection, or LLVM merges the copies.
bool widenAtUses(llvm::Function &F);

} // namespace ptxlower

#endif // PTXLOWER_TRANSFORMS_WIDENATUSES_H
