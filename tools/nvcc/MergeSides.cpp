//===- MergeSides.cpp - One output from host and device -------------------===//

#include "MergeSides.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace ptxlower::nvcc {

static Expected<Words> readAll(const Words &Paths) {
  Words Texts;
  for (const std::string &Path : Paths) {
    auto File = MemoryBuffer::getFile(Path);
    if (!File)
      return createFileError(Path, File.getError());
    Texts.emplace_back((*File)->getBuffer());
  }
  return Texts;
}

std::string escapeForMake(StringRef Path) {
  std::string Escaped;
  for (char C : Path)
    (Escaped += C == '$' ? "$" : C == ' ' || C == '#' ? "\\" : "") += C;
  return Escaped;
}

Error mergeRules(const Words &Sides, StringRef Target, bool AddsPhonyTargets,
                 StringRef Output) {
  Expected<Words> Rules = readAll(Sides);
  if (!Rules)
    return Rules.takeError();
  SetVector<StringRef> Files;
  for (StringRef Rule : *Rules)
    for (StringRef Rest = Rule.split(':').second.ltrim(); !Rest.empty();) {
      size_t End = 0;
      while (End < Rest.size() && !isSpace(Rest[End]))
        End += Rest[End] == '\\' ? 2 : 1;
      if (!Rest.starts_with("\\\n"))
        Files.insert(Rest.substr(0, End));
      Rest = Rest.substr(End).ltrim();
    }
  return writeToOutput(Output, [&](raw_ostream &OS) {
    OS << Target << " : " << join(Files, " \\\n    ") << '\n';
    if (AddsPhonyTargets)
      for (StringRef File : drop_begin(Files))
        OS << '\n' << File << ":\n";
    return Error::success();
  });
}

Error mergePreprocessed(const Words &Sides, StringRef Output) {
  Expected<Words> Texts = readAll(Sides);
  if (!Texts)
    return Texts.takeError();
  return writeToOutput(Output, [&](raw_ostream &OS) {
    OS << Texts->front();
    SetVector<StringRef> Markers;
    for (StringRef Text : drop_begin(*Texts)) {
      OS << "#pragma ptxlower other_side " << xxh3_64bits(Text) << '\n';
      for (StringRef Line : split(Text, '\n'))
        if (Line.starts_with("# 1 \"") && !Line.starts_with("# 1 \"<"))
          Markers.insert(Line.take_front(Line.rfind('"') + 1));
    }
    for (StringRef Marker : Markers)
      OS << Marker << '\n';
    return Error::success();
  });
}

} // namespace ptxlower::nvcc
