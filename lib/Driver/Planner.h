//===- Planner.h - What the plans of all entry points share ---------------===//

#ifndef PTXLOWER_DRIVER_PLANNER_H
#define PTXLOWER_DRIVER_PLANNER_H

#include "Driver/Tools/Tools.h"
#include "llvm/ADT/StringSet.h"

namespace ptxlower {

struct Input {
  std::string Path;
  InputKind Is;
  /// What the names of its intermediate files start with.
  std::string Stem;
  /// Set for CUDA source and IR.
  std::shared_ptr<const Request> Contents = nullptr;

  bool isSource() const { return Is <= InputKind::IR; }
};

/// A step runs after those that make the files it needs.
class Planner {
public:
  Planner(const Settings &Args, const Toolchain &Tools, Workspace &Files)
      : B{Args, Tools}, Files(Files) {}

  void add(Step S, const Words &Needs = {});
  /// These two have the compile list its headers, if a rule is wanted.
  void addCompile(Job J, const std::string &Output, const Words &Needs = {});
  void addCompile(Step Compile);
  /// Merges the lists of the compiles since the last call. Unless the options
  /// say otherwise, \p Product depends on them, and the rule goes to \p File.
  void addRule(llvm::StringRef Product, const std::string &File);
  void addPTX(const Input &In, Target GPU, const std::string &PTX);
  void addCubin(const std::string &GPU, const std::string &PTX,
                const std::string &Cubin);

  /// A stem that no other input of this plan has.
  std::string stemFor(llvm::StringRef Path);
  /// Notes one of the files that the command is there to make.
  std::string output(std::string Path);
  /// Fails if the plan would destroy an input, or a source of the user's.
  llvm::Expected<Plan> finish();

  const Build B;
  Workspace &Files;
  Plan Planned;

private:
  void listHeaders(Words &Flags, Words &Writes);

  llvm::StringMap<size_t> Makers;
  llvm::StringSet<> Stems;
  Words Lists;
};

/// What the name of a file says that it holds.
std::optional<InputKind> kindByName(llvm::StringRef Path);

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_PLANNER_H
