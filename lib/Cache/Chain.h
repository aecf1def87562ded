//===- Chain.h - The layers that one compile stands on --------------------===//

#ifndef PTXLOWER_CACHE_CHAIN_H
#define PTXLOWER_CACHE_CHAIN_H

#include "Cache/Layer.h"
#include "Cache/Preamble.h"

namespace ptxlower {

/// A layer, in the role of the steps [Begin, End) of one preamble.
struct Link {
  LayerRef Contents;
  std::string Slot;
  unsigned Begin = 0;
  unsigned End = 0;
};

/// The prelude comes first. Each layer is a precompiled header that is chained
/// to the one before.
struct Chain {
  static constexpr unsigned MaxLinks = 8;

  llvm::SmallVector<Link, MaxLinks> Links;

  unsigned end() const { return Links.empty() ? 0 : Links.back().End; }

  bool hasAbsorbed(const FlagMacro &M) const {
    for (const Link &L : Links)
      for (const ConsultedMacro &Consulted : L.Contents->Conditions.Macros)
        if (Consulted.IsAbsorbed && Consulted.Directive == M.Directive)
          return true;
    return false;
  }

  /// The macros of the command line that a further layer starts with.
  std::vector<const FlagMacro *> macrosAbove(const Preamble &P) const {
    std::vector<const FlagMacro *> Result;
    for (const FlagMacro &M : P.Macros)
      if (Links.empty() ? !M.IsLate : !hasAbsorbed(M))
        Result.push_back(&M);
    return Result;
  }
};

} // namespace ptxlower

#endif // PTXLOWER_CACHE_CHAIN_H
