//===- Input.cpp - Reads a source file, within the size limit -------------===//

#include "Driver/Input.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace ptxlower {

Error checkInputSize(StringRef Name, uint64_t Bytes) {
  constexpr uint64_t MaxMiB = 256;
  if (Bytes <= MaxMiB << 20)
    return Error::success();
  return createStringError("'" + Name + "' is larger than the limit of " +
                           Twine(MaxMiB) + " MiB; split it into several files");
}

Expected<std::string> readInput(StringRef Path) {
  auto Unreadable = [&](Error Cause) {
    return createStringError("cannot read '" + Path + "': " +
                             toString(std::move(Cause)) + "; check the path");
  };
  Expected<sys::fs::file_t> File = Path == "-"
                                       ? sys::fs::getStdinHandle()
                                       : sys::fs::openNativeFileForRead(Path);
  if (!File)
    return Unreadable(File.takeError());
  scope_exit Close([&] {
    if (Path != "-")
      std::ignore = sys::fs::closeFile(*File);
  });
  sys::fs::file_status Status;
  uint64_t Announced = sys::fs::status(*File, Status) ? 0 : Status.getSize();

  // In pieces, since a pipe announces no size and may never end.
  std::string Text;
  std::vector<char> Piece(1 << 16);
  while (true) {
    if (Error TooLarge =
            checkInputSize(Path, std::max<uint64_t>(Announced, Text.size())))
      return TooLarge;
    Expected<size_t> Count = sys::fs::readNativeFile(*File, Piece);
    if (!Count)
      return Unreadable(Count.takeError());
    if (!*Count)
      return Text;
    Text.append(Piece.data(), *Count);
  }
}

} // namespace ptxlower
