//===- Request.h - What a command line for nvcc asks for ------------------===//

#ifndef PTXLOWER_NVCC_REQUEST_H
#define PTXLOWER_NVCC_REQUEST_H

#include "Options/Architecture.h"
#include "Options/Table.h"

namespace ptxlower::nvcc {

using Words = std::vector<std::string>;

/// The last step to take. Of several that are named, the earliest counts.
enum class Phase : uint8_t {
  Dependencies,
  Preprocess,
  PTX,
  Cubin,
  FatBinary,
  Compile,
  DeviceLink,
  Archive,
  Run,
  Link
};

struct Request {
  /// Also reads nvcc's variables of the environment.
  static llvm::Expected<Request> parse(llvm::ArrayRef<std::string> Given);

  /// Whether an option without a value was given.
  bool has(options::ID Option) const { return Values[Option].has_value(); }
  /// The last value of an option.
  llvm::StringRef value(options::ID Option,
                        llvm::StringRef Default = "") const {
    return has(Option) ? *Values[Option] : Default;
  }

  Phase Last = Phase::Link;
  Words Inputs;
  /// What the options files hold.
  Words FromFiles;
  Words Gencodes;
  std::string Codes;
  bool Relocatable = false;
  unsigned Threads = 1;

  /// Macros and include paths, for every compiler.
  Words Preprocessor;
  /// Of -Xcompiler, and whatever else nvcc gives the host's compiler.
  Words HostFlags;
  Words PluginArguments;
  /// The kinds that --Werror names.
  Words FatalWarnings;
  Words Libraries;
  Words Linker;
  Words Archiver;
  Words Ptxas;
  Words Nvlink;
  Words Fatbinary;
  Words RunArguments;

  std::vector<std::optional<std::string>> Values{
      options::table().getNumOptions() + 1};
};

} // namespace ptxlower::nvcc

#endif // PTXLOWER_NVCC_REQUEST_H
