//===- StateSpaces.h - Where a pointer provably points --------------------===//

#ifndef PTXLOWER_CODEGEN_STATESPACES_H
#define PTXLOWER_CODEGEN_STATESPACES_H

#include "Builtins/Table.h"

namespace llvm {
class Function;
class IRBuilderBase;
class Value;
} // namespace llvm

namespace ptxlower {

/// Looks through loads of stack slots that are assigned once, which is how
/// unoptimized code keeps its parameters and most of its variables.
const llvm::Value *lookThroughSpills(const llvm::Value *V);

bool isKernelParameter(const llvm::Value *V);

/// Whether \p F is one of the driver's functions, which keep no pointer that
/// they are given.
bool isSystemCall(const llvm::Function &F);

/// The state space that the type of \p Pointer names.
Space declaredSpace(const llvm::Value *Pointer);

/// The state space of \p Pointer on every execution, or Generic.
Space provenSpace(const llvm::Value *Pointer);

llvm::Value *castToSpace(llvm::IRBuilderBase &Builder, llvm::Value *Pointer,
                         Space S);

/// The same bits as a pointer to \p S. That is how an address passes between
/// the block's shared window and the cluster's, which contains it.
llvm::Value *reinterpretAddress(llvm::IRBuilderBase &Builder,
                                llvm::Value *Pointer, Space S);

/// Whether \p V is a load that is still to become ld.global.nc.
bool isReadOnlyLoad(const llvm::Value &V);

} // namespace ptxlower

#endif // PTXLOWER_CODEGEN_STATESPACES_H
