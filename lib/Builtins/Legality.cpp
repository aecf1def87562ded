//===- Legality.cpp - Which operand values are legal ----------------------===//

#include "Builtins/Legality.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace ptxlower {

static std::string listAlternatives(ArrayRef<std::string> Items) {
  if (Items.size() == 1)
    return Items.front();
  return join(Items.drop_back(), ", ") + " or " + Items.back();
}

static bool isRemoved(const Choice &C, unsigned PTX) {
  return C.RemovedInPTX && PTX >= C.RemovedInPTX;
}

std::string describeLegalValues(const Operand &Op) {
  if (!Op.Choices.empty())
    return listAlternatives(map_to_vector(Op.Choices, [](const Choice &C) {
      std::string Text = itostr(C.Value) + " (" + C.Label.str();
      if (C.Least.SM)
        Text += ", from " + C.Least.describe();
      if (C.RemovedInPTX)
        Text += ", before PTX " + ptxVersionName(C.RemovedInPTX);
      return Text + ")";
    }));

  auto [Min, Max, Step, IsPowerOfTwo] = Op.Legal;
  if (!Step)
    return "";
  if (Min == Max)
    return itostr(Min);
  if (IsPowerOfTwo)
    return formatv("a power of two from {0} to {1}", Min, Max);
  if (Step == 1 && Max == INT32_MAX)
    return formatv("{0} or more", Min);
  if (Step == 1)
    return formatv("{0} to {1}", Min, Max);
  if (Max == UINT32_MAX)
    return formatv("a multiple of {0}", Step);
  return formatv("a multiple of {0} from {1} to {2}", Step, Min, Max);
}

static bool contains(const Range &R, int64_t Value) {
  return !R.Step ||
         (Value >= R.Min && Value <= R.Max && (Value - R.Min) % R.Step == 0 &&
          (!R.IsPowerOfTwo || isPowerOf2_64(Value)));
}

std::optional<std::string> checkOperandValue(const Builtin &B,
                                             const Operand &Op, int64_t Value,
                                             const Target &T) {
  const Choice *C = Op.findChoice(Value);
  if (C && !C->Least.isMetBy(T))
    return formatv("'{0}': {1} {2} ({3}) {4}", B.Name, Op.Name, Value, C->Label,
                   C->Least.explainFailure(T));
  if (C && isRemoved(*C, T.PTX))
    return formatv("'{0}': {1} {2} ({3}) was removed in PTX {4}", B.Name,
                   Op.Name, Value, C->Label, ptxVersionName(C->RemovedInPTX));
  if (C || (Op.Choices.empty() && contains(Op.Legal, Value)))
    return std::nullopt;
  return formatv("'{0}': {1} {2} is not {3}", B.Name, Op.Name, Value,
                 describeLegalValues(Op));
}

std::string notConstantMessage(const Builtin &B, const Operand &Op) {
  return formatv("'{0}': {1} must be an integer constant expression: {2}",
                 B.Name, Op.Name, describeLegalValues(Op));
}

std::optional<int64_t> onlyLegalValue(const Operand &Op, unsigned PTX) {
  auto Legal = make_filter_range(
      Op.Choices, [&](const Choice &C) { return !isRemoved(C, PTX); });
  if (hasSingleElement(Legal))
    return Legal.begin()->Value;
  if (Op.Legal.Step && Op.Legal.Min == Op.Legal.Max)
    return Op.Legal.Min;
  return std::nullopt;
}

StringRef spaceName(Space S) {
  switch (S) {
  case Space::Generic:
    return "generic";
  case Space::Global:
    return "global";
  case Space::Shared:
    return "shared";
  case Space::Constant:
    return "constant";
  case Space::Local:
    return "local";
  case Space::SharedCluster:
    return "shared::cluster";
  }
  llvm_unreachable("not a state space");
}

std::string describeSpaces(ArrayRef<Space> Spaces) {
  return listAlternatives(
      map_to_vector(Spaces, [](Space S) { return spaceName(S).str(); }));
}

} // namespace ptxlower
