//===- Plan.h - The steps of one command, as a graph ----------------------===//

#ifndef PTXLOWER_DRIVER_PLAN_H
#define PTXLOWER_DRIVER_PLAN_H

#include "Driver/Clang/Job.h"
#include "Driver/Handover.h"
#include "Driver/Workspace.h"

namespace ptxlower {

/// Runs a job if it has one, or else its function, or else its command.
struct Step {
  /// A path with which one word of the command ends.
  struct File {
    std::string Path;
    size_t Word = 0;
  };

  /// For a job, one that does the same.
  Words Command;
  std::optional<Job> Compile;
  std::function<llvm::Expected<std::string>(const Workspace &)> Make;

  /// The step makes these in memory, and the executor writes them. NVIDIA's
  /// programs would not notice a full disk.
  llvm::SmallVector<File, 1> Products;
  /// The files that the step writes by itself.
  Words Writes;
  /// The inputs of ptxas or fatbinary.
  llvm::SmallVector<File, 1> Reads;
  /// The step is ptxas, whose input the libraries have only in memory.
  bool Assembles = false;
  /// The command and those inputs decide its product.
  bool IsRepeatable = false;
  /// If set, the executor says this before what a failed command printed.
  std::string Complaint;
  /// The steps that must have succeeded, all of which come earlier.
  llvm::SmallVector<size_t> After;

  void addInput(llvm::StringRef Flag, const std::string &Path) {
    Reads.push_back({Path, Command.size()});
    Command.push_back(Flag.str() + Path);
  }
  void addProduct(llvm::StringRef Flag, const std::string &Path) {
    Products.push_back({Path, Command.size()});
    Command.push_back(Flag.str() + Path);
  }
};

/// The steps [First, End) compile one CUDA source. If one fails, nvcc may do
/// the work of them all.
struct Unit {
  std::string Input;
  size_t First = 0;
  size_t End = 0;
  /// Empty without an nvcc.
  Words Nvcc = {};
  /// Set if the steps are not even to be tried.
  std::optional<Cause> Known = {};
};

struct Plan {
  std::vector<Step> Steps;
  std::vector<Unit> Units;
  /// The files that the command is there to make.
  Words Outputs;
  /// Where the last PTX goes.
  std::string PTX;
  /// For --run.
  Words Program;
  /// A failure stops only the steps that depend on it.
  bool KeepsGoing = false;

  /// Null for a step that is no part of one.
  const Unit *unitOf(const Step &S) const {
    size_t Index = &S - Steps.data();
    auto Found = llvm::find_if(Units, [&](const Unit &U) {
      return U.First <= Index && Index < U.End;
    });
    return Found == Units.end() ? nullptr : &*Found;
  }
};

struct Toolchain;

/// For the command: each input's device code, for each target.
llvm::Expected<Plan> planCommand(const Settings &Args, Toolchain &Tools,
                                 Workspace &Files);
/// For the libraries: one input's device code, which goes into \p Files.
llvm::Expected<Plan> planRequest(const Settings &Args, Toolchain &Tools,
                                 Workspace &Files, Request Input);
/// The same, for ptxas alone.
llvm::Expected<Plan> planAssembly(const Settings &Args, Toolchain &Tools,
                                  Workspace &Files, std::string PTX);
/// For ptxlower-nvcc.
llvm::Expected<Plan> planAsNvcc(const Settings &Args, Toolchain &Tools,
                                Workspace &Files);

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_PLAN_H
