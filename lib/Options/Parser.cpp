//===- Parser.cpp - Splits a command line into options --------------------===//

#include "Options/Parser.h"
#include "Options/Table.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Option/ArgList.h"

using namespace llvm;

namespace ptxlower {

using namespace options;

static opt::Visibility visibility(Front Whose) {
  constexpr unsigned ByFront[] = {Own | Nvcc, NVRTC, Plugin, Nvcc | StandIn};
  return opt::Visibility(ByFront[static_cast<unsigned>(Whose)]);
}

/// Gives each front's words the form that the table has.
static std::vector<std::string> normalize(ArrayRef<std::string> Words,
                                          Front Whose) {
  std::vector<std::string> Result;
  for (StringRef Word : Words) {
    if (Whose == Front::Plugin) {
      Result.push_back("--" + Word.str());
    } else if (Whose != Front::NVRTC) {
      Result.push_back(Word.str());
    } else if (Word = Word.trim(); !Word.empty()) {
      // NVRTC also takes an option and its value in one word.
      auto [Name, Value] = Word.split(' ');
      std::string Exact;
      if (!Value.empty() && !Name.contains('=') &&
          !table().findNearest(Name, Exact, visibility(Whose), 0, 0))
        append_values(Result, Name.str(), Value.ltrim().str());
      else
        Result.push_back(Word.str());
    }
  }
  return Result;
}

/// Empty if no option is close to \p Word.
static std::string suggestion(StringRef Word, Front Whose) {
  std::string Nearest;
  if (table().findNearest(Word, Nearest, visibility(Whose)) > 2)
    return "";
  return Whose == Front::Plugin ? StringRef(Nearest).ltrim('-').str() : Nearest;
}

static Error unknown(StringRef Word, Front Whose) {
  std::string Hint = suggestion(Word, Whose);
  if (!Hint.empty())
    Hint = "; did you mean '" + Hint + "'?";
  switch (Whose) {
  case Front::Command:
  case Front::Nvcc:
    return createStringError("unknown argument: '" + Word + "'" + Hint);
  case Front::NVRTC:
    return createStringError("unrecognized option " + Word + " found" + Hint);
  case Front::Plugin:
    return createStringError(
        "ptxlower has no argument '" + Word.drop_front(2) + "'" +
        (Hint.empty() ? "; ptxlower --help lists them" : Hint));
  }
  llvm_unreachable("not a front");
}

static Error needsValue(StringRef Word) {
  return createStringError("'" + Word.rtrim('=') + "' needs a value");
}

/// Clang's own table knows how many words each of its options takes.
static Error parseClangOption(const opt::InputArgList &List,
                              ArrayRef<const char *> Words, unsigned &Next,
                              OptionSink &Sink) {
  using namespace clang::options;
  unsigned First = Next;
  std::unique_ptr<opt::Arg> Option = clang::getDriverOptTable().ParseOneArg(
      List, Next, opt::Visibility(ClangOption));
  if (!Option)
    return needsValue(Words[First]);
  // To clang, a mistyped -use_fast_math is -u with a symbol for the linker.
  bool IsDoubtful = Option->getOption().matches(clang::options::OPT_UNKNOWN) ||
                    Option->getOption().matches(OPT_u);
  if (IsDoubtful && !suggestion(Words[First], Front::Command).empty())
    return unknown(Words[First], Front::Command);
  return Sink.takeClangs(*Option, Words.slice(First, Next - First));
}

static bool hasListedValue(const opt::Arg &Option) {
  SmallVector<StringRef> Listed = choices(Option.getOption());
  return Listed.empty() ||
         all_of(split(Option.getValue(), ','),
                [&](StringRef Value) { return is_contained(Listed, Value); });
}

static Error check(const opt::Arg &Option, Front Whose) {
  StringRef Spelling = (Option.getAlias() ? *Option.getAlias() : Option)
                           .getSpelling()
                           .rtrim('=');
  if (Option.getOption().hasFlag(NeedsStandIn) && Whose != Front::Nvcc)
    return createStringError(Spelling +
                             " is not supported: this command compiles device "
                             "code only; use ptxlower-nvcc for the rest");
  // A Makefile passes these an empty variable.
  bool MayBeEmpty =
      Whose == Front::Nvcc && Option.getOption().getMetaVar().ends_with(",...");
  if (!MayBeEmpty && !Option.getOption().matches(OPT_INPUT) &&
      Option.getNumValues() && !*Option.getValue())
    return needsValue(Spelling);
  if (hasListedValue(Option))
    return Error::success();
  SmallVector<StringRef> Listed = choices(Option.getOption());
  return createStringError(
      "'" + Spelling + "' takes '" + join(drop_end(Listed), "', '") + "' or '" +
      Listed.back() + "', not '" + Option.getValue() + "'");
}

Error parseOptions(ArrayRef<std::string> Given, Front Whose, OptionSink &Sink) {
  std::vector<std::string> Owned = normalize(Given, Whose);
  auto Words = map_to_vector(Owned, std::mem_fn(&std::string::c_str));
  opt::InputArgList List(Words.begin(), Words.end());
  bool TakesInputs = Whose == Front::Command || Whose == Front::Nvcc;
  for (unsigned Next = 0; Next < Words.size();) {
    unsigned First = Next;
    std::unique_ptr<opt::Arg> Option =
        table().ParseOneArg(List, Next, visibility(Whose));
    bool IsKnown =
        !Option || (!Option->getOption().matches(OPT_UNKNOWN) &&
                    (TakesInputs || !Option->getOption().matches(OPT_INPUT)));
    bool IsAnothers = Option && Option->getOption().hasFlag(AlsoClangs) &&
                      !hasListedValue(*Option);
    if (Whose == Front::Nvcc && (!IsKnown || IsAnothers)) {
      Next = First + 1;
      if (Error Failure = Sink.takeUnknown(
              Words[First],
              IsKnown ? check(*Option, Whose) : unknown(Words[First], Whose)))
        return Failure;
      continue;
    }
    if (!IsKnown && Whose != Front::Command)
      return unknown(Words[First], Whose);
    if (Whose == Front::Command && (!IsKnown || !Option || IsAnothers)) {
      // Of the options that lack their value, clang takes a bare -Werror.
      if (!Option && StringRef(Words[First]) != "-Werror")
        return needsValue(Words[First]);
      if (Error Failure = parseClangOption(List, Words, Next = First, Sink))
        return Failure;
      continue;
    }
    if (!Option)
      return needsValue(Words[First]);
    Sink.note(*Option, ArrayRef(Words).slice(First, Next - First));
    if (Option->getOption().hasFlag(Refused)) {
      if (Error Failure = Sink.refuse(
              StringRef(Words[First]).split('=').first + " is not supported: " +
              Option->getOption().getHelpText().rtrim('.')))
        return Failure;
      continue;
    }
    if (Error Failure = check(*Option, Whose))
      return Failure;
    if (!Option->getOption().hasFlag(
            Whose == Front::Nvcc ? NoEffect : NoEffect | ForStandIn))
      if (Error Failure = Sink.take(*Option))
        return Failure;
    if (Option->getOption().matches(OPT_nvrtc_options))
      return parseOptions(Given.drop_front(Next), Front::NVRTC, Sink);
  }
  return Error::success();
}

} // namespace ptxlower
