//===- MergeSides.h - One output from host and device ---------------------===//

#ifndef PTXLOWER_DRIVER_MERGESIDES_H
#define PTXLOWER_DRIVER_MERGESIDES_H

#include "Driver/Plan.h"

namespace ptxlower {

/// Writes one rule for make with the headers of all the rules in \p Sides.
Step mergeRules(Words Sides, const RuleSettings &Rule,
                const std::string &Output);

/// Writes the first of \p Sides. Each other one adds a digest and the names of
/// its headers, so that a compiler cache notices any change.
Step mergePreprocessed(Words Sides, bool HidesFolders,
                       const std::string &Output);

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_MERGESIDES_H
