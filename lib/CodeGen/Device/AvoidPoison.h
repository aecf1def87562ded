//===- AvoidPoison.h - Operations that have a value on a GPU --------------===//

#ifndef PTXLOWER_CODEGEN_DEVICE_AVOIDPOISON_H
#define PTXLOWER_CODEGEN_DEVICE_AVOIDPOISON_H

namespace llvm {
class Function;
} // namespace llvm

namespace ptxlower {

/// Has each branch on an undefined value go one way. LLVM finds such a value
/// where a program reads past an array, or reads what it never wrote, and its
/// next pass would delete all the code that leads there.
void decideBranches(llvm::Function &F);

} // namespace ptxlower

#endif // PTXLOWER_CODEGEN_DEVICE_AVOIDPOISON_H
