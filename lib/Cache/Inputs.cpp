//===- Inputs.cpp - All that one compile has learnt from the disk ---------===//

#include "Cache/Inputs.h"
#include "Cache/Bytes.h"
#include "Cache/SearchPath.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Preprocessor.h"

using namespace llvm;

namespace ptxlower {

using Kind = Dependency::Kind;

namespace {

/// `#pragma once` goes by the file, and not by its path.
class AliasFinder {
public:
  void add(const Dependency::State &Now) {
    if (Now.Node)
      Pattern +=
          toBytes(First.try_emplace(Now.Node, First.size()).first->second);
  }
  uint64_t digest() const { return xxh3_64bits(Pattern); }

private:
  DenseMap<uint64_t, unsigned> First;
  std::string Pattern;
};

} // namespace

static void noteEdit(Dependency D, StringRef Text,
                     const clang::LangOptions &Language,
                     std::vector<Dependency> &Edited) {
  if (D.Shape.fits(Text, Language))
    return;
  D.Hash = xxh3_64bits(Text);
  Edited.push_back(std::move(D));
}

std::optional<std::vector<Dependency>>
Inputs::findEdits(clang::CompilerInstance &CI, StringRef Source,
                  vfs::FileSystem *Memory) const {
  std::vector<Dependency> Edited;
  if (Files.front().Hash != xxh3_64bits(Source))
    noteEdit(Files.front(), Source, CI.getLangOpts(), Edited);
  AliasFinder Same;
  for (const Dependency &D : drop_begin(Files)) {
    Dependency::State Now = D.inspect(nullptr);
    Same.add(Now);
    if (D.agreesWith(Now))
      continue;
    if (Now.What != Kind::Contents)
      return std::nullopt;
    auto Text = MemoryBuffer::getFile(D.Path);
    if (!Text)
      return std::nullopt;
    noteEdit(D, (*Text)->getBuffer(), CI.getLangOpts(), Edited);
  }
  SearchPath Folders(CI.getPreprocessor().getHeaderSearchInfo(), Memory);
  if (Same.digest() != Aliases || any_of(Searches, [&](const Search &S) {
        return Folders.resultFor(S.Names) != S.Result;
      }))
    return std::nullopt;
  return Edited;
}

class InputRecorder::File : public vfs::File {
public:
  File(InputRecorder &Owner, std::string Path, std::unique_ptr<vfs::File> Real)
      : Owner(Owner), Path(std::move(Path)), Real(std::move(Real)) {}

  ErrorOr<vfs::Status> status() override { return Real->status(); }
  ErrorOr<std::string> getName() override { return Real->getName(); }
  std::error_code close() override { return Real->close(); }
  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &Name,
                                                   int64_t Size, bool NeedsNull,
                                                   bool IsVolatile) override {
    auto Buffer = Real->getBuffer(Name, Size, NeedsNull, IsVolatile);
    ErrorOr<vfs::Status> Status = status();
    Owner.IsRepeatable &= Buffer && Status && Status->isRegularFile();
    if (Buffer) {
      Dependency Read{Path};
      Read.recordContents((*Buffer)->getBuffer(), Owner.Started);
      Owner.noteContents(Read);
    }
    return Buffer;
  }

private:
  InputRecorder &Owner;
  std::string Path;
  std::unique_ptr<vfs::File> Real;
};

InputRecorder::InputRecorder(StringRef SourceName, StringRef Source)
    : ProxyFileSystem(vfs::getRealFileSystem()) {
  Seen.Files = {{SourceName.str(), Kind::Contents, xxh3_64bits(Source)}};
}

Dependency &InputRecorder::note(StringRef Path, Kind What) {
  auto [Entry, IsNew] = Known.try_emplace(Path, Seen.Files.size());
  if (IsNew)
    Seen.Files.push_back({Path.str(), What});
  return Seen.Files[Entry->second];
}

void InputRecorder::noteContents(const Dependency &Read) {
  Dependency &D = note(Read.Path, Kind::Present);
  IsRepeatable &= D.What == Kind::Present ||
                  (D.What == Kind::Contents && D.Hash == Read.Hash);
  // The outline of one reading does not hold for a header that is read twice.
  bool IsTwice = D.Shape.Code && Read.Shape.Code;
  Outline Shape = D.Shape.Code ? D.Shape : Read.Shape;
  D = Read;
  D.Shape = IsTwice ? Outline() : Shape;
}

static Kind kindOf(const ErrorOr<vfs::Status> &Status) {
  return !Status                 ? Kind::Absent
         : Status->isDirectory() ? Kind::Folder
                                 : Kind::Present;
}

ErrorOr<vfs::Status> InputRecorder::status(const Twine &Path) {
  ErrorOr<vfs::Status> Status = ProxyFileSystem::status(Path);
  note(Path.str(), kindOf(Status));
  return Status;
}

ErrorOr<std::unique_ptr<vfs::File>>
InputRecorder::openFileForRead(const Twine &Path) {
  auto Real = ProxyFileSystem::openFileForRead(Path);
  note(Path.str(), Real ? kindOf((*Real)->status()) : Kind::Absent);
  if (!Real)
    return Real;
  return std::make_unique<File>(*this, Path.str(), std::move(*Real));
}

void InputRecorder::addLayer(const Layer &L, vfs::FileSystem *Memory) {
  if (L.Conditions.SpoilsOutlinesBelow)
    for (Dependency &D : Seen.Files)
      D.Shape = {};
  for (const Dependency &D : L.Conditions.Files) {
    if (Memory && Memory->exists(D.Path))
      continue;
    if (D.What == Kind::Contents)
      noteContents(D);
    else
      note(D.Path, D.What == Kind::Missing ? Kind::Missing : Kind::Present);
  }
  Seen.Searches.push_back(
      {L.Conditions.SoughtNames, L.Conditions.SearchResult});
}

std::optional<Inputs> InputRecorder::finish() {
  AliasFinder Same;
  for (Dependency &D : drop_begin(Seen.Files)) {
    Dependency::State Now = D.inspect(nullptr);
    if (!IsRepeatable || !D.agreesWith(Now))
      return std::nullopt;
    D.Stamp = Now.Stamp;
    Same.add(Now);
  }
  Seen.Aliases = Same.digest();
  return Seen;
}

} // namespace ptxlower
