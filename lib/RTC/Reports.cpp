//===- Reports.cpp - Files that describe a compile ------------------------===//

#include "RTC/Reports.h"
#include "Support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Process.h"
#include <atomic>

using namespace llvm;

namespace ptxlower::rtc {

void record(Program &P, ArrayRef<const char *> Options) {
  std::string Folder =
      sys::Process::GetEnv("PTXLOWER_NVRTC_RECORD").value_or("");
  if (Folder.empty())
    return;
  json::Array Headers;
  for (const Header &H : P.Input.Headers)
    Headers.push_back(json::Array{H.Name, H.Text});
  json::Array Expressions;
  for (const Program::Name &Name : P.Names)
    Expressions.push_back(Name.Expression);
  json::Value Call = json::Object{{"name", P.Input.Name},
                                  {"source", P.Input.Text},
                                  {"headers", std::move(Headers)},
                                  {"expressions", std::move(Expressions)},
                                  {"options", json::Array(Options)}};

  static std::atomic<unsigned> Count;
  std::string Path = formatv("{0}/{1}-{2,0+6}.json", Folder,
                             sys::Process::getProcessId(), Count++);
  std::ignore = sys::fs::create_directories(Folder);
  if (std::error_code Failure = appendTo(Path, formatv("{0}\n", Call)))
    P.Log += formatv("nvrtc: warning: cannot record this compile in {0}: {1}\n",
                     Path, Failure.message());
}

Status reportTimes(Program &P, StringRef Path, ArrayRef<Timing> Phases) {
  std::string Table;
  if (Path == "-" || !sys::fs::exists(Path))
    Table = "File name, phase name, metric, unit\n";
  for (auto [Name, Time] : Phases)
    Table += formatv("{0}, {1}, {2}, ms\n", P.Input.Name, Name,
                     Time / std::chrono::milliseconds(1));
  if (Path == "-") {
    P.Log += Table;
  } else if (std::error_code Failure = appendTo(Path, Table)) {
    P.Log += formatv("nvrtc: error: cannot write {0}: {1}\n", Path,
                     Failure.message());
    return Status::TimeFileWriteFailed;
  }
  return Status::Success;
}

} // namespace ptxlower::rtc
