//===- Context.h - The target and error reporting of a pass ---------------===//

#ifndef PTXLOWER_CODEGEN_CONTEXT_H
#define PTXLOWER_CODEGEN_CONTEXT_H

#include "Basic/PassOptions.h"
#include "llvm/ADT/Twine.h"

namespace llvm {
template <typename, typename...> class AnalysisManager;
class CallBase;
class DILocation;
class Function;
class Instruction;
struct LoopStandardAnalysisResults;
} // namespace llvm

namespace ptxlower {

class PassContext {
public:
  explicit PassContext(
      const PassOptions &Options,
      llvm::AnalysisManager<llvm::Function> *Analyses = nullptr,
      llvm::LoopStandardAnalysisResults *LoopAnalyses = nullptr)
      : Options(Options), Analyses(Analyses), LoopAnalyses(LoopAnalyses) {}

  const PassOptions &options() const { return Options; }
  /// For a pass on functions, and for one on loops.
  llvm::AnalysisManager<llvm::Function> &analyses() const { return *Analyses; }
  llvm::LoopStandardAnalysisResults &loopAnalyses() const {
    return *LoopAnalyses;
  }
  Target target(const llvm::Function &F) const;

  /// \p Path is the faulty instruction, then the calls that lead to it.
  void error(llvm::ArrayRef<const llvm::Instruction *> Path,
             const llvm::Twine &Message) const;

  void error(const llvm::Function &F, const llvm::Twine &Message) const;

  /// An optimization remark on \p I, at the innermost of the user's lines in
  /// \p Place.
  void remark(const llvm::Instruction &I, const llvm::DILocation *Place,
              const llvm::Twine &Message) const;

  /// Reports \p I and removes it, so that the backend never sees it.
  void reject(llvm::Instruction &I, const llvm::Twine &Message) const;

private:
  const PassOptions &Options;
  llvm::AnalysisManager<llvm::Function> *Analyses;
  llvm::LoopStandardAnalysisResults *LoopAnalyses;
};

/// The direct calls and invokes of \p F, in the order of the source.
llvm::SmallVector<llvm::CallBase *> callsOf(const llvm::Function &F);

} // namespace ptxlower

#endif // PTXLOWER_CODEGEN_CONTEXT_H
