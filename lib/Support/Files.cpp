//===- Files.cpp - Reads an input, and writes an output whole -------------===//

#include "Support/Files.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include <unistd.h>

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

/// As /dev/stdout is, also where the shell has sent it to a file.
static bool leadsToStandardOutput(StringRef Path) {
  sys::fs::file_status Named;
  sys::fs::file_status Open;
  return Path == "-" ||
         (sys::fs::is_symlink_file(Path) && !sys::fs::status(Path, Named) &&
          !sys::fs::status(STDOUT_FILENO, Open) &&
          sys::fs::equivalent(Named, Open));
}

static bool isDevice(StringRef Path) {
  sys::fs::file_status Status;
  return !sys::fs::status(Path, Status) && sys::fs::is_other(Status);
}

bool isStream(StringRef Path) {
  return leadsToStandardOutput(Path) || isDevice(Path);
}

std::string temporaryBeside(StringRef Path) {
  SmallString<32> Name;
  sys::fs::createUniquePath(".ptxlower-%%%%%%%%%%%%.tmp", Name,
                            /*MakeAbsolute=*/false);
  SmallString<128> Beside(sys::path::parent_path(Path));
  sys::path::append(Beside, Name);
  return Beside.str().str();
}

std::error_code writeAll(int File, StringRef Contents) {
  raw_fd_ostream OS(File, /*shouldClose=*/false, /*unbuffered=*/true);
  OS << Contents;
  std::error_code Code = OS.error();
  OS.clear_error();
  return Code;
}

std::error_code appendTo(StringRef Path, const Twine &Text) {
  std::error_code Failure;
  raw_fd_ostream OS(Path, Failure, sys::fs::OF_Append);
  if (Failure)
    return Failure;
  (OS << Text).flush();
  Failure = OS.error();
  OS.clear_error();
  return Failure;
}

static std::error_code writeInPlace(StringRef Path, StringRef Contents) {
  int File = -1;
  if (std::error_code Code = sys::fs::openFileForWrite(Path, File))
    return Code;
  std::error_code Code = writeAll(File, Contents);
  std::error_code Closing = sys::Process::SafelyCloseFileDescriptor(File);
  return Code ? Code : Closing;
}

static std::error_code replace(StringRef Path, StringRef Contents) {
  if (leadsToStandardOutput(Path))
    return writeAll(STDOUT_FILENO, Contents);
  SmallString<128> Real(Path);
  if (isDevice(Path) ||
      (sys::fs::is_symlink_file(Path) && sys::fs::real_path(Path, Real)))
    return writeInPlace(Path, Contents);
  std::string Temporary = temporaryBeside(Real);
  std::error_code Code = writeInPlace(Temporary, Contents);
  if (!Code)
    Code = sys::fs::rename(Temporary, Real);
  if (Code)
    std::ignore = sys::fs::remove(Temporary);
  return Code;
}

Error writeOutput(StringRef Path, StringRef Contents) {
  if (std::error_code Code = replace(Path, Contents))
    return createStringError("cannot write '" + Path + "': " + Code.message());
  return Error::success();
}

} // namespace ptxlower
