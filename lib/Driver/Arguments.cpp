//===- Arguments.cpp - The driver's command line --------------------------===//

#include "Driver/Arguments.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Option/ArgList.h"

using namespace llvm;

namespace ptxlower {

StringRef nearest(StringRef Word, ArrayRef<StringRef> Candidates) {
  return *min_element(Candidates, [&](StringRef A, StringRef B) {
    return Word.edit_distance(A) < Word.edit_distance(B);
  });
}

/// Of two targets, the one whose number is closer; else the closer spelling.
static StringRef nearestTarget(StringRef Name) {
  unsigned Number = 0;
  if (StringRef Digits = Name.drop_until(isDigit);
      Digits.consumeInteger(10, Number))
    return nearest(Name, knownArchitectures());
  auto Distance = [&](StringRef Known) {
    return std::pair(
        AbsoluteDifference(Target::parse(Known).value_or(Target()).SM, Number),
        Name.edit_distance(Known));
  };
  return *min_element(knownArchitectures(), [&](StringRef A, StringRef B) {
    return Distance(A) < Distance(B);
  });
}

namespace {

class Parser {
public:
  explicit Parser(ArrayRef<std::string> Words)
      : Words(map_to_vector(
            Words, [](const std::string &Word) { return Word.c_str(); })) {}
  Expected<Arguments> parse();

private:
  bool parseSelection();
  bool parseOwnFlag();
  bool parseNvccFlag();
  void parseClangFlag();
  void addTargets(StringRef Names);

  bool flag(std::initializer_list<StringRef> Names);
  std::optional<StringRef> option(std::initializer_list<StringRef> Names);
  std::optional<bool> booleanOption(std::initializer_list<StringRef> Names);
  unsigned positiveNumber(StringRef Text, StringRef What);
  void toClang(std::initializer_list<StringRef> Flags) {
    Result.Clang.insert(Result.Clang.end(), Flags.begin(), Flags.end());
  }
  void fail(const Twine &Message) {
    if (Failure.empty())
      Failure = Message.str();
  }

  SmallVector<const char *> Words;
  unsigned Next = 0;
  Arguments Result;
  std::string Failure;
};

} // namespace

bool Parser::flag(std::initializer_list<StringRef> Names) {
  bool Matches = is_contained(Names, StringRef(Words[Next]));
  Next += Matches;
  return Matches;
}

/// Takes "NAME=VALUE" or "NAME VALUE".
std::optional<StringRef>
Parser::option(std::initializer_list<StringRef> Names) {
  StringRef Word = Words[Next];
  auto [Name, Value] = Word.split('=');
  if (!is_contained(Names, Name))
    return std::nullopt;
  ++Next;
  if (Name == Word && Next < Words.size())
    Value = Words[Next++];
  if (Value.empty())
    fail("'" + Name + "' needs a value");
  return Value;
}

std::optional<bool>
Parser::booleanOption(std::initializer_list<StringRef> Names) {
  std::optional<StringRef> Value = option(Names);
  if (Value && *Value != "true" && *Value != "false")
    fail("'" + *Names.begin() + "' takes 'true' or 'false', not '" + *Value +
         "'");
  return Value ? std::optional(*Value == "true") : std::nullopt;
}

unsigned Parser::positiveNumber(StringRef Text, StringRef What) {
  unsigned Number = 0;
  if (Text.getAsInteger(10, Number) || !Number)
    fail("'" + What + "' takes a positive number, not '" + Text + "'");
  return Number;
}

void Parser::addTargets(StringRef Names) {
  for (StringRef Written : split(Names, ',')) {
    StringRef Rest = Written;
    std::string Name =
        Rest.consume_front("compute_") ? "sm_" + Rest.str() : Rest.str();
    std::optional<Target> T = Target::parse(Name);
    if (!T || !is_contained(knownArchitectures(), Name))
      fail("unknown target '" + Written +
           "'; the nearest that CUDA 13 has is '" + nearestTarget(Name) + "'");
    else if (none_of(Result.Targets,
                     [&](const Target &Known) { return Known.name() == Name; }))
      Result.Targets.push_back(*T);
  }
}

bool Parser::parseSelection() {
  StringRef Word = Words[Next];
  if (Word == "-" || !Word.starts_with("-")) {
    Result.Inputs.emplace_back(Words[Next++]);
  } else if (auto Names = option({"--cuda-gpu-arch", "--offload-arch", "-arch",
                                  "--gpu-architecture", "-mcpu"})) {
    addTargets(*Names);
  } else if (auto Code = option({"-gencode", "--generate-code"})) {
    // The virtual architecture decides what the PTX may use.
    StringRef Virtual = Code->split("arch=").second.split(',').first;
    Virtual.empty() ? fail("'-gencode' needs 'arch=compute_NN'")
                    : addTargets(Virtual);
  } else if (auto Path = option({"-o", "--output-file"})) {
    Result.Output = *Path;
  } else if (auto Count = option({"-j", "--threads"})) {
    Result.Jobs = positiveNumber(*Count, "-j");
  } else if (Word.consume_front("-j")) {
    Result.Jobs = positiveNumber(Word, "-j");
    ++Next;
  } else {
    return false;
  }
  return true;
}

bool Parser::parseOwnFlag() {
  if (auto Kind = option({"--emit"})) {
    if (!is_contained({"ptx", "llvm", "cubin"}, *Kind))
      fail("'--emit' takes 'ptx', 'llvm' or 'cubin', not '" + *Kind + "'");
    Result.Emit = StringSwitch<OutputKind>(*Kind)
                      .Case("llvm", OutputKind::LLVM)
                      .Case("cubin", OutputKind::Cubin)
                      .Default(OutputKind::PTX);
  } else if (flag({"--no-cache"})) {
    Result.UseCache = false;
  } else if (flag({"--cache-remarks"})) {
    Result.CacheRemarks = true;
  } else if (flag({"--rtc"})) {
    Result.RuntimeDialect = true;
    // Programs for NVRTC narrow in braces, and use `register`.
    toClang({"-nostdlibinc", "-nostdinc++", "-Wno-c++11-narrowing",
             "-Wno-register"});
    // They name the libraries' folders with -I, and want no warnings from them.
    for (StringRef Prefix : {"cooperative_groups", "cub/", "cuda/", "cuda_",
                             "cupy/", "nv/", "thrust/"})
      toClang({"--system-header-prefix=" + Prefix.str()});
  } else if (auto Path = option({"--cuda-path"})) {
    Result.CudaPath = *Path;
  } else if (flag({"--keep-ir"})) {
    Result.Passes.KeepIR = true;
  } else if (auto Scope = option({"--unscoped"})) {
    if (!Result.Passes.parse("unscoped=" + Scope->str()))
      fail("'--unscoped' takes 'device' or 'system', not '" + *Scope + "'");
  } else if (auto Language = option({"-x"})) {
    if (!is_contained({"cuda", "cu", "ir"}, *Language))
      fail("'-x' takes 'cuda' or 'ir', not '" + *Language + "'");
    Result.IsIR = *Language == "ir";
  } else if (auto Feature = option({"-mattr"})) {
    toClang({"--cuda-feature=" + Feature->str()});
  } else {
    return flag({"-S", "-c", "--cuda-device-only", "--offload-device-only"});
  }
  return true;
}

bool Parser::parseNvccFlag() {
  FinishingOptions &Finishing = Result.Finishing;
  if (flag({"-ptx", "--ptx"})) {
    Result.Emit = OutputKind::PTX;
  } else if (flag({"-cubin", "--cubin"})) {
    Result.Emit = OutputKind::Cubin;
  } else if (flag({"--use_fast_math", "-use_fast_math"})) {
    toClang({"-fgpu-flush-denormals-to-zero", "-fgpu-approx-transcendentals"});
    Finishing.Divide = Division::Approximate;
    Finishing.ApproximateSquareRoot = true;
  } else if (auto Flush = booleanOption({"--ftz", "-ftz"})) {
    toClang({*Flush ? "-fgpu-flush-denormals-to-zero"
                    : "-fno-gpu-flush-denormals-to-zero"});
  } else if (auto Fuse = booleanOption({"--fmad", "-fmad"})) {
    toClang({*Fuse ? "-ffp-contract=fast" : "-ffp-contract=off"});
  } else if (auto Precise = booleanOption({"--prec-div", "-prec-div"})) {
    Finishing.Divide = *Precise ? Division::IEEE : Division::FullRange;
  } else if (auto Precise = booleanOption({"--prec-sqrt", "-prec-sqrt"})) {
    Finishing.ApproximateSquareRoot = !*Precise;
  } else if (flag({"-lineinfo", "--generate-line-info"})) {
    toClang({"-gline-directives-only"});
    Result.Ptxas.emplace_back("-lineinfo");
  } else if (flag({"-G", "--device-debug"})) {
    toClang({"-O0", "-g"});
    Result.Ptxas.emplace_back("-g");
  } else if (auto Count = option({"-maxrregcount", "--maxrregcount"})) {
    Finishing.MaxRegisters = positiveNumber(*Count, "-maxrregcount");
  } else if (auto Options =
                 option({"-Xptxas", "--ptxas-options", "-Xcuda-ptxas"})) {
    for (StringRef Option : split(*Options, ','))
      Result.Ptxas.emplace_back(Option);
  } else if (auto Relocatable =
                 booleanOption({"-rdc", "--relocatable-device-code"})) {
    toClang({*Relocatable ? "-fgpu-rdc" : "-fno-gpu-rdc"});
  } else if (flag({"-dc", "--device-c"})) {
    toClang({"-fgpu-rdc"});
  } else if (auto Standard = option({"-std", "--std"})) {
    toClang({"-std=" + Standard->str()});
  } else {
    // Clang always allows the former, and there is no host compile for the
    // latter.
    return flag({"--expt-relaxed-constexpr", "-expt-relaxed-constexpr",
                 "--extended-lambda", "-extended-lambda",
                 "--expt-extended-lambda"}) ||
           option({"-Xcompiler", "--compiler-options", "-code", "--gpu-code"});
  }
  return true;
}

/// Clang's own table knows how many words each of its flags takes.
void Parser::parseClangFlag() {
  using namespace clang::options;
  unsigned First = Next;
  opt::InputArgList List(Words.begin(), Words.end());
  std::unique_ptr<opt::Arg> Flag = clang::getDriverOptTable().ParseOneArg(
      List, Next, opt::Visibility(ClangOption));
  if (!Flag)
    return fail(Twine("'") + Words[First] + "' needs a value");

  const opt::Option &Option = Flag->getOption();
  if (Option.matches(OPT_emit_llvm)) {
    Result.Emit = OutputKind::LLVM;
  } else if (Option.matches(OPT_E)) {
    Result.Emit = OutputKind::Preprocessed;
  } else if (Option.matches(OPT_fsyntax_only)) {
    Result.Emit = OutputKind::Nothing;
  } else if (Option.matches(OPT_o)) {
    Result.Output = Flag->getValue();
    return;
  } else if (Option.matches(OPT_fplugin_EQ) ||
             Option.matches(OPT_save_temps_EQ) || Option.matches(OPT_M) ||
             Option.matches(OPT_MM)) {
    fail(Twine("'") + Words[First] +
         "' needs clang itself; use it with the plugin");
  } else {
    Result.Clang.insert(Result.Clang.end(), Words.begin() + First,
                        Words.begin() + Next);
  }
  Result.WritesDependencies |=
      Option.matches(OPT_MD) || Option.matches(OPT_MMD);
  Result.NeedsToolkitHeaders &= !Option.matches(OPT_no_offload_inc);
  Result.Common.insert(Result.Common.end(), Words.begin() + First,
                       Words.begin() + Next);
}

Expected<Arguments> Parser::parse() {
  while (Next < Words.size() && Failure.empty()) {
    unsigned First = Next;
    if (parseSelection())
      continue;
    if (parseOwnFlag() || parseNvccFlag())
      Result.Common.insert(Result.Common.end(), Words.begin() + First,
                           Words.begin() + Next);
    else
      parseClangFlag();
  }
  if (!Failure.empty())
    return createStringError(Failure);
  return std::move(Result);
}

Expected<Arguments> Arguments::parse(ArrayRef<std::string> Words) {
  return Parser(Words).parse();
}

} // namespace ptxlower
