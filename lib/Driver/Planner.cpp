//===- Planner.cpp - What the plans of all entry points share -------------===//

#include "Driver/Planner.h"
#include "Driver/MergeSides.h"
#include "Options/Lists.h"
#include "Support/Files.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace ptxlower {

std::optional<InputKind> kindByName(StringRef Path) {
  if (sys::path::filename(Path).contains(".so."))
    return InputKind::Object;
  return StringSwitch<std::optional<InputKind>>(sys::path::extension(Path))
      .Case(".cu", InputKind::CUDA)
      .Cases({".c", ".i"}, InputKind::C)
      .Cases({".cc", ".cpp", ".cxx", ".C", ".ii"}, InputKind::CXX)
      .Case(".ptx", InputKind::PTX)
      .Case(".cubin", InputKind::Cubin)
      .Case(".fatbin", InputKind::FatBinary)
      .Cases({".o", ".obj", ".a", ".lib", ".so"}, InputKind::Object)
      .Default(std::nullopt);
}

void Planner::add(Step S, const Words &Needs) {
  for (const std::string &Path : Needs)
    if (auto Maker = Makers.find(Path); Maker != Makers.end())
      S.After.push_back(Maker->second);
  for (const Step::File &Product : S.Products)
    Makers[Product.Path] = Planned.Steps.size();
  for (const std::string &Path : S.Writes)
    Makers[Path] = Planned.Steps.size();
  Planned.Steps.push_back(std::move(S));
}

void Planner::listHeaders(Words &Flags, Words &Writes) {
  if (B.Args.Rule.Lists == RuleSettings::Headers::None)
    return;
  Lists.push_back(
      Files.pathOnDisk("ptxlower-" + Twine(Planned.Steps.size()) + ".d"));
  append_range(Flags, ruleFlags(B, Lists.back()));
  Writes.push_back(Lists.back());
}

void Planner::addCompile(Job J, const std::string &Output, const Words &Needs) {
  Words Writes;
  if (!J.IsIR)
    listHeaders(J.Clang, Writes);
  if (!B.Args.TraceFile.empty()) {
    J.TraceFile =
        Files.pathOnDisk("ptxlower-" + Twine(Planned.Steps.size()) + ".json");
    J.TraceGranularity = B.Args.TraceGranularity;
  }
  Step S = clangStep(B, std::move(J), Output);
  S.Writes = std::move(Writes);
  add(std::move(S), Needs);
}

void Planner::addCompile(Step Compile) {
  listHeaders(Compile.Command, Compile.Writes);
  add(std::move(Compile));
}

void Planner::addRule(StringRef Product, const std::string &File) {
  if (Lists.empty())
    return;
  RuleSettings Rule = B.Args.Rule;
  if (Rule.Target.empty())
    Rule.Target = escapeForMake(Product);
  Words Sides = std::exchange(Lists, {});
  add(mergeRules(Sides, Rule, output(Rule.File.empty() ? File : Rule.File)),
      Sides);
}

void Planner::addPTX(const Input &In, Target GPU, const std::string &PTX) {
  addCompile(
      deviceJob(B, In.Contents, GPU, OutputKind::PTX, In.Is == InputKind::IR),
      Planned.PTX = PTX);
}

void Planner::addCubin(const std::string &GPU, const std::string &PTX,
                       const std::string &Cubin) {
  add(ptxasStep(B, GPU, PTX, Cubin), {PTX});
}

std::string Planner::stemFor(StringRef Path) {
  // The toolkit's programs take a comma for the end of a name.
  std::string Plain = sys::path::stem(Path).str();
  replace(Plain, ',', '_');
  std::string Stem = Plain;
  for (unsigned Number = 1; !Stems.insert(Stem).second; ++Number)
    Stem = Plain + "_" + std::to_string(Number);
  return Stem;
}

std::string Planner::output(std::string Path) {
  return Planned.Outputs.emplace_back(std::move(Path));
}

/// As after the slip `nvcc -o helper.cu main.cu`. The preprocessor does write
/// source.
static bool isSourceFile(StringRef Path, Phase Last) {
  return Last != Phase::Preprocess && sys::fs::is_regular_file(Path) &&
         is_contained(
             {".cu", ".cuh", ".c", ".cc", ".cpp", ".cxx", ".h", ".hpp"},
             sys::path::extension(Path));
}

Expected<Plan> Planner::finish() {
  for (const std::string &Output : Planned.Outputs) {
    if (isStream(Output))
      continue;
    if (any_of(B.Args.Inputs, [&](const std::string &Path) {
          return sys::fs::equivalent(Output, Path);
        }))
      return createStringError("the output '" + Output +
                               "' is also an input; name another with -o");
    if (isSourceFile(Output, B.Args.Last))
      return createStringError("the output '" + Output +
                               "' would replace a source file; name another "
                               "with -o");
  }
  return std::move(Planned);
}

} // namespace ptxlower
