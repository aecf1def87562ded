//===- Timeline.h - Where the time of a command went ----------------------===//

#ifndef PTXLOWER_PTXLOWER_TIMELINE_H
#define PTXLOWER_PTXLOWER_TIMELINE_H

#include "Driver/Plan.h"
#include "llvm/ADT/MapVector.h"
#include <chrono>

namespace ptxlower {

class Timeline {
public:
  explicit Timeline(const Plan &P) : P(P) {}

  void start(const Step &S) { Spans[&S].Start = Clock::now(); }
  /// A step that nvcc has taken over may never have started.
  void end(const Step &S) {
    if (auto *Started = Spans.find(&S); Started != Spans.end())
      Started->second.End = Clock::now();
  }

  /// Adds a line for each step to the table of nvcc's --time.
  llvm::Error appendTable(llvm::StringRef Path) const;
  /// Writes the steps, and clang's own events in them, in Chrome's format.
  llvm::Error writeTrace(llvm::StringRef Path) const;

private:
  using Clock = std::chrono::system_clock;
  struct Span {
    Clock::time_point Start;
    std::optional<Clock::time_point> End;
  };

  const Plan &P;
  llvm::MapVector<const Step *, Span> Spans;
};

} // namespace ptxlower

#endif // PTXLOWER_PTXLOWER_TIMELINE_H
