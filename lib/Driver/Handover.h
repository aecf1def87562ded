//===- Handover.h - Leaves to NVIDIA's compiler what ours cannot do -------===//

#ifndef PTXLOWER_DRIVER_HANDOVER_H
#define PTXLOWER_DRIVER_HANDOVER_H

#include "Driver/Toolkit.h"
#include "ptxlower/Compiler.h"

namespace ptxlower {

/// False under PTXLOWER_FALLBACK=0.
bool mayHandOver();

/// Set for an nvcc that ptxlower starts. If that leads back here, the program
/// ends with the status below.
constexpr llvm::StringLiteral HandoverVariable = "PTXLOWER_HANDED_OVER";
constexpr int LeadsBackStatus = 125;

/// Empty if there is none but this program, or it may not be used.
std::string findNvcc(const Toolkit &Kit);

/// Why an input is handed over.
struct Cause {
  std::string Reason;
  /// The reason stands for as long as this file holds this text.
  std::string File = {};
  std::string Text = {};

  /// From the first error of a compile of \p Input.
  static Cause of(const Result &Failed, const Request &Input);
  std::string spell() const;
  static Cause parse(llvm::StringRef Spelled);
};

/// What the cache knows of one input under one set of flags.
class HandoverRecord {
public:
  HandoverRecord(llvm::StringRef Input, llvm::StringRef Flags);

  std::optional<Cause> cause() const;
  /// That, if its line is unchanged. It spares a rebuild the attempt that would
  /// fail.
  std::optional<Cause> standingCause() const;
  void remember(const Cause &Why) const;
  void forget() const;

  /// Lists each input that was handed over, and why.
  static void printAll(llvm::raw_ostream &OS);

private:
  std::string Input;
  std::string Key;
};

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_HANDOVER_H
