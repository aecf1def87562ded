//===- Help.cpp - Lists the options for people ----------------------------===//

#include "Options/Help.h"
#include "Options/Table.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace ptxlower {

using namespace options;

static constexpr ID Sections[] = {OPT_FilesSection,    OPT_TargetsSection,
                                  OPT_LanguageSection, OPT_CodeSection,
                                  OPT_PhasesSection,   OPT_HostSection,
                                  OPT_CacheSection,    OPT_InformationSection,
                                  OPT_IgnoredSection,  OPT_RefusedSection};

static constexpr std::pair<StringRef, StringRef> Variables[] = {
    {"PTXLOWER_TOOLKIT, CUDA_HOME, CUDA_PATH",
     "The first that is set names the CUDA toolkit."},
    {"NVCC_PREPEND_FLAGS, NVCC_APPEND_FLAGS, NVCC_CCBIN",
     "For ptxlower-nvcc, as for nvcc."},
    {"PTXLOWER_CACHE_DIR", "The header cache; ~/.cache/ptxlower by default."},
    {"PTXLOWER_CACHE_SIZE",
     "Its limit in MiB; 1024 by default, and 0 turns it off."},
    {"PTXLOWER_FALLBACK",
     "With 0, nothing is handed over to NVIDIA's compilers."},
    {"PTXLOWER_FLAGS",
     "Plugin arguments, which then apply to every entry point."}};

static std::vector<opt::Option> allOptions() {
  std::vector<opt::Option> All;
  for (unsigned Number = 1; Number <= table().getNumOptions(); ++Number)
    All.push_back(table().getOption(Number));
  return All;
}

static std::vector<opt::Option> optionsIn(ID Section) {
  std::vector<opt::Option> Result;
  for (const opt::Option &Each : allOptions())
    if (!Each.getAlias().isValid() && Each.getGroup().isValid() &&
        Each.getGroup().getID() == Section)
      Result.push_back(Each);
  return Result;
}

/// Such as "--ftz=true|false, -ftz".
static std::string spellings(const opt::Option &Option) {
  SetVector<StringRef> Names;
  Names.insert(Option.getPrefixedName().rtrim('='));
  for (const opt::Option &Each : allOptions())
    if (Each.getAlias().isValid() && Each.getAlias().getID() == Option.getID())
      Names.insert(Each.getPrefixedName().rtrim('='));
  // A long list of choices would not fit.
  StringRef Value = choices(Option).size() > 3 ? "KIND" : Option.getMetaVar();
  std::string Text = (Option.getPrefixedName() + Value).str();
  for (StringRef Name : drop_begin(Names))
    Text += ", " + Name.str();
  return Text;
}

static void printWrapped(raw_ostream &OS, StringRef Term, StringRef Text) {
  constexpr size_t Indent = 6;
  constexpr size_t Width = 80 - Indent;
  OS << "  " << Term << '\n';
  while (!Text.empty()) {
    size_t Length = Text.size() <= Width ? Width : Text.rfind(' ', Width + 1);
    OS.indent(Indent) << Text.take_front(Length) << '\n';
    Text = Text.substr(Length).ltrim();
  }
}

static void printList(raw_ostream &OS, unsigned Visible) {
  for (ID Section : Sections) {
    std::vector<opt::Option> Listed = optionsIn(Section);
    erase_if(Listed, [&](const opt::Option &Option) {
      return !Option.hasVisibilityFlag(Visible) ||
             (!(Visible & StandIn) &&
              Option.hasFlag(ForStandIn | NeedsStandIn));
    });
    if (!Listed.empty())
      OS << '\n' << table().getOptionName(Section) << ":\n";
    for (const opt::Option &Option : Listed)
      printWrapped(
          OS,
          spellings(Option) +
              (Option.hasVisibilityFlag(Visible & Plugin) ? " [plugin]" : ""),
          Option.getHelpText());
  }
  OS << "\nEnvironment:\n";
  for (auto [Name, Meaning] : Variables)
    printWrapped(OS, Name, Meaning);
}

void printHelp(raw_ostream &OS) {
  OS << "Usage: ptxlower [flags] INPUT... [-o OUTPUT]\n"
        "       ptxlower run -- COMMAND...\n"
        "       ptxlower compare compile_commands.json\n\n"
        "Compiles the device code of CUDA source, or LLVM IR, to PTX. '-' is "
        "standard\ninput, and @FILE reads flags from a file. Any flag that is "
        "not listed goes to\nclang, where -O3 is the default. The plugin takes "
        "a flag that is marked\n[plugin] as -fplugin-arg-ptxlower-NAME.\n";
  printList(OS, Own | Nvcc | Plugin);
}

void printNvccHelp(raw_ostream &OS) {
  OS << "Usage: ptxlower-nvcc [flags] INPUT...\n\n"
        "Takes nvcc's command line, and compiles CUDA source with the clang "
        "that it holds.\n";
  printList(OS, Nvcc | StandIn);
}

void printOptionsPage(raw_ostream &OS) {
  OS << "# Options\n\n"
        "`ptxlower --print-options` writes this page. The *command* is "
        "`ptxlower` and the C++\nlibrary, which give clang any flag that is "
        "not listed; *nvcc* is `ptxlower-nvcc`. The *plugin*\ntakes "
        "`--name=value` as "
        "`-fplugin-arg-ptxlower-name=value`. A value may follow `=`, or\nbe "
        "the next word. "
        "Options that concern only the host's tools have no effect on "
        "the\ncommand or NVRTC.\n";
  for (ID Section : Sections) {
    OS << "\n## " << table().getOptionName(Section)
       << "\n\n| Option | Taken by | Meaning |\n|---|---|---|\n";
    for (const opt::Option &Option : optionsIn(Section)) {
      SmallVector<StringRef> Who;
      for (auto [Mask, Name] :
           {std::pair<unsigned, StringRef>{Own | Nvcc, "command"},
            {Nvcc | StandIn, "nvcc"},
            {NVRTC, "NVRTC"},
            {Plugin, "plugin"}})
        if (Option.hasVisibilityFlag(Mask) &&
            (!Option.hasFlag(NeedsStandIn) || Name == "nvcc"))
          Who.push_back(Name);
      std::string Names = spellings(Option);
      OS << formatv("| `{0}` | {1} | {2} |\n", join(split(Names, '|'), "\\|"),
                    join(Who, ", "), Option.getHelpText());
    }
  }
  OS << "\n## Environment\n\n| Variable | Meaning |\n|---|---|\n";
  for (auto [Name, Meaning] : Variables)
    OS << formatv("| `{0}` | {1} |\n", Name, Meaning);
}

} // namespace ptxlower
