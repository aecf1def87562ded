//===- Preamble.h - What a compile does before its first declaration ------===//

#ifndef PTXLOWER_CACHE_PREAMBLE_H
#define PTXLOWER_CACHE_PREAMBLE_H

#include "Basic/Dialect.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <optional>
#include <vector>

namespace clang {
class Preprocessor;
} // namespace clang

namespace ptxlower {

struct Place {
  std::string File;
  unsigned Line = 0;
};

/// One directive, a whole conditional, the start of one that has code in it, or
/// some declarations.
struct PreambleStep {
  std::string Text;
  /// The includes that lead to it, outermost first, and then its own line.
  std::vector<Place> Places;
  /// The folder of the file that holds it, if it may find a header there.
  std::string Folder;

  /// For a plain #include, the name, the file that it finds, and for a header
  /// of the user's, a digest of that file's size and time.
  std::string Name;
  std::string Header;
  uint64_t Version = 0;
  bool IsQuoted = false;

  /// The includes at the top of a user's header are steps too, which come
  /// before the step that includes that header. They then stay cached when the
  /// header is edited, and are shared with files that reach them another way.
  /// For such a step, this is the index of the later one.
  std::optional<unsigned> Includer;
  /// The macro that guards the header, if its includes are steps.
  std::string Guard;

  /// Where its text ends in the source, or starts in the predefines.
  unsigned Offset = 0;
  bool IsCode = false;
  /// For the start of a conditional, where its #if is in the source.
  std::optional<unsigned> OpensAt;
  bool OpensElse = false;
  bool IsFromFlag = false;
  bool IsPragmaOnce = false;
  bool MayEndLayer = false;
  /// It includes a guarded header that the prelude already has.
  bool IsRedundant = false;
};

/// What the command line says of one macro.
struct FlagMacro {
  std::string Name;
  /// Its #define and #undef lines, as far apart as they are there.
  std::string Directive;
  unsigned Line = 0;
  /// Of those directives in the predefines.
  std::vector<unsigned> Offsets;
  /// The prelude does not see it.
  bool IsLate = false;
};

struct Preamble {
  Dialect Language;
  /// The predefines: the compiler's own macros, and then what flags add.
  std::string Builtins;
  std::string FlagLines;
  /// The line of "<built-in>" at which the second part starts.
  unsigned FlagsLine = 0;
  std::vector<FlagMacro> Macros;
  /// The first includes the CUDA prelude.
  std::vector<PreambleStep> Steps;
  /// The first #include of the source that is no step.
  std::optional<Place> LateInclude;

  /// Returns nothing if the compile does not start with the CUDA prelude.
  static std::optional<Preamble> scan(clang::Preprocessor &PP,
                                      const Dialect &Language);

  /// The steps that a layer for [Begin, End) has to run.
  std::vector<const PreambleStep *> stepsToRun(unsigned Begin,
                                               unsigned End) const;
};

/// Turns the line of \p Text that starts at \p Offset into spaces.
void blankLine(std::string &Text, unsigned Offset);

} // namespace ptxlower

#endif // PTXLOWER_CACHE_PREAMBLE_H
