//===- Attach.h - Attaches ptxlower to a clang compile --------------------===//

#ifndef PTXLOWER_FRONTEND_ATTACH_H
#define PTXLOWER_FRONTEND_ATTACH_H

#include "Basic/PassOptions.h"
#include <memory>

namespace clang {
class ASTConsumer;
class CompilerInstance;
} // namespace clang

namespace ptxlower {

/// Makes ptxlower's attributes known to every compile in the process.
void registerAttributes();

/// Whether \p CI compiles CUDA for an NVIDIA GPU, on either side.
bool compilesCUDA(const clang::CompilerInstance &CI);

/// Adds the "f" of a family target, once clang has made its TargetInfo.
void selectFamilyTarget(clang::CompilerInstance &CI);

/// Sets the defaults that LLVM takes only as options of the whole process. An
/// option that has been given keeps its value.
void setBackendDefaults();

/// Gives the passes libdevice, which they link only if something calls it.
/// Clang then leaves it out, unless its CodeGen has already been created.
void findLibdevice(clang::CompilerInstance &CI, PassOptions &Options);

/// Adds the passes to the backend of \p CI, and has clang show their errors.
/// Returns the target that they lower for.
Target attachPasses(clang::CompilerInstance &CI, PassOptions Options);

/// Does that and everything else for a CUDA compile. It must be called before
/// clang's CodeGen starts, and the consumer must see declarations first.
std::unique_ptr<clang::ASTConsumer> attach(clang::CompilerInstance &CI,
                                           PassOptions Options);

} // namespace ptxlower

#endif // PTXLOWER_FRONTEND_ATTACH_H
