//===- Toolkit.h - Finds the CUDA toolkit ---------------------------------===//

#ifndef PTXLOWER_DRIVER_TOOLKIT_H
#define PTXLOWER_DRIVER_TOOLKIT_H

#include "Basic/Release.h"
#include "Basic/Words.h"
#include "llvm/Support/Error.h"

namespace ptxlower {

struct Toolkit {
  /// Takes the one at \p Requested, or in the first of PTXLOWER_TOOLKIT,
  /// CUDA_HOME and CUDA_PATH that is set, and fails if there is none. Only if
  /// nothing names one does it look in the usual places.
  static llvm::Expected<Toolkit> find(llvm::StringRef Requested);
  /// The release of that one, for reading options. It never fails.
  static Release releaseAt(llvm::StringRef Requested);
  /// The toolkits in all of those places, best first.
  static std::vector<Toolkit> all();

  /// It holds bin/. Empty if none was named, and there is none. Some compiles
  /// need none.
  std::string Root;
  std::string Includes;
  std::string Libraries;
  std::string LibdeviceFolder;
  std::string LinkStub;
  Release CUDA = Release::assumed();

  llvm::Error require() const;
  /// Such as "13.0.88". This runs ptxas.
  llvm::Expected<std::string> release() const;
  std::string tool(llvm::StringRef Name) const {
    return Root + "/bin/" + Name.str();
  }
  Words libraryFlags() const {
    return {"-L" + Libraries + "/stubs", "-L" + Libraries};
  }
};

constexpr llvm::StringLiteral LibdeviceFile = "/libdevice.10.bc";

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_TOOLKIT_H
