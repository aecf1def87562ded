//===- GeneratedModule.h - The IR, beside the AST that it came from -------===//

#ifndef PTXLOWER_FRONTEND_GENERATEDMODULE_H
#define PTXLOWER_FRONTEND_GENERATEDMODULE_H

#include "Basic/Dialect.h"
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
                                                   const Dialect &Language,
                                                   const PassOptions &Options);

/// Puts a trap in the place of each function that only the other side has.
void trapOtherSide(const GeneratedModule &M);

/// On the device, lists the classes for the pass-classes pass.
void listClasses(const GeneratedModule &M);
/// On the device, gives long double the host's size before any code is parsed.
void widenLongDouble(clang::CompilerInstance &CI);
/// On the device, rejects the uses of 16-byte floats that would go wrong.
void checkLongDoubles(const GeneratedModule &M);

/// On the host, gives kernels and variables nvcc's linkage and visibility.
void bindSymbols(const GeneratedModule &M, const PassOptions &Options);
/// On the host, gives functions the names that \p GCC has for them.
void mangleAsGCC(const GeneratedModule &M, llvm::VersionTuple GCC);
/// On the host, rejects code for clang's OpenMP runtime, which GCC does not
/// link.
void rejectOpenMP(const GeneratedModule &M);
/// On the host, has <<<>>> use the default stream that the runtime's calls use.
void selectDefaultStream(const GeneratedModule &M);

} // namespace ptxlower

#endif // PTXLOWER_FRONTEND_GENERATEDMODULE_H
