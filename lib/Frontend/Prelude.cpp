//===- Prelude.cpp - Adds the embedded headers to clang's wrapper ---------===//

#include "Frontend/Prelude.h"
#include "Basic/Target.h"
#include "Dialect/Folders.h"
#include "Frontend/HasBuiltin.h"
#include "Frontend/LibrarySwitches.h"
#include "Headers/Embedded.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace ptxlower {

bool compilesCUDA(const LangOptions &Language, const llvm::Triple &Triple) {
  return Language.CUDA && !Language.HIP &&
         (!Language.CUDAIsDevice || Triple.isNVPTX());
}

static std::string macroDefinitions(const Preprocessor &PP) {
  std::string Text =
      "#ifndef __PTXLOWER__\n#define __PTXLOWER__ " PTXLOWER_VERSION_NUMBER
      "\n";
  std::optional<Target> T =
      Target::parse(PP.getTargetInfo().getTargetOpts().CPU);
  if (T && T->Variant == 'a')
    Text += llvm::formatv("#define __CUDA_ARCH_SPECIFIC__ {0}0\n", T->SM);
  if (T && T->Variant)
    Text +=
        llvm::formatv("#define __CUDA_ARCH_FAMILY_SPECIFIC__ {0}0\n", T->SM);
  return Text + "#endif\n";
}

/// The toolkit's headers are system headers, also where -I gives them their
/// place in the search. CUDA 13 moved CUB, Thrust and libcu++ to include/cccl.
static void adoptToolkit(Preprocessor &PP) {
  HeaderSearch &Search = PP.getHeaderSearchInfo();
  FileManager &Files = PP.getFileManager();
  for (DirectoryLookup &Directory : Search.search_dir_range()) {
    if (!Directory.isNormalDir() ||
        !isToolkitFolder(Files, Directory.getName()))
      continue;
    if (!Directory.isSystemHeaderDirectory())
      Directory = DirectoryLookup(*Directory.getDirRef(), SrcMgr::C_System,
                                  /*isFramework=*/false);
    OptionalDirectoryEntryRef CCCL =
        Files.getOptionalDirectoryRef((Directory.getName() + "/cccl").str());
    if (!CCCL)
      continue;
    if (none_of(Search.search_dir_range(), [&](const DirectoryLookup &Known) {
          return Known.getDir() == *CCCL;
        }))
      Search.AddSystemSearchPath(
          DirectoryLookup(*CCCL, SrcMgr::C_System, /*isFramework=*/false));
    return;
  }
}

void preparePreprocessor(Preprocessor &PP) {
  // A marker of flag 3 keeps -Wreserved-identifier and its kin quiet.
  PP.setPredefines("# 1 \"<built-in>\" 3\n" + macroDefinitions(PP) +
                   PP.getPredefines());
  // Clang's wrapper has parameters such as N, and includes cuda.h, which nvcc
  // does not. Every macro that configures those headers has an underscore.
  hideMacrosFromPrelude(PP, [](StringRef Name) { return Name.contains('_'); });
  adoptToolkit(PP);
  overrideLibrarySwitches(PP);
  answerHasBuiltin(PP);
}

/// Whether \p Name starts the pragma \p Spelling in clang's header \p File.
static bool isAt(const Preprocessor &PP, const Token &Name, StringRef File,
                 StringRef Spelling) {
  const SourceManager &SM = PP.getSourceManager();
  return compilesCUDA(PP.getLangOpts(), PP.getTargetInfo().getTriple()) &&
         SM.getFilename(Name.getLocation()).ends_with(File) &&
         StringRef(SM.getCharacterData(Name.getLocation()), Spelling.size()) ==
             Spelling;
}

/// A buffer is no file, so it stays out of dependency lists. Angle brackets in
/// its name tell ccache the same.
void enterText(Preprocessor &PP, StringRef Text, SourceLocation From) {
  FileID File = PP.getSourceManager().createFileID(
      llvm::MemoryBuffer::getMemBufferCopy(Text, "<ptxlower>"),
      SrcMgr::C_System, 0, 0, From);
  PP.EnterSourceFile(File, nullptr, From);
}

static void enter(Preprocessor &PP, StringRef Text, SourceLocation Pragma) {
  PP.DiscardUntilEndOfDirective();
  enterText(PP, Text, Pragma);
}

/// Clang's cache-hinted loads and stores are replaced, so parsing them is
/// waste.
static void skipCacheHints(Lexer &Intrinsics) {
  size_t End = Intrinsics.getBuffer().find(
      "#endif // defined(__cplusplus) && (__cplusplus >= 201103L)");
  if (End != StringRef::npos)
    Intrinsics.seek(End, /*IsAtStartOfLine=*/true);
}

void PushMacroHook::HandlePragma(Preprocessor &PP, PragmaIntroducer,
                                 Token &Name) {
  SourceLocation Location = Name.getLocation();
  bool IsFirst = isAt(PP, Name, CUDAWrapper, "push_macro(\"__THROW\")");
  bool IsIntrinsics = isAt(PP, Name, "__clang_cuda_intrinsics.h",
                           "push_macro(\"__INTRINSIC_LOAD\")");
  PP.HandlePragmaPushMacro(Name);
  if (IsIntrinsics) {
    auto &Intrinsics = static_cast<Lexer &>(*PP.getCurrentLexer());
    enter(PP, headersBeforeIntrinsics(), Location);
    skipCacheHints(Intrinsics);
  }
  if (IsFirst) {
    adoptToolkit(PP);
    overrideLibrarySwitches(PP);
    answerHasBuiltin(PP);
    enter(PP, macroDefinitions(PP) + headersBeforeToolkit().str(), Location);
  }
}

void PopMacroHook::HandlePragma(Preprocessor &PP, PragmaIntroducer,
                                Token &Name) {
  SourceLocation Location = Name.getLocation();
  bool IsLast =
      isAt(PP, Name, CUDAWrapper,
           "pop_macro(\"__CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__\")");
  PP.HandlePragmaPopMacro(Name);
  if (IsLast)
    enter(PP, headersAfterToolkit(), Location);
}

void hideMacrosFromPrelude(Preprocessor &PP,
                           llvm::function_ref<bool(StringRef)> Configures) {
  auto [Builtins, Flags] =
      StringRef(PP.getPredefines()).split(CommandLineMarker);
  auto [Macros, Includes] =
      Flags.split("#include \"" + CUDAWrapper.str() + "\"\n");
  // The file of -imacros has to see every macro.
  if (Macros.size() == Flags.size() || Macros.contains("#__include_macros"))
    return;
  // Each part keeps all the line markers, and the other's lines are left empty.
  std::string Early = CommandLineMarker.str();
  std::string Late = Early;
  for (StringRef Line : llvm::split(Macros.drop_back(), '\n')) {
    StringRef Name = Line.split(' ').second.split(' ').first;
    bool IsMarker = Line.starts_with("# ");
    bool IsEarly = Configures(Name.split('(').first) || Name == "NDEBUG";
    (Early += IsMarker || IsEarly ? Line : "") += '\n';
    (Late += IsMarker || !IsEarly ? Line : "") += '\n';
  }
  if (!StringRef(Late).contains("#define "))
    return;
  PP.setPredefines((Builtins + Early + "#include \"" + CUDAWrapper + "\"\n" +
                    Late + Includes)
                       .str());
}

void installPragmaHooks(Preprocessor &PP) {
  if (any_of(PragmaHandlerRegistry::entries(), [](const auto &Entry) {
        return Entry.getName().starts_with("ptxlower");
      }))
    return;
  PP.AddPragmaHandler(new PushMacroHook);
  PP.AddPragmaHandler(new PopMacroHook);
}

} // namespace ptxlower
