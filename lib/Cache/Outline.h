//===- Outline.h - What is left of a file without its comments ------------===//

#ifndef PTXLOWER_CACHE_OUTLINE_H
#define PTXLOWER_CACHE_OUTLINE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <vector>

namespace clang {
class LangOptions;
} // namespace clang

namespace ptxlower {

/// A digest of 0 matches nothing.
struct Outline {
  /// For LastLine, where columns matter too.
  static constexpr uint32_t EveryPosition = ~0U;

  /// The numbers of the lines after this one make no difference.
  uint32_t LastLine = 0;
  /// Of the code outside the bodies that the parser has skipped. Each of those
  /// is given by the number of other blocks that open before it.
  uint64_t Code = 0;
  std::vector<uint32_t> Skipped = {};
  /// Of the lines that messages may show, comments included.
  std::vector<uint32_t> Shown = {};
  uint64_t ShownText = 0;
  /// On the device, of the code outside the bodies of host functions.
  uint64_t DeviceCode = 0;

  uint64_t digestShown(llvm::StringRef Text) const;
  /// Whether \p Text has that code, and those lines.
  bool fits(llvm::StringRef Text, const clang::LangOptions &Language) const;
};

/// The offsets of a function's braces.
struct Body {
  unsigned Open;
  unsigned Close;
  /// How often it has __COUNTER__ or _Pragma, which reach beyond it.
  unsigned Effects = 0;

  bool holds(unsigned Offset) const { return Open < Offset && Offset < Close; }
};

/// Finds the ends of the blocks that \p Opens, given a block's number and
/// offset, chooses. It goes by the braces of the text, and counts no block in
/// those.
std::vector<Body>
findBlocks(llvm::StringRef Text, const clang::LangOptions &Language,
           llvm::function_ref<bool(uint32_t, unsigned)> Opens);

/// Digests the tokens of \p Text, which is null-terminated, and how they are
/// spaced. Of \p Omitted, which are in order, only the directives count.
uint64_t digestCode(llvm::StringRef Text, const clang::LangOptions &Language,
                    uint32_t LastLine, llvm::ArrayRef<Body> Omitted = {});

} // namespace ptxlower

#endif // PTXLOWER_CACHE_OUTLINE_H
