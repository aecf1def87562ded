//===- ToolResults.cpp - Keeps what ptxas and fatbinary have made ---------===//

#include "Driver/ToolResults.h"
#include "Cache/Bytes.h"
#include "Cache/Store.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace ptxlower {

static constexpr StringLiteral Kind = ".tool";

static auto fields(ToolResult &V) { return std::tie(V.Product, V.Log); }

/// ptxas writes the size and the time of each source into its table of lines.
static std::optional<std::string> describeSources(StringRef PTX) {
  std::string Description;
  while (!(PTX = PTX.split(".file").second).empty()) {
    StringRef Path = PTX.split('\n').first.split('"').second.split('"').first;
    if (Path.contains('\\'))
      return std::nullopt;
    sys::fs::file_status Status;
    if (!sys::fs::status(Path, Status))
      Description += toBytes(Status.getSize(),
                             sys::toTimeT(Status.getLastModificationTime()));
  }
  return Description;
}

ToolSlot::ToolSlot(Store *Kept, const Step &S, const Workspace &Files) {
  if (!Kept || !Kept->isEnabled() || !S.IsRepeatable)
    return;
  uint64_t Tool = stampOf(S.Command.front());
  Words Command = S.Command;
  auto Replace = [&](const Step::File &Named, StringRef By) {
    std::string &Word = Command[Named.Word];
    Word.replace(Word.size() - Named.Path.size(), Named.Path.size(), By);
  };
  Replace(S.Products.front(), "");
  for (const Step::File &Input : S.Reads) {
    std::optional<std::string> Contents =
        expectedToOptional(Files.read(Input.Path));
    if (!Tool || !Contents)
      return;
    std::optional<std::string> Sources =
        S.Assembles ? describeSources(*Contents) : "";
    if (!Sources)
      return;
    Replace(Input, fingerprint(*Contents) + *Sources);
    Paths.push_back(Input.Path);
  }
  Key = toBytes(Tool, Command);
  Cache = Kept;
}

std::optional<ToolResult> ToolSlot::load() const {
  std::optional<std::string> Bytes =
      Cache ? Cache->readResult(Kind, Key) : std::nullopt;
  return Bytes ? std::optional(fromBytes<ToolResult>(*Bytes)) : std::nullopt;
}

/// The next command has other paths.
void ToolSlot::save(const ToolResult &Made) const {
  if (Cache && none_of(Paths, [&](StringRef Path) {
        return StringRef(Made.Log).contains(Path);
      }))
    Cache->writeResult(Kind, Key, toBytes(Made));
}

} // namespace ptxlower
