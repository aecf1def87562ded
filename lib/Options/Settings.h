//===- Settings.h - All that a command line says, in typed form -----------===//

#ifndef PTXLOWER_OPTIONS_SETTINGS_H
#define PTXLOWER_OPTIONS_SETTINGS_H

#include "Basic/PassOptions.h"
#include "Options/Architecture.h"

namespace ptxlower {

/// Whose options the words are. NVRTC's follow the command's --nvrtc-options.
/// Nvcc is ptxlower-nvcc, which has a sink of its own.
enum class Front : uint8_t { Command, NVRTC, Plugin, Nvcc };

enum class OutputKind : uint8_t { PTX, LLVM, Cubin, Preprocessed, Nothing };

/// What to print in place of compiling.
enum class Query : uint8_t {
  None,
  Help,
  Version,
  Builtins,
  Explanation,
  Reference,
  ReferencePages,
  Declarations,
  Options,
  PluginPath,
  CacheStatistics,
  CacheClear
};

/// The failure of a parse at an option that only NVIDIA's compiler can follow.
struct RefusedOption : llvm::ErrorInfo<RefusedOption, llvm::StringError> {
  explicit RefusedOption(const llvm::Twine &Message)
      : ErrorInfo(Message, llvm::inconvertibleErrorCode()) {}
  static inline char ID = 0;
};

struct Settings {
  /// Plugin arguments in PTXLOWER_FLAGS count for every front, before \p Words.
  static llvm::Expected<Settings> parse(llvm::ArrayRef<std::string> Words,
                                        Front Whose = Front::Command);

  Query Asks = Query::None;
  std::string Subject;

  std::vector<std::string> Inputs;
  std::string Output;
  std::vector<Architecture> Targets;
  /// 0 means one for each core.
  unsigned Threads = 1;

  OutputKind Emit = OutputKind::PTX;
  /// Set by -x; otherwise the input's name decides.
  std::optional<bool> IsIR;
  /// NVRTC's dialect, which needs no headers of the host.
  bool RuntimeDialect = false;
  /// The options, the log and the PTX's banner are NVRTC's too.
  bool IsNVRTC = false;
  /// Where NVRTC's --time writes.
  std::string TimesFile;
  /// What NVRTC's options ask for that only NVIDIA's library provides.
  llvm::StringRef Lacks;
  bool Relocatable = false;
  /// The plugin's target is the family of the one that clang was given.
  bool IsFamily = false;
  bool UseCache = true;
  bool CacheRemarks = false;
  bool NeedsToolkitHeaders = true;
  std::string CudaPath;
  /// For -MD and -MMD: whether the file and the rule's target are still to be
  /// named.
  bool WritesDependencies = false;
  bool HasDependencyFile = false;
  bool HasDependencyTarget = false;

  PassOptions Passes;
  std::vector<std::string> Clang;
  std::vector<std::string> Ptxas;
};

} // namespace ptxlower

#endif // PTXLOWER_OPTIONS_SETTINGS_H
