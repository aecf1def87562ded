//===- Loops.h - Helpers for the passes on loops --------------------------===//

#ifndef PTXLOWER_TRANSFORMS_LOOPS_H
#define PTXLOWER_TRANSFORMS_LOOPS_H

#include "llvm/Analysis/LoopInfo.h"

namespace ptxlower {

template <typename Predicate>
unsigned countIn(const llvm::Loop &L, Predicate Holds) {
  unsigned Count = 0;
  for (const llvm::BasicBlock *Block : L.blocks())
    Count += llvm::count_if(*Block, Holds);
  return Count;
}

} // namespace ptxlower

#endif // PTXLOWER_TRANSFORMS_LOOPS_H
