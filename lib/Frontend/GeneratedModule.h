//===- GeneratedModule.h - The IR, beside the AST that it came from -------===//

#ifndef PTXLOWER_FRONTEND_GENERATEDMODULE_H
#define PTXLOWER_FRONTEND_GENERATEDMODULE_H

#include "Basic/PassOptions.h"

namespace clang {
class ASTConsumer;
class CodeGenerator;
class CompilerInstance;
} // namespace clang
namespace llvm {
class Module;
} // namespace llvm

namespace ptxlower {

struct GeneratedModule {
  llvm::Module &IR;
  clang::CompilerInstance &CI;
  /// It knows each symbol's declaration, and each class's type in the IR.
  clang::CodeGenerator &Generator;
};

/// Has the functions below complete the module before any pass sees it. The
/// result must precede CodeGen in the MultiplexConsumer of \p CI.
std::unique_ptr<clang::ASTConsumer> completeModule(clang::CompilerInstance &CI,
                                                   const PassOptions &Options);

/// On the device, lists the classes for the pass-classes pass.
void listClasses(const GeneratedModule &M);
/// On the device, rejects data that the host lays out differently.
void checkSharedLayouts(const GeneratedModule &M);

/// On the host, gives kernels and variables nvcc's linkage and visibility.
void bindSymbols(const GeneratedModule &M, const PassOptions &Options);
/// On the host, has <<<>>> use the default stream that the runtime's calls use.
void selectDefaultStream(const GeneratedModule &M);

} // namespace ptxlower

#endif // PTXLOWER_FRONTEND_GENERATEDMODULE_H
