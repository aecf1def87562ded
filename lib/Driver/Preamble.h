//===- Preamble.h - The includes at the top of a source file --------------===//

#ifndef PTXLOWER_DRIVER_PREAMBLE_H
#define PTXLOWER_DRIVER_PREAMBLE_H

#include <string>

namespace clang {
class LangOptions;
} // namespace clang

namespace ptxlower {

struct Job;

struct Preamble {
  /// The directives alone, so that files with other comments share an entry.
  std::string Text;
  /// How many bytes of the source they stand for.
  unsigned Size = 0;
  /// Whether an #include may look in the source's own folder.
  bool UsesFolder = false;
};

/// The longest run of directives that ends with an #include, outside any #if,
/// and means the same in a file of its own.
Preamble scanPreamble(const Job &J, const clang::LangOptions &Language);

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_PREAMBLE_H
