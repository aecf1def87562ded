//===- Timeline.cpp - Where the time of a command went --------------------===//

#include "Timeline.h"
#include "Support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace std::chrono_literals;

namespace ptxlower {

static std::string nameOf(const Step &S) {
  if (S.Compile)
    return S.Compile->isForHost() ? "host" : "device";
  return S.Make ? "merge" : sys::path::filename(S.Command.front()).str();
}

static StringRef targetOf(const Step &S) {
  for (StringRef Word : S.Command)
    if (!(S.Compile && S.Compile->isForHost()) &&
        (Word.consume_front("--cuda-gpu-arch=") ||
         Word.consume_front("-arch=")))
      return Word;
  return "";
}

Error Timeline::appendTable(StringRef Path) const {
  std::string Table;
  if (Path == "-" || !sys::fs::exists(Path))
    Table = "source file name , phase name , phase input files , phase output "
            "file , arch , tool, metric , unit\n";
  for (const auto &[S, Time] : Spans) {
    if (!Time.End)
      continue;
    const Unit *U = P.unitOf(*S);
    Table += formatv("{0} , {1} , {2} , {3} , {4} , nvcc , {5:f4} , ms\n",
                     U ? U->Input : "", nameOf(*S),
                     S->Reads.empty() ? "" : S->Reads.front().Path,
                     S->Products.empty() ? "" : S->Products.front().Path,
                     targetOf(*S), (*Time.End - Time.Start) / 1.0ms);
  }
  if (std::error_code Failure = appendTo(Path, Table))
    return createFileError(Path, Failure);
  return Error::success();
}

/// Adds the events of the trace at \p Path, as a part of the step \p Row.
static void addEvents(StringRef Path, int64_t Row, int64_t Origin,
                      json::Array &Events) {
  std::optional<json::Value> Trace = expectedToOptional(
      json::parse(expectedToOptional(readInput(Path)).value_or("")));
  json::Object *Whole = Trace ? Trace->getAsObject() : nullptr;
  json::Array *List = Whole ? Whole->getArray("traceEvents") : nullptr;
  if (!List)
    return;
  int64_t Delay = Whole->getInteger("beginningOfTime").value_or(0) - Origin;
  for (json::Value &Each : *List)
    if (json::Object *Event = Each.getAsObject();
        Event && Event->getString("name") != "process_name") {
      (*Event)["pid"] = Row;
      (*Event)["ts"] = Event->getInteger("ts").value_or(0) + Delay;
      Events.push_back(std::move(Each));
    }
}

Error Timeline::writeTrace(StringRef Path) const {
  json::Array Events;
  for (auto [Row, Entry] : enumerate(Spans)) {
    const auto &[S, Time] = Entry;
    if (!Time.End)
      continue;
    Clock::time_point Origin = Spans.front().second.Start;
    std::string Name =
        StringRef(nameOf(*S) + " " + targetOf(*S).str()).rtrim().str();
    Events.push_back(json::Object{{"ph", "M"},
                                  {"pid", Row},
                                  {"name", "process_name"},
                                  {"args", json::Object{{"name", Name}}}});
    Events.push_back(json::Object{{"ph", "X"},
                                  {"pid", Row},
                                  {"tid", 0},
                                  {"name", Name},
                                  {"ts", (Time.Start - Origin) / 1us},
                                  {"dur", (*Time.End - Time.Start) / 1us}});
    if (S->Compile)
      addEvents(S->Compile->TraceFile, Row, Origin.time_since_epoch() / 1us,
                Events);
  }
  return writeOutput(Path,
                     formatv("{0}\n", json::Value(json::Object{
                                          {"traceEvents", std::move(Events)}}))
                         .str());
}

} // namespace ptxlower
