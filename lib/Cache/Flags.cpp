//===- Flags.cpp - What a compile's flags mean for the cache --------------===//

#include "Cache/Flags.h"
#include "Cache/Internals.h"
#include "Dialect/Folders.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Basic/Version.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace ptxlower {

const char *findUncachedFlag(CompilerInstance &CI) {
  const DependencyOutputOptions &Output = CI.getDependencyOutputOpts();
  if (Output.ShowHeaderIncludes || !Output.HeaderIncludeOutputFile.empty() ||
      !Output.DOTOutputFile.empty() ||
      !Output.ModuleDependencyOutputDir.empty() ||
      Output.ShowIncludesDest != ShowIncludesDestination::None)
    return "-H";
  if (!CI.getDiagnostics().getSuppressSystemWarnings())
    return "-Wsystem-headers";
  if (CI.getDiagnosticOpts().VerifyDiagnostics)
    return "-verify";
  if (!CI.getDiagnosticOpts().DiagnosticSuppressionMappingsFile.empty())
    return "--warning-suppression-mappings";
  if (CI.getCodeGenOpts().MacroDebugInfo)
    return "-fdebug-macro";
  if (!CI.getHeaderSearchOpts().VFSOverlayFiles.empty() ||
      !CI.getPreprocessorOpts().RemappedFiles.empty())
    return "-ivfsoverlay";
  if (!CI.getFileSystemOpts().WorkingDir.empty())
    return "-working-directory";
  const LangOptions &Language = CI.getLangOpts();
  if (Language.OffloadImplicitHostDeviceTemplates)
    return "-foffload-implicit-host-device-templates";
  if (Language.MSVCCompat || Language.MicrosoftExt)
    return "-fms-extensions";
  for (const DirectoryLookup &Lookup :
       CI.getPreprocessor().getHeaderSearchInfo().search_dir_range())
    if (!Lookup.isNormalDir())
      return "a framework or header map";
  return nullptr;
}

bool hasFurtherFiles(const CompilerInstance &CI) {
  const CodeGenOptions &CodeGen = CI.getCodeGenOpts();
  const DiagnosticOptions &Diagnostics = CI.getDiagnosticOpts();
  std::string Names =
      CodeGen.SplitDwarfOutput + CodeGen.CoverageNotesFile +
      CodeGen.StackUsageOutput + CodeGen.OptRecordFile +
      CodeGen.ProfileInstrumentUsePath + CodeGen.SampleProfileFile +
      CodeGen.MemoryProfileUsePath + Diagnostics.DiagnosticLogFile +
      Diagnostics.DiagnosticSerializationFile + CI.getFrontendOpts().StatsFile;
  return !Names.empty() || CodeGen.BBSections.find('=') != std::string::npos ||
         !CodeGen.LinkBitcodeFiles.empty() || !CodeGen.OffloadObjects.empty() ||
         !CodeGen.PassPlugins.empty() || !CI.getLangOpts().Sanitize.empty() ||
         CodeGen.hasSanitizeCoverage();
}

std::string languageFlags(const CompilerInstance &CI) {
  // Options of CodeGen reach the AST only through the predefined macros.
  LangOptions Language = CI.getLangOpts();
  Language.CUID.clear();
  std::string Flags =
      getClangFullRepositoryVersion() +
      spellLanguageOptions(Language, CI.getTarget().getTriple());
  for (const TargetInfo *Target : {&CI.getTarget(), CI.getAuxTarget()}) {
    if (!Target)
      continue;
    const TargetOptions &Options = Target->getTargetOpts();
    Flags += llvm::join_items('\0', Options.Triple, Options.CPU, Options.ABI,
                              llvm::join(Options.Features, ","),
                              Options.SDKVersion.getAsString(),
                              Target->getDataLayoutString(), "");
  }
  for (const auto &Rule : CI.getHeaderSearchOpts().SystemHeaderPrefixes)
    Flags += Rule.Prefix + (Rule.IsSystemHeader ? "\n+" : "\n-");
  Flags += std::to_string(CI.getPreprocessorOpts().InitialCounterValue);
  return Flags;
}

std::string spell(const Dialect &Language) {
  std::string Text = llvm::formatv(
      "{0:d}{1:d}{2:d}{3:d}", unsigned(Language.Of),
      unsigned(Language.RelaxesConstexpr), unsigned(Language.DefaultsToDevice),
      unsigned(Language.SearchesBesideSource));
  Text += llvm::formatv(" {0} {1} {2}", Language.GCC.getAsString(),
                        Language.Warns, Language.Refuses);
  // A layer notices the other names by searching the folder.
  for (const auto &[Name, Path] : Language.NamedHeaders)
    if (Path != MemoryHeaderFolder.str() + Name.str())
      Text += llvm::join_items('\0', Name, Path, "");
  return Text;
}

uint64_t warningFlags(const CompilerInstance &CI) {
  const DiagnosticOptions &Options = CI.getDiagnosticOpts();
  std::string Flags;
  for (unsigned Value : std::initializer_list<unsigned>{
           Options.IgnoreWarnings, Options.Pedantic, Options.PedanticErrors,
           Options.ElideType, Options.ShowTemplateTree,
           Options.TemplateBacktraceLimit, Options.ConstexprBacktraceLimit})
    Flags += std::to_string(Value) + ' ';
  for (const auto *List :
       {&Options.Warnings, &Options.Remarks, &Options.UndefPrefixes})
    Flags += llvm::join(*List, " ") + '\n';
  return llvm::xxh3_64bits(Flags) | 1;
}

} // namespace ptxlower
