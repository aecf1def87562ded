//===- MergeSides.cpp - One output from host and device -------------------===//

#include "Driver/MergeSides.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace ptxlower {

/// Of a file that exists only inside the compiler.
static constexpr StringLiteral VirtualPath = "/<";

static Step merge(Words Sides, const std::string &Output,
                  std::function<void(const Words &, raw_ostream &)> Print) {
  Step S;
  S.Products = {{Output}};
  S.Make = [Sides = std::move(Sides), Print = std::move(Print)](
               const Workspace &Files) -> Expected<std::string> {
    Words Texts;
    for (const std::string &Path : Sides)
      if (Error Failure = Files.read(Path).moveInto(Texts.emplace_back()))
        return Failure;
    std::string Merged;
    raw_string_ostream OS(Merged);
    Print(Texts, OS);
    return Merged;
  };
  return S;
}

static void printRule(const Words &Sides, const RuleSettings &Rule,
                      raw_ostream &OS) {
  SetVector<StringRef> Files;
  for (StringRef Side : Sides)
    for (StringRef Rest = Side.split(':').second.ltrim(); !Rest.empty();) {
      size_t End = 0;
      while (End < Rest.size() && !isSpace(Rest[End]))
        End += Rest[End] == '\\' ? 2 : 1;
      if (!Rest.starts_with("\\\n") && !Rest.starts_with(VirtualPath))
        Files.insert(Rest.substr(0, End));
      Rest = Rest.substr(End).ltrim();
    }
  OS << Rule.Target << " : " << join(Files, " \\\n    ") << '\n';
  if (Rule.AddsPhonyTargets && !Files.empty())
    for (StringRef File : drop_begin(Files))
      OS << '\n' << File << ":\n";
}

Step mergeRules(Words Sides, const RuleSettings &Rule,
                const std::string &Output) {
  return merge(std::move(Sides), Output,
               [Rule](const Words &Texts, raw_ostream &OS) {
                 printRule(Texts, Rule, OS);
               });
}

/// ccache looks for the file of each line marker, unless it is in angle
/// brackets.
static void printLine(StringRef Line, raw_ostream &OS) {
  auto [Number, Rest] = Line.split('"');
  if (!Number.starts_with("# ") || !Rest.consume_front(VirtualPath)) {
    OS << Line << '\n';
    return;
  }
  auto [Folder, Tail] = Rest.split('>');
  auto [Name, Flags] = Tail.split('"');
  OS << Number << "\"<" << Folder << Name << ">\"" << Flags << '\n';
}

static void printPreprocessed(const Words &Sides, raw_ostream &OS) {
  for (StringRef Line : split(StringRef(Sides.front()).rtrim('\n'), '\n'))
    printLine(Line, OS);
  SetVector<StringRef> Markers;
  for (StringRef Text : drop_begin(Sides)) {
    OS << "#pragma ptxlower other_side " << xxh3_64bits(Text) << '\n';
    for (StringRef Line : split(Text, '\n'))
      if (Line.starts_with("# 1 \"") && !Line.starts_with("# 1 \"<"))
        Markers.insert(Line.take_front(Line.rfind('"') + 1));
  }
  for (StringRef Marker : Markers)
    printLine(Marker, OS);
}

static std::string withoutFolders(StringRef Text) {
  // A line of a raw string may start with '#' too.
  Regex Marker("^# [0-9]+ \"[^\"]*/[^\"]*\"( [1-4])*$");
  std::string Result;
  raw_string_ostream OS(Result);
  for (StringRef Line : split(Text, '\n'))
    if (Line.starts_with("# ") && Marker.match(Line))
      OS << Line.split('"').first << '"' << Line.rsplit('/').second << '\n';
    else
      OS << Line << '\n';
  return Result;
}

Step mergePreprocessed(Words Sides, bool HidesFolders,
                       const std::string &Output) {
  return merge(std::move(Sides), Output, [=](Words Texts, raw_ostream &OS) {
    if (HidesFolders)
      transform(Texts, Texts.begin(), withoutFolders);
    printPreprocessed(Texts, OS);
  });
}

} // namespace ptxlower
