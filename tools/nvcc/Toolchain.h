//===- Toolchain.h - Where the programs are -------------------------------===//

#ifndef PTXLOWER_NVCC_TOOLCHAIN_H
#define PTXLOWER_NVCC_TOOLCHAIN_H

#include "Request.h"

namespace ptxlower::nvcc {

struct Toolchain {
  /// \p Program is this process's argv[0].
  static llvm::Expected<Toolchain> find(const char *Program, const Request &R);

  std::string tool(llvm::StringRef Name) const {
    return Toolkit + "/bin/" + Name.str();
  }
  /// The folder of the GCC whose C++ library the host's compiler uses.
  llvm::Expected<std::string> gccFolder() const;

  std::string Toolkit;
  /// Such as "13.0.88".
  std::string Version;
  std::string Includes;
  /// The -L flags.
  Words Libraries;
  std::string Plugin;
  /// Bitcode that runs clang's OpenMP code on GCC's runtime.
  std::string OpenMPAdapter;
  /// The C++ driver of -ccbin, which also compiles C and links.
  std::string HostCompiler;
};

/// What \p Command prints, without the last newline.
llvm::Expected<std::string> outputOf(const Words &Command);

void warn(const llvm::Twine &Message);

} // namespace ptxlower::nvcc

#endif // PTXLOWER_NVCC_TOOLCHAIN_H
