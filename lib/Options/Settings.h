//===- Settings.h - All that a command line says, in typed form -----------===//

#ifndef PTXLOWER_OPTIONS_SETTINGS_H
#define PTXLOWER_OPTIONS_SETTINGS_H

#include "Basic/Dialect.h"
#include "Basic/PassOptions.h"
#include "Options/Architecture.h"

namespace ptxlower {

/// Whose options the words are. The C++ library takes the command's, and
/// NVRTC's follow the command's --nvrtc-options.
enum class Front : uint8_t { Command, NVRTC, Plugin, Nvcc };

/// The last step to take.
enum class Phase : uint8_t {
  Dependencies,
  Preprocess,
  Syntax,
  LLVM,
  PTX,
  Cubin,
  FatBinary,
  Compile,
  DeviceLink,
  Archive,
  Run,
  Link
};

enum class InputKind : uint8_t {
  CUDA,
  C,
  CXX,
  IR,
  PTX,
  Cubin,
  FatBinary,
  Object
};

/// What to print in place of compiling.
enum class Query : uint8_t {
  None,
  Help,
  Version,
  Targets,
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

/// All that ptxlower's own part of one run of clang is told.
struct FrontendSettings {
  Dialect Language;
  PassOptions Passes;
  /// The target is the family of the one that clang was given.
  bool IsFamily = false;
  bool UseCache = true;
  bool ReusesResults = true;
  bool CacheRemarks = false;
  /// The plugin arguments that say the same, for showing the step.
  Words Spelled;
};

struct SourceSettings {
  /// Empty for the default.
  std::string Standard;
  /// Each is a whole -D or -U flag.
  Words Macros;
  Words Folders;
  Words SystemFolders;
  Words ForcedIncludes;
  bool NeedsToolkitHeaders = true;
  bool HidesWarnings = false;
  /// The kinds that --Werror names.
  Words FatalWarnings;
  /// Clang's flags for --diag-suppress and its kin.
  Words Warnings;
  /// What the command has no option of its own for.
  Words Clang;
};

struct DeviceSettings {
  enum class Debugging : uint8_t { None, Lines, Full };

  TargetList Targets;
  /// The GPUs of this machine are still to be added.
  bool WantsNativeTargets = false;
  bool Relocatable = false;
  bool Extensible = false;
  Debugging Debug = Debugging::None;
  Words Ptxas;
  Words Nvlink;
  Words Fatbinary;
};

struct HostSettings {
  std::string Compiler = "g++";
  /// Those of -Xcompiler, and then those that nvcc's own options stand for.
  Words Flags;
  bool Shared = false;
  bool LinksDeviceCode = true;
  bool LinksDeviceRuntime = true;
  /// "static", "shared" or "none".
  std::string Runtime = "static";
  /// Each is a whole -l or -L flag.
  Words Libraries;
  Words Linker;
  std::string Archiver = "ar";
  Words ArchiverFlags;
  Words RunArguments;
};

struct RuleSettings {
  enum class Headers : uint8_t { None, User, All };

  Headers Lists = Headers::None;
  std::string File;
  /// As make is to read it.
  std::string Target;
  bool AddsPhonyTargets = false;
};

/// Takes the value of --cuda-path.
using ReleaseFinder = llvm::function_ref<Release(llvm::StringRef)>;

/// The one description of a compile, whichever entry point was given it.
struct Settings {
  /// Plugin arguments in PTXLOWER_FLAGS count for every front, before \p Given.
  /// nvcc's variables of the environment count for its own.
  static llvm::Expected<Settings> parse(llvm::ArrayRef<std::string> Given,
                                        Front Whose,
                                        ReleaseFinder Find = nullptr);

  Release CUDA = Release::assumed();

  Front Whose = Front::Command;
  Query Asks = Query::None;
  std::string Subject;
  bool ListsReal = false;
  bool ListsVirtual = false;

  Words Inputs;
  /// Set by -x; otherwise an input's name decides.
  std::optional<InputKind> Language;
  Phase Last = Phase::PTX;
  /// -dlink stands beside -cubin or -fatbin, or alone.
  bool LinksDeviceCodeOnly = false;
  std::string Output;
  std::string OutputFolder;
  /// Set if the intermediate files stay.
  std::optional<std::string> KeptFolder;
  std::string CudaPath;

  FrontendSettings Frontend;
  SourceSettings Source;
  DeviceSettings Device;
  HostSettings Host;
  RuleSettings Rule;

  /// 0 means one for each core.
  std::optional<unsigned> Threads;
  bool AsksJobserver = false;
  bool Verbose = false;
  bool IsDryRun = false;
  bool Cleans = false;
  bool HasColors = false;
  /// The line markers of -E have no folders.
  bool HidesFolders = false;
  /// Where --time and --fdevice-time-trace write.
  std::string TimesFile;
  std::string TraceFile;
  /// In microseconds.
  unsigned TraceGranularity = 500;
  /// What NVRTC's options ask for that only NVIDIA's library provides.
  llvm::StringRef Lacks;
  /// Why only nvcc itself can do this command. Empty if ptxlower can.
  std::string NeedsNvcc;
  /// The words as they came. ForOneInput has those of the environment and of
  /// files too, but none that names an input, an output or a phase after -c.
  Words Given;
  Words ForOneInput;
  /// What the options files hold.
  Words FromFiles;
};

} // namespace ptxlower

#endif // PTXLOWER_OPTIONS_SETTINGS_H
