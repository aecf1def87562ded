//===- Loader.h - Starts a compile from a chain of layers -----------------===//

#ifndef PTXLOWER_CACHE_LOADER_H
#define PTXLOWER_CACHE_LOADER_H

#include "Basic/Dialect.h"
#include "Cache/Chain.h"
#include "clang/Sema/SemaConsumer.h"
#include "llvm/ADT/DenseSet.h"

namespace clang {
class CompilerInstance;
class DependencyCollector;
class GlobalDeclID;
class SourceLocation;
namespace serialization {
class ModuleFile;
} // namespace serialization
} // namespace clang

namespace ptxlower {

/// Spaces before each directive in a layer's source. They hold the line markers
/// that say where the directive stands in the file that is being compiled.
constexpr unsigned MarkerSpace = 16;

/// The name under which clang knows the AST of \p L.
std::string virtualName(const Layer &L);

/// Has clang read the layers, and restores the state that they do not hold. It
/// serves a compile, and the build of a further layer.
class Loader : public clang::SemaConsumer {
public:
  /// To be made while clang creates its AST consumers.
  Loader(clang::CompilerInstance &CI, Dialect::Owner Rules, Chain Below,
         std::string Predefines);

  void Initialize(clang::ASTContext &AST) override;
  void InitializeSema(clang::Sema &S) override;
  bool HandleTopLevelDecl(clang::DeclGroupRef Group) override;
  void HandleInterestingDecl(clang::DeclGroupRef Group) override;

protected:
  /// Runs before the first directive of the command line that includes a file.
  virtual void resume();
  /// Runs before the error for source that no sound layer could serve.
  virtual void rejectSource() {}

  clang::SourceLocation location(size_t Depth, StoredLocation Stored) const;
  clang::GlobalDeclID declID(size_t Depth, StoredDecl Stored) const;
  clang::Decl *decl(size_t Depth, StoredDecl Stored) const;

  clang::CompilerInstance &CI;
  Chain Layers;

private:
  struct Trigger;
  void restorePushedMacros();
  void restoreWarningStates();

  Dialect::Owner Rules;
  std::string Predefines;
  std::vector<clang::serialization::ModuleFile *> Files;
  std::vector<std::shared_ptr<clang::DependencyCollector>> Collectors;
  llvm::DenseSet<uint64_t> Adjusted;
  bool HadModules = false;
};

} // namespace ptxlower

#endif // PTXLOWER_CACHE_LOADER_H
