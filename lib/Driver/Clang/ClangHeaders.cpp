//===- ClangHeaders.cpp - Clang's own headers, embedded -------------------===//

#include "Driver/Clang/ClangHeaders.h"
#include "Driver/Clang/Job.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace ptxlower {
namespace {

/// Adding a file hashes its text, so each header is added when it is asked for.
class MemoryFiles : public vfs::InMemoryFileSystem {
public:
  MemoryFiles() {
    provide(Folder + "/stddef.h");
    provide(Folder + "/cuda_wrappers/new");
  }

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    provide(Path.str());
    return InMemoryFileSystem::status(Path);
  }
  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    provide(Path.str());
    return InMemoryFileSystem::openFileForRead(Path);
  }
  vfs::directory_iterator dir_begin(const Twine &Path,
                                    std::error_code &Code) override {
    if (!StringRef(Path.str()).starts_with(Folder))
      return InMemoryFileSystem::dir_begin(Path, Code);
    Code = std::make_error_code(std::errc::operation_not_supported);
    return {};
  }

private:
  void provide(StringRef Path) {
    static constexpr std::pair<StringRef, StringRef> Headers[] = {
#include "ClangHeaders.inc"
    };
    StringRef Name = Path;
    if (!Name.consume_front(Folder) || !Name.consume_front("/"))
      return;
    // Clang asks for a folder before the file in it.
    for (const auto &[Known, Text] : Headers)
      if (StringRef Rest = Known; Rest.consume_front(Name) &&
                                  (Rest.empty() || Rest.front() == '/') &&
                                  Provided.insert(Known).second)
        addFileNoOwn(Folder + "/" + Known, 0, MemoryBufferRef(Text, ""));
  }

  std::string Folder = ClangFolder.str() + "/include";
  StringSet<> Provided;
};

} // namespace

IntrusiveRefCntPtr<vfs::InMemoryFileSystem> makeMemoryFiles() {
  return makeIntrusiveRefCnt<MemoryFiles>();
}

} // namespace ptxlower
