//===- Options.cpp - NVRTC's options, as ptxlower's -----------------------===//

#include "RTC/Options.h"
#include "Driver/Arguments.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace ptxlower::rtc {
namespace {

enum class Kind : uint8_t { Flag, Value, Unsupported };

struct Spelling {
  StringRef Long;
  StringRef Short;
  Kind Takes;
  /// The flag that means the same, less any value. Empty for an option that
  /// tunes NVRTC, and changes nothing here.
  StringRef Ours = "";
};

constexpr Spelling Spellings[] = {
    {"--gpu-architecture", "-arch", Kind::Value, "-arch="},
    {"--std", "-std", Kind::Value, "-std="},
    {"--define-macro", "-D", Kind::Value, "-D"},
    {"--undefine-macro", "-U", Kind::Value, "-U"},
    {"--include-path", "-I", Kind::Value, "-I"},
    {"--pre-include", "-include", Kind::Value, "--include="},
    {"--device-as-default-execution-space", "-default-device", Kind::Flag,
     "-D__PTXLOWER_DEFAULT_DEVICE"},
    {"--device-c", "-dc", Kind::Flag, "-rdc=true"},
    {"--device-w", "-dw", Kind::Flag, "-rdc=false"},
    {"--relocatable-device-code", "-rdc", Kind::Value, "-rdc="},
    {"--device-debug", "-G", Kind::Flag, "-G"},
    {"--generate-line-info", "-lineinfo", Kind::Flag, "-lineinfo"},
    {"--ftz", "-ftz", Kind::Value, "--ftz="},
    {"--fmad", "-fmad", Kind::Value, "--fmad="},
    {"--prec-div", "-prec-div", Kind::Value, "--prec-div="},
    {"--prec-sqrt", "-prec-sqrt", Kind::Value, "--prec-sqrt="},
    {"--use_fast_math", "-use_fast_math", Kind::Flag, "--use_fast_math"},
    {"--maxrregcount", "-maxrregcount", Kind::Value, "-maxrregcount="},
    {"--ptxas-options", "-Xptxas", Kind::Value, "-Xptxas="},
    {"--disable-warnings", "-w", Kind::Flag, "-w"},
    {"--fdevice-syntax-only", "-fdevice-syntax-only", Kind::Flag,
     "-fsyntax-only"},
    {"--no-cache", "-no-cache", Kind::Flag},
    {"--builtin-move-forward", "-builtin-move-forward", Kind::Value,
     "-D__PTXLOWER_MOVE_FORWARD="},
    {"--builtin-initializer-list", "-builtin-initializer-list", Kind::Value,
     "-D__PTXLOWER_INITIALIZER_LIST="},

    {"--dlink-time-opt", "-dlto", Kind::Unsupported},
    {"--gen-opt-lto", "-gen-opt-lto", Kind::Unsupported},
    {"--optix-ir", "-optix-ir", Kind::Unsupported},

    {"--brief-diagnostics", "-brief-diag", Kind::Value},
    {"--create-pch", "-create-pch", Kind::Value},
    {"--device-float128", "-device-float128", Kind::Flag},
    {"--device-int128", "-device-int128", Kind::Flag},
    {"--device-stack-protector", "-device-stack-protector", Kind::Value},
    {"--diag-error", "-diag-error", Kind::Value},
    {"--diag-suppress", "-diag-suppress", Kind::Value},
    {"--diag-warn", "-diag-warn", Kind::Value},
    {"--display-error-number", "-err-no", Kind::Flag},
    {"--dopt", "-dopt", Kind::Value},
    {"--extensible-whole-program", "-ewp", Kind::Flag},
    {"--extra-device-vectorization", "-extra-device-vectorization", Kind::Flag},
    {"--frandom-seed", "-frandom-seed", Kind::Value},
    {"--instantiate-templates-in-pch", "-instantiate-templates-in-pch",
     Kind::Value},
    {"--jump-table-density", "-jtd", Kind::Value},
    {"--minimal", "-minimal", Kind::Flag},
    {"--modify-stack-limit", "-modify-stack-limit", Kind::Value},
    {"--no-display-error-number", "-no-err-no", Kind::Flag},
    {"--no-source-include", "-no-source-include", Kind::Flag},
    {"--Ofast-compile", "-Ofc", Kind::Value},
    {"--optimization-info", "-opt-info", Kind::Value},
    {"--pch", "-pch", Kind::Flag},
    {"--pch-dir", "-pch-dir", Kind::Value},
    {"--pch-messages", "-pch-messages", Kind::Value},
    {"--pch-verbose", "-pch-verbose", Kind::Value},
    {"--restrict", "-restrict", Kind::Flag},
    {"--split-compile", "-split-compile", Kind::Value},
    {"--use-pch", "-use-pch", Kind::Value},
};

} // namespace

/// Splits "-name=value", "-name value" and "-Dvalue".
static std::pair<StringRef, StringRef> splitOption(StringRef Word) {
  size_t End = Word.find_first_of("= ");
  if (is_contained({"-D", "-U", "-I"}, Word.take_front(2)) && End != 2)
    return {Word.take_front(2), Word.drop_front(2)};
  return {Word.take_front(End),
          End == StringRef::npos ? "" : Word.substr(End + 1).ltrim()};
}

Expected<Options> Options::parse(ArrayRef<const char *> Words) {
  Options Result;
  Result.Flags = {"--rtc", "-std=c++17"};
  StringRef Architecture = "compute_75";
  while (!Words.empty()) {
    StringRef Word = StringRef(Words.consume_front()).trim();
    auto [Name, Value] = splitOption(Word);
    const Spelling *Known =
        find_if(Spellings, [Name = Name](const Spelling &S) {
          return S.Long == Name || S.Short == Name;
        });
    if (Word.empty())
      continue;
    if (Known == std::end(Spellings) ||
        (Known->Takes == Kind::Flag && Name != Word))
      return createStringError("unrecognized option " + Word + " found");
    if (Known->Takes == Kind::Unsupported)
      return createStringError(Word + " is not supported: ptxlower makes PTX "
                                      "and cubins, but no LTO IR or OptiX IR");
    if (Known->Takes == Kind::Value && Name == Word && !Words.empty())
      Value = Words.consume_front();
    if (Known->Takes == Kind::Value && Value.empty())
      return createStringError("option " + Word + " needs a value");

    if (Known->Short == "-arch") {
      Architecture = Value;
    } else if (Known->Short == "-std") {
      if (!is_contained({"c++03", "c++11", "c++14", "c++17", "c++20"}, Value))
        return createStringError("invalid value for --std (-std): " + Value);
      // The prelude needs C++11, which takes nearly all of C++03.
      Result.Flags.push_back("-std=" +
                             (Value == "c++03" ? "c++11" : Value.str()));
    } else if (!Known->Ours.empty()) {
      Result.Flags.push_back((Known->Ours + Value).str());
    }
  }
  Result.MakesCubin = Architecture.starts_with("sm_");
  Result.Flags.push_back("-arch=" + Architecture.str());
  Expected<Arguments> Checked = Arguments::parse(Result.Flags);
  if (!Checked)
    return Checked.takeError();
  Result.ChecksSyntaxOnly = Checked->Emit == OutputKind::Nothing;
  return Result;
}

} // namespace ptxlower::rtc
