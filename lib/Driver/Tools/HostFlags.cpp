//===- HostFlags.cpp - Sorts the flags of the host's compiler -------------===//

#include "Driver/Tools/Tools.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Option/ArgList.h"

using namespace llvm;

namespace ptxlower {

namespace {
enum Reach : uint8_t {
  None = 0,
  Host = 1,
  Device = 2,
  Macros = 4,
  Profile = 8,
  Runtime = 16
};
} // namespace

static unsigned reachOf(StringRef Flag) {
  static constexpr std::pair<StringRef, unsigned> Rows[] = {
#define HOST_FLAG(SPELLING, REACH) {SPELLING, REACH},
#include "Driver/Tools/HostFlags.def"
  };
  for (auto [Spelling, Who] : Rows)
    if (Spelling.consume_back("*") ? Flag.starts_with(Spelling)
                                   : Flag == Spelling)
      return Who;
  return Host;
}

/// Only the device's compile sees every use of a variable, so only there do
/// warnings become errors.
static Words fatalWarnings(const Settings &Args, bool HostHasWerror,
                           ArrayRef<StringRef> HostNamed) {
  static constexpr std::pair<StringRef, bool> Shared[] = {
#define SHARED_WARNING(WARNING, NEEDS_WALL) {WARNING, NEEDS_WALL},
#include "Driver/Tools/HostFlags.def"
  };
  bool All = is_contained(Args.Source.FatalWarnings, "all-warnings");
  bool HasWall = is_contained(Args.Host.Flags, "-Wall");
  Words Flags;
  for (auto [Kind, NeedsWall] : Shared)
    if (All || (HostHasWerror && (HasWall || !NeedsWall)) ||
        is_contained(HostNamed, Kind))
      Flags.push_back("-Werror=" + Kind.str());
  if (!Flags.empty())
    Flags.emplace_back("-Wno-unused-const-variable");
  return Flags;
}

static void route(ArrayRef<const char *> Whole, const Words &All,
                  SortedFlags &Into) {
  static constexpr std::pair<StringRef, StringRef> ClangOnly[] = {
#define GCC_LACKS(FLAG, WARNING) {FLAG, WARNING},
#include "Driver/Tools/HostFlags.def"
  };
  StringRef Flag = Whole.front();
  unsigned Who = reachOf(Flag);
  if (Who & Host)
    append_range(Into.ForHost, Whole);
  if (Who & Device)
    append_range(Into.ForDevice, Whole);
  if (Who & Macros && Whole.size() == 1)
    append_values(Into.ForDevice, "-Xarch_host", Flag.str());
  if (Who & Runtime)
    Into.NeedHostCompiler.push_back(Flag.str());
  if (Who & Profile)
    append_range(Into.ForProfile, Whole);
  for (auto [Group, Member] : ClangOnly)
    if (Flag == Group && !is_contained(All, "-W" + Member.str()))
      Into.ForHost.push_back("-Wno-" + Member.str());
}

SortedFlags sortHostFlags(const Build &B) {
  using namespace clang::options;
  Words All = B.Tools.Host ? B.Tools.Host->Flags : Words();
  append_range(All, B.Args.Host.Flags);
  auto Flags = map_to_vector(All, std::mem_fn(&std::string::c_str));
  opt::InputArgList List(Flags.begin(), Flags.end());
  SortedFlags Sorted;
  bool HasWerror = false;
  SmallVector<StringRef> Named;
  for (unsigned Next = 0; Next < Flags.size();) {
    unsigned First = Next;
    StringRef Flag = Flags[First];
    std::unique_ptr<opt::Arg> Parsed = clang::getDriverOptTable().ParseOneArg(
        List, Next, opt::Visibility(ClangOption));
    Next = std::min<unsigned>(Next, Flags.size());
    if (Flag == "-Werror" || Flag == "-Wno-error") {
      HasWerror = Flag == "-Werror";
    } else if (StringRef Kind = Flag; Kind.consume_front("-Werror=")) {
      // GCC would not see the device functions that the host's compile parses.
      Sorted.ForHost.push_back("-W" + Kind.str());
      Named.push_back(Kind);
    } else if (Flag == "-fopenmp") {
      // GCC has OpenMP 4.5. With its runtime, only code that calls none is
      // ours.
      bool IsClang = B.Tools.Host && B.Tools.Host->IsClang;
      append_values(Sorted.ForHost, "-fopenmp=libomp",
                    IsClang ? "-fopenmp-version=51" : "-fopenmp-version=45");
      Sorted.ForDevice.emplace_back(IsClang ? "-D_OPENMP=202011"
                                            : "-D_OPENMP=201511");
    } else if (Parsed && (Parsed->getOption().matches(OPT_UNKNOWN) ||
                          Parsed->getOption().hasFlag(Unsupported))) {
      if (reachOf(Flag) & Host) {
        Sorted.Dropped.push_back(Flag.str());
        Sorted.NeedHostCompiler.push_back(Flag.str());
      }
    } else if (!Parsed || !Parsed->getOption().matches(OPT_INPUT)) {
      route(ArrayRef(Flags).slice(First, Next - First), All, Sorted);
    }
  }
  // The project's own -Wno- flags come later, and win.
  if (B.Args.Whose == Front::Nvcc) {
    Words Fatal = fatalWarnings(B.Args, HasWerror, Named);
    Sorted.ForDevice.insert(Sorted.ForDevice.begin(), Fatal.begin(),
                            Fatal.end());
  }
  return Sorted;
}

} // namespace ptxlower
