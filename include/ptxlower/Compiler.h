//===- Compiler.h - CUDA source or LLVM IR in, PTX out --------------------===//

#ifndef PTXLOWER_COMPILER_H
#define PTXLOWER_COMPILER_H

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace ptxlower {

/// A file that exists only in memory. `#include` finds it by its name, before
/// any file on disk.
struct Header {
  std::string Name;
  std::string Text;
};

struct Request {
  /// The input's path, or its name in messages if `Text` is set. Names that end
  /// in .ll or .bc are LLVM IR.
  std::string Name = "input.cu";
  std::optional<std::string> Text;
  /// The flags of the `ptxlower` command, without inputs and `-o`, and for at
  /// most one target.
  std::vector<std::string> Options;
  std::vector<Header> Headers;
};

struct Diagnostic {
  enum class Severity { Note, Remark, Warning, Error };

  Severity Level = Severity::Error;
  std::string Message;
  /// Empty, with line 0, for a message about the compile as a whole.
  std::string File;
  unsigned Line = 0;
  unsigned Column = 0;
  /// The flag that controls a warning, such as "-Wunused-variable".
  std::string Flag;
};

struct Result {
  bool Succeeded = false;
  /// The failure was a fault of the compiler, or input nested too deeply.
  bool Crashed = false;
  /// PTX, or whatever `--emit` asked for. Empty after a failure.
  std::string Output;
  /// Each note follows the message that it belongs to.
  std::vector<Diagnostic> Diagnostics;
  /// The same messages as clang would print them, and anything else that LLVM
  /// or ptxas printed.
  std::string Log;
};

struct CompilerSettings {
  /// The process ends after a few compiles, so nothing is freed or kept warm.
  bool ShortLived = false;
};

/// Keeps precompiled headers and parsed command lines in memory between calls.
/// Any number of threads may share one. It never prints, and never ends the
/// process.
class [[gnu::visibility("default")]] Compiler {
public:
  explicit Compiler(CompilerSettings Settings = {});
  ~Compiler();
  Compiler(const Compiler &) = delete;
  Compiler &operator=(const Compiler &) = delete;

  Result compile(const Request &Input) const;

  /// Runs ptxas on the output of a compile with the same options.
  Result assemble(const std::string &PTX,
                  const std::vector<std::string> &Options) const;

private:
  struct State;
  std::unique_ptr<State> Shared;
};

} // namespace ptxlower

#endif // PTXLOWER_COMPILER_H
