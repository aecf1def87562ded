//===- LayerSource.cpp - The text that a layer is compiled from -----------===//

#include "Cache/LayerSource.h"
#include "Cache/Loader.h"

namespace ptxlower {

LayerSource::LayerSource(const Preamble &P, const Chain &Below, unsigned End)
    // Clang stores the state of warnings only for a file that changes it. Any
    // other would take the state at the end of the whole chain.
    : Text("#pragma clang diagnostic push\n"
           "#pragma clang diagnostic ignored \"-Wmain\"\n"
           "#pragma clang diagnostic pop\n"),
      Macros(Below.macrosAbove(P)), Steps(P.stepsToRun(Below.end(), End)) {
  auto Add = [&](const std::string &Lines, std::vector<uint32_t> &Offsets) {
    Text.append(MarkerSpace - 1, ' ') += '\n';
    Offsets.push_back(Text.size());
    (Text += Lines) += '\n';
  };
  for (const FlagMacro *M : Macros)
    Add(M->Directive, MacroOffsets);
  for (const PreambleStep *S : Steps)
    Add(S->Text, StepOffsets);
}

} // namespace ptxlower
