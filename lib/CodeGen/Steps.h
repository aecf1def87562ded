//===- Steps.h - The steps that make up the two passes --------------------===//

#ifndef PTXLOWER_CODEGEN_STEPS_H
#define PTXLOWER_CODEGEN_STEPS_H

#include "CodeGen/Context.h"

namespace llvm {
class Module;
} // namespace llvm

namespace ptxlower {

// Before the optimizer.

/// Replaces each call of a table builtin.
void lowerBuiltins(llvm::Module &M, const PassContext &Context);
/// Links the functions of libdevice that the module calls, or needs for its
/// math.
void linkLibdevice(llvm::Module &M, const PassContext &Context);
bool flushesDenormals(const llvm::Function &F);
void defineRuntimeStubs(llvm::Module &M);
/// Turns the annotations of the embedded headers into function attributes.
void applyKernelAttributes(llvm::Module &M, const PassContext &Context);
/// Gives atomics the scopes that the frontend's markers carry.
void applyScopeMarkers(llvm::Module &M);
/// Reports the atomics that clang left to a library that no GPU has.
void rejectAtomicLibraryCalls(llvm::Module &M, const PassContext &Context);
/// Inlines the functions that only pass their arguments on.
void inlineWrappers(llvm::Module &M);

// Before it, and after each round of inlining.

/// Returns whether \p F has accumulators of an asynchronous multiply.
bool pinAccumulators(llvm::Function &F);
/// Keeps a branch with vector accesses apart from its scalar alternative.
/// Returns whether \p F has one.
bool fenceVectorizedArms(llvm::Function &F);
bool hasFencedArms(const llvm::Function &F);

// Before and after it.

/// Reports operands whose state space, alignment or value is provably wrong.
/// \p IsFinal says that no pass will remove dead branches any more.
void checkOperands(llvm::Module &M, const PassContext &Context, bool IsFinal);

// After it.

/// Removes what kept the optimizer from splitting read-only loads.
void unpinInvariantLoads(llvm::Function &F);
void unfenceVectorizedArms(llvm::Function &F);
/// Makes aligned copies vector loads and stores, and aligns the variables that
/// such accesses touch.
void widenAccesses(llvm::Function &F);
/// Makes branches on one comparison share its predicate.
void sharePredicates(llvm::Function &F);
void expandInt128Conversions(llvm::Function &F);
/// Tells lowered builtins the state spaces of their addresses.
void specializeAddresses(llvm::Function &F);
/// Turns every atomic and fence into exact PTX.
void lowerAtomics(llvm::Function &F, const PassContext &Context);

} // namespace ptxlower

#endif // PTXLOWER_CODEGEN_STEPS_H
