//===- LayerSource.h - The text that a layer is compiled from -------------===//

#ifndef PTXLOWER_CACHE_LAYERSOURCE_H
#define PTXLOWER_CACHE_LAYERSOURCE_H

#include "Cache/Chain.h"

namespace ptxlower {

/// The macros of the command line, and then the layer's steps.
struct LayerSource {
  LayerSource(const Preamble &P, const Chain &Below, unsigned End);

  std::string Text;
  std::vector<const FlagMacro *> Macros;
  std::vector<uint32_t> MacroOffsets;
  std::vector<const PreambleStep *> Steps;
  std::vector<uint32_t> StepOffsets;
};

} // namespace ptxlower

#endif // PTXLOWER_CACHE_LAYERSOURCE_H
