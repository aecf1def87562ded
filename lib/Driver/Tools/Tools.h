//===- Tools.h - The flags of each tool, in one place each ----------------===//

#ifndef PTXLOWER_DRIVER_TOOLS_TOOLS_H
#define PTXLOWER_DRIVER_TOOLS_TOOLS_H

#include "Driver/Plan.h"
#include "llvm/Support/VersionTuple.h"

namespace ptxlower {

/// What the host's compiler says of itself. Clang compiles the host's side of
/// CUDA source as that one would.
struct HostProfile {
  bool IsClang = false;
  llvm::VersionTuple Version;
  std::string Triple;
  /// What its configuration, or a wrapper such as mpicxx, adds to each compile.
  Words Flags;
  /// In the order of the search. Clang's own headers take the place of those in
  /// OwnFolder.
  Words SystemFolders;
  std::string OwnFolder;
};

struct Toolchain {
  Toolkit Kit;

  // Only ptxlower-nvcc has the rest.

  /// Its own path.
  std::string Self = "ptxlower";
  /// Such as "13.0.88".
  std::string Release = {};
  /// The C++ driver of -ccbin, which also compiles C and links.
  std::string HostCompiler = {};
  /// Empty if nothing can be handed over.
  std::string Nvcc = {};
  /// Set once there is CUDA source.
  std::optional<HostProfile> Host = {};
};

/// What each tool's flags follow from.
struct Build {
  const Settings &Args;
  const Toolchain &Tools;
};

// Preprocessor.cpp

/// The macros, folders and forced includes, in nvcc's order. They follow the
/// flags of the host's compiler.
Words preprocessorFlags(const Build &B, bool WithForcedIncludes = true);
/// For a compile that also lists its headers in \p File.
Words ruleFlags(const Build &B, const std::string &File);

// HostFlags.cpp

struct SortedFlags {
  Words ForHost;
  Words ForDevice;
  /// Those that change where the host's compiler looks for headers.
  Words ForProfile;
  /// Clang lacks these.
  Words Dropped;
  /// Those, and the ones whose code works only with the host compiler's
  /// runtime.
  Words NeedHostCompiler;
};
/// Says what the flags of the host's compiler mean for clang.
SortedFlags sortHostFlags(const Build &B);

// Clang.cpp

Job deviceJob(const Build &B, std::shared_ptr<const Request> Input, Target GPU,
              OutputKind Emit, bool IsIR);
Job hostJob(const Build &B, std::shared_ptr<const Request> Input,
            OutputKind Emit);
Step clangStep(const Build &B, Job J, const std::string &Output);
/// Reads the command of such a step, from the word after FrontendFlag.
llvm::Expected<Job> parseClangStep(llvm::ArrayRef<std::string> Command);
constexpr llvm::StringLiteral FrontendFlag = "--frontend";

// Embed.cpp

/// Makes \p Object of the object of a job for the \p Host.
Step embedStep(const Build &B, const std::string &Host,
               const std::string &FatBinary, const std::string &Object);
constexpr llvm::StringLiteral EmbedFlag = "--embed";

// Ptxas.cpp

/// Whether the cache serves a tool that the user has given \p OwnFlags.
bool keepsResults(const Settings &Args, const Words &OwnFlags);
/// The driver assembles embedded PTX with the same.
Words ptxasFlags(const Settings &Args);
Step ptxasStep(const Build &B, const std::string &GPU, const std::string &PTX,
               const std::string &Cubin);

// Fatbinary.cpp

struct Image {
  /// Such as "sm_90" for a cubin, or "compute_90" for PTX.
  std::string GPU;
  std::string Path;
};
Step fatbinaryStep(const Build &B, llvm::ArrayRef<Image> Images,
                   llvm::StringRef Source, const std::string &Output);
/// For what nvlink has made. With \p AsText, the output is C source.
Step linkedFatbinaryStep(const Build &B, llvm::ArrayRef<Image> Images,
                         const std::string &Output, bool AsText);

// Nvlink.cpp

/// \p Registration may be empty. nvlink leaves a file of that name as it is.
Step nvlinkStep(const Build &B, const Words &Objects, const Image &Output,
                const std::string &Registration);

// HostCompiler.cpp

/// -ccbin names a folder, or either of a compiler's drivers for C and C++.
llvm::Expected<std::string> findHostCompiler(llvm::StringRef Named);
llvm::Expected<HostProfile> askHostCompiler(const Build &B);
/// \p Action is "-c" or "-E".
Step hostCompileStep(const Build &B, InputKind Language, llvm::StringRef Action,
                     const std::string &Source, const std::string &Output);
/// The toolkit's link.stub registers linked device code with the runtime.
Step linkStubStep(const Build &B, const std::string &Embedded,
                  const std::string &Registration, const std::string &Object);
Step linkStep(const Build &B, const Words &Objects, const std::string &Program);

// Nvcc.cpp

/// The command of NVIDIA's nvcc that makes \p Output from \p Input alone.
Words nvccCommand(const Build &B, const std::string &Input,
                  const std::string &Output);

// Archiver.cpp

Step archiveStep(const Build &B, const Words &Objects,
                 const std::string &Archive);

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_TOOLS_TOOLS_H
