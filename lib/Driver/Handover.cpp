//===- Handover.cpp - Leaves to NVIDIA's compiler what ours cannot do -----===//

#include "Driver/Handover.h"
#include "Cache/Store.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include <set>

using namespace llvm;

namespace ptxlower {

static constexpr StringLiteral NoteKind = ".handover";

bool mayHandOver() { return sys::Process::GetEnv("PTXLOWER_FALLBACK") != "0"; }

std::string findNvcc(const Toolkit &Kit) {
  // The toolkit of `ptxlower run` has links to the real programs.
  SmallString<128> Beside;
  if (!mayHandOver() || sys::fs::real_path(Kit.tool("ptxas"), Beside))
    return "";
  sys::path::remove_filename(Beside);
  for (const std::string &Path : {Kit.tool("nvcc"), (Beside + "/nvcc").str()})
    if (SmallString<128> Real; sys::fs::can_execute(Path) &&
                               !sys::fs::real_path(Path, Real) &&
                               sys::path::filename(Real) != "ptxlower-nvcc")
      // nvcc finds its toolkit from the path that it is started by.
      return sys::path::filename(Real) == "nvcc" ? Real.str().str() : Path;
  return "";
}

static std::string contentsOf(StringRef Path) {
  auto File = sys::fs::is_regular_file(Path)
                  ? MemoryBuffer::getFile(Path)
                  : std::errc::no_such_file_or_directory;
  return File ? (*File)->getBuffer().str() : "";
}

Cause Cause::of(const Result &Failed, const Request &Input) {
  auto First = find_if(Failed.Diagnostics, [](const Diagnostic &Each) {
    return Each.Level == Diagnostic::Severity::Error;
  });
  if (First == Failed.Diagnostics.end())
    return {"the compile failed"};
  std::string Message = StringRef(First->Message).split('\n').first.str();
  if (!First->Line)
    return {Message, Input.Name, Input.Text.value_or("")};
  std::string Text = contentsOf(First->File);
  SmallVector<StringRef> Lines;
  StringRef(Text).split(Lines, '\n');
  return {formatv("{0}:{1}: {2}", First->File, First->Line, Message),
          First->File,
          First->Line <= Lines.size() ? Lines[First->Line - 1].str() : ""};
}

std::string Cause::spell() const {
  return join_items('\0', Reason, File, Text);
}

Cause Cause::parse(StringRef Spelled) {
  auto [Reason, Rest] = Spelled.split('\0');
  auto [File, Text] = Rest.split('\0');
  return {Reason.str(), File.str(), Text.str()};
}

HandoverRecord::HandoverRecord(StringRef Named, StringRef Flags) {
  SmallString<128> Path(Named);
  std::ignore = sys::fs::make_absolute(Path);
  sys::path::remove_dots(Path);
  Input = Path.str();
  Key = join_items('\0', Input, Flags);
}

std::optional<Cause> HandoverRecord::cause() const {
  std::optional<std::string> Note =
      Store(/*ShortLived=*/true).readNote(NoteKind, Key);
  if (!Note)
    return std::nullopt;
  return Cause::parse(StringRef(*Note).split('\0').second);
}

std::optional<Cause> HandoverRecord::standingCause() const {
  std::optional<Cause> Known = cause();
  if (!Known || Known->Text.empty() ||
      !StringRef(contentsOf(Known->File)).contains(Known->Text))
    return std::nullopt;
  return Known;
}

void HandoverRecord::remember(const Cause &Why) const {
  Store(/*ShortLived=*/true)
      .writeNote(NoteKind, Key, join_items('\0', Input, Why.spell()));
}

void HandoverRecord::forget() const {
  Store(/*ShortLived=*/true).eraseNote(NoteKind, Key);
}

void HandoverRecord::printAll(raw_ostream &OS) {
  std::set<std::string> Lines;
  for (StringRef Note : Store(/*ShortLived=*/true).notes(NoteKind)) {
    auto [Input, Why] = Note.split('\0');
    // The file may have been mended since, and built with other flags.
    if (Cause Known = Cause::parse(Why);
        !sys::fs::exists(Known.File) ||
        StringRef(contentsOf(Known.File)).contains(Known.Text))
      Lines.insert(Input.str() + ": " + Known.Reason);
  }
  OS << "Handed over: " << Lines.size() << '\n';
  for (const std::string &Line : Lines)
    OS << "  " << Line << '\n';
}

} // namespace ptxlower
