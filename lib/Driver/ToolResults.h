//===- ToolResults.h - Keeps what ptxas and fatbinary have made -----------===//

#ifndef PTXLOWER_DRIVER_TOOLRESULTS_H
#define PTXLOWER_DRIVER_TOOLRESULTS_H

#include "Driver/Plan.h"

namespace ptxlower {

class Store;

struct ToolResult {
  std::string Product;
  std::string Log;
};

/// The place in the cache for one step, whose inputs must exist.
class ToolSlot {
public:
  ToolSlot() = default;
  ToolSlot(Store *Cache, const Step &S, const Workspace &Files);

  /// False if the step's result is not to be kept.
  explicit operator bool() const { return Cache; }
  std::optional<ToolResult> load() const;
  void save(const ToolResult &Made) const;

private:
  Store *Cache = nullptr;
  std::string Key;
  Words Paths;
};

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_TOOLRESULTS_H
