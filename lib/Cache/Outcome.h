//===- Outcome.h - Whether a compile hit the cache, and why not -----------===//

#ifndef PTXLOWER_CACHE_OUTCOME_H
#define PTXLOWER_CACHE_OUTCOME_H

#include "llvm/ADT/StringRef.h"
#include <array>

namespace ptxlower {

enum class Outcome : uint8_t {
  Hit,
  FirstUse,
  Written,
  Unproven,
  Changed,
  Macros,
  SearchPath,
  WarningFlags,
  Refused,
  Flags,
  NoRoom,
  Late
};

/// By outcome.
constexpr std::array<llvm::StringLiteral, 12> OutcomeNames = {
    "hit",
    "headers not seen before",
    "headers precompiled now",
    "layers not yet checked",
    "a header changed",
    "other macros",
    "other include folders",
    "other warning flags",
    "headers cannot be cached",
    "flags rule the cache out",
    "no room in the cache",
    "an #include comes too late"};

} // namespace ptxlower

#endif // PTXLOWER_CACHE_OUTCOME_H
