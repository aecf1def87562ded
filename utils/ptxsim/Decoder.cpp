//===- Decoder.cpp - Turns an instruction into the code that runs it ------===//

#include "Decoder.h"

using namespace llvm;

namespace ptxsim {

Decoder::Decoder(const Instruction &I, Function &Code)
    : I(I), Code(Code), Unread(I.Words.begin() + 1, I.Words.end()),
      End(I.Operands.size()) {}

bool Decoder::take(StringRef Qualifier) { return !oneOf({Qualifier}).empty(); }

static StringRef takeFirst(std::vector<StringRef> &Words,
                           function_ref<bool(StringRef)> Matches) {
  auto Found = find_if(Words, Matches);
  if (Found == Words.end())
    return "";
  StringRef Word = *Found;
  Words.erase(Found);
  return Word;
}

StringRef Decoder::oneOf(std::initializer_list<StringRef> Choices) {
  return takeFirst(Unread,
                   [&](StringRef Word) { return is_contained(Choices, Word); });
}

StringRef Decoder::prefixed(StringRef Prefix) {
  return takeFirst(Unread,
                   [&](StringRef Word) { return Word.starts_with(Prefix); });
}

Type Decoder::type() {
  std::optional<Type> T = Type::parse(takeFirst(
      Unread, [](StringRef Word) { return Type::parse(Word).has_value(); }));
  if (!T)
    unknown();
  return *T;
}

std::optional<Type> Decoder::lastType() const {
  for (StringRef Word : reverse(Unread))
    if (std::optional<Type> T = Type::parse(Word))
      return T;
  return std::nullopt;
}

Space Decoder::space() {
  static const StringMap<Space> Names = {
      {"global", Space::Global},      {"const", Space::Const},
      {"local", Space::Local},        {"shared", Space::Shared},
      {"shared::cta", Space::Shared}, {"shared::cluster", Space::Cluster},
      {"param", Space::Param},        {"param::entry", Space::Param},
      {"param::func", Space::Param}};
  return Names.lookup(
      takeFirst(Unread, [](StringRef Word) { return Names.contains(Word); }));
}

unsigned Decoder::vectorSize() {
  StringRef Size = oneOf({"v2", "v4", "v8"});
  return Size.empty() ? 1 : Size[1] - '0';
}

std::optional<RoundingMode> Decoder::rounding(StringRef Suffix) {
  static constexpr std::pair<StringRef, RoundingMode> Modes[] = {
      {"rn", RoundingMode::NearestTiesToEven},
      {"rna", RoundingMode::NearestTiesToAway},
      {"rz", RoundingMode::TowardZero},
      {"rm", RoundingMode::TowardNegative},
      {"rp", RoundingMode::TowardPositive}};
  for (auto [Name, Mode] : Modes)
    if (take((Name + Suffix).str()))
      return Mode;
  return std::nullopt;
}

bool Decoder::skipOrdering() {
  oneOf({"weak", "mmio"});
  oneOf({"cta", "cluster", "gpu", "sys"});
  return !oneOf({"volatile", "relaxed", "acquire", "release", "acq_rel"})
              .empty();
}

void Decoder::skipCacheHints() {
  if (take("L2::cache_hint") && operandsLeft())
    --End;
  oneOf({"ca", "cg", "cs", "lu", "cv", "wb", "wt"});
  while (!prefixed("L1::").empty() || !prefixed("L2::").empty())
    ;
}

const Operand &Decoder::operand() {
  if (!operandsLeft())
    fail(Status::IllegalInstruction, "an operand is missing");
  return I.Operands[NextOperand++];
}

Value literal(const Operand &Source, Type T) {
  Value Result = Source;
  if (Source.FloatBits && T.isFloat() && T.Bits != Source.FloatBits)
    Result.Constant =
        T.fromDouble(Type::parse(Source.FloatBits == 32 ? "f32" : "f64")
                         ->toDouble(Source.Constant));
  return Result;
}

static std::vector<Value> values(const Operand &Op, Type T, size_t Count) {
  std::vector<Value> Result;
  for (const Operand &Each :
       Op.Is == Operand::List ? ArrayRef(Op.Elements) : ArrayRef(Op)) {
    if (Each.Is == Operand::Address ||
        (Each.Is == Operand::Name && !Each.Constant))
      fail(Status::IllegalInstruction,
           "'" + Each.Text + "' is no known register or variable");
    Result.push_back(literal(Each, T));
  }
  if (Result.empty() || (Count && Result.size() != Count))
    fail(Status::IllegalInstruction,
         "an operand has the wrong number of elements");
  return Result;
}

std::vector<Value> Decoder::sources(Type T, size_t Count) {
  return values(operand(), T, Count);
}

std::vector<Value> Decoder::destinations(size_t Count) {
  std::vector<Value> Result = sources({}, Count);
  if (any_of(Result, [](const Value &V) { return V.Register == ZeroRegister; }))
    fail(Status::IllegalInstruction, "a result must go to a register");
  return Result;
}

Value Decoder::destination() { return destinations(1).front(); }
Value Decoder::source(Type T) { return sources(T, 1).front(); }

const Operand &Decoder::address() {
  const Operand &Op = operand();
  if (Op.Is != Operand::Address || !Op.Text.empty())
    fail(Status::IllegalInstruction, "an operand is no known address");
  return Op;
}

uint64_t Decoder::immediate() {
  Value V = source();
  if (V.Register != ZeroRegister)
    fail(Status::IllegalInstruction, "an operand must be a constant");
  return V.Constant;
}

void Decoder::unknown() const {
  fail(Status::IllegalInstruction,
       "the simulator does not know this instruction");
}

void Decoder::checkAllRead() const {
  if (!Unread.empty())
    fail(Status::IllegalInstruction,
         "the simulator does not know ." + Unread.front() + " here");
  if (operandsLeft())
    fail(Status::IllegalInstruction, "there are too many operands");
}

Action decode(const Instruction &I, Function &Code) {
  if (!I.Steps.empty()) {
    std::vector<Action> Steps;
    Steps.reserve(I.Steps.size());
    for (const Instruction &Step : I.Steps)
      Steps.push_back(decode(Step, Code));
    return [Steps = std::move(Steps)](Thread &Self) {
      for (const Action &Step : Steps)
        Step(Self);
    };
  }
  for (auto *Group :
       {decodeFloat, decodeInteger, decodeBits, decodeComparison,
        decodeConversion, decodeAsyncCopy, decodeMove, decodeAtomic,
        decodeControl, decodeBarrier, decodeWarp, decodeMBarrier,
        decodeMatrixMove, decodeMMA, decodeWMMA, decodeWGMMA, decodeTexture}) {
    Decoder D(I, Code);
    if (Action Run = Group(D)) {
      D.checkAllRead();
      return Run;
    }
  }
  Decoder(I, Code).unknown();
}

} // namespace ptxsim
