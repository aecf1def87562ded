//===- StateSpaces.h - Where a pointer provably points --------------------===//

#ifndef PTXLOWER_CODEGEN_STATESPACES_H
#define PTXLOWER_CODEGEN_STATESPACES_H

#include "Builtins/Table.h"

namespace llvm {
class IRBuilderBase;
class Value;
} // namespace llvm

namespace ptxlower {

/// Looks through loads of stack slots that are assigned once, which is how
/// unoptimized code keeps its parameters and most of its variables.
const llvm::Value *lookThroughSpills(const llvm::Value *V);

bool isKernelParameter(const llvm::Value *V);

/// The state space of \p Pointer on every execution, or Generic.
Space provenSpace(const llvm::Value *Pointer);

llvm::Value *castToSpace(llvm::IRBuilderBase &Builder, llvm::Value *Pointer,
                         Space S);

/// Whether \p V is a load that becomes ld.global.nc.
bool isReadOnlyGlobalLoad(const llvm::Value &V);

} // namespace ptxlower

#endif // PTXLOWER_CODEGEN_STATESPACES_H
