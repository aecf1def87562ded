//===- Contraction.cpp - Fuses what ptxas fuses ---------------------------===//

// The ISA lets ptxas fuse a mul and an add that state no rounding. ptxas 13
// goes through the additions in order, and fuses a product if all the uses that
// are left of it are such additions, each with another operand. Of two products
// it takes the one with fewer uses, or else the first.

#include "Module.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace ptxsim {
namespace {

class Contractor {
public:
  explicit Contractor(Function &F);
  void contract();

private:
  /// A register's value, seen through copies and negations.
  struct Origin {
    Instruction *Product = nullptr;
    bool IsNegated = false;
  };
  Instruction *definition(const Operand &Op) const;
  Origin origin(const Operand &Op) const;
  /// Zero unless each use of \p Register is an addition that may fuse.
  unsigned countSums(uint32_t Register, const Instruction &Product) const;
  void fuse(Instruction &Sum, unsigned Side);
  Operand newRegister();

  Function &F;
  DenseMap<uint32_t, SmallVector<Instruction *, 2>> Definitions;
  DenseMap<uint32_t, SmallVector<Instruction *, 2>> Uses;
};

} // namespace

static bool statesNoRounding(const Instruction &I, ArrayRef<StringRef> Names) {
  std::optional<Type> T = Type::parse(I.Words.back());
  return is_contained(Names, I.Words.front()) && I.Operands.size() == 3 && T &&
         T->isFloat() && I.Words.size() == 2U + is_contained(I.Words, "ftz");
}

static bool isCopy(const Instruction &I) {
  return (I.Words.front() == "mov" || I.Words.front() == "neg") && !I.Guard &&
         I.Operands.size() == 2 && I.Operands[0].Is == Operand::Plain &&
         I.Operands[1].Is == Operand::Plain;
}

Contractor::Contractor(Function &F) : F(F) {
  for (Instruction &I : F.Body)
    for (auto [Position, Op] : enumerate(I.Operands)) {
      auto &Table = Position || Op.Is == Operand::Address ? Uses : Definitions;
      Table[Op.Register].push_back(&I);
      for (const Operand &Element : Op.Elements)
        Table[Element.Register].push_back(&I);
    }
}

Instruction *Contractor::definition(const Operand &Op) const {
  auto Found = Definitions.find(Op.Register);
  return Op.Register >= FirstRegister && Found != Definitions.end() &&
                 Found->second.size() == 1 && !Found->second.front()->Guard
             ? Found->second.front()
             : nullptr;
}

Contractor::Origin Contractor::origin(const Operand &Op) const {
  constexpr unsigned MaxCopies = 8;
  Origin Result{definition(Op)};
  for (unsigned I = 0;
       I < MaxCopies && Result.Product && isCopy(*Result.Product); ++I)
    Result = {definition(Result.Product->Operands[1]),
              Result.IsNegated != (Result.Product->Words.front() == "neg")};
  return Result.Product && statesNoRounding(*Result.Product, {"mul"})
             ? Result
             : Origin();
}

unsigned Contractor::countSums(uint32_t Register,
                               const Instruction &Product) const {
  unsigned Count = 0;
  for (const Instruction *By : Uses.lookup(Register)) {
    unsigned More = 0;
    if (isCopy(*By) && definition(By->Operands[0]) == By) {
      More = countSums(By->Operands[0].Register, Product);
      // All that used the copy may have been fused already.
      if (Uses.lookup(By->Operands[0].Register).empty())
        continue;
    } else if (statesNoRounding(*By, {"add", "sub"}) && By->Steps.empty()) {
      More = equal(drop_begin(By->Words), drop_begin(Product.Words)) &&
             origin(By->Operands[1]).Product != origin(By->Operands[2]).Product;
    }
    if (!More)
      return 0;
    Count += More;
  }
  return Count;
}

Operand Contractor::newRegister() {
  Operand Result;
  Result.Register = std::exchange(F.RegisterCount, F.RegisterCount + 2);
  return Result;
}

void Contractor::fuse(Instruction &Sum, unsigned Side) {
  auto [Product, IsNegated] = origin(Sum.Operands[Side]);
  auto Step = [](std::vector<std::string> Words,
                 std::vector<Operand> Operands) {
    Instruction New;
    New.Words = std::move(Words);
    New.Operands = std::move(Operands);
    return New;
  };
  // The factors may have changed by the time of the addition.
  const std::string &Real = Sum.Words.back();
  if (Product->Steps.empty()) {
    for (unsigned Factor : {1, 2})
      Product->Steps.push_back(
          Step({"mov", Real}, {newRegister(), Product->Operands[Factor]}));
    Product->Steps.push_back(Step(Product->Words, Product->Operands));
  }
  auto Signed = [&](const Operand &Op, bool IsNegative) {
    if (IsNegative)
      Sum.Steps.push_back(Step({"neg", Real}, {newRegister(), Op}));
    return IsNegative ? Sum.Steps.back().Operands[0] : Op;
  };
  bool Subtracts = Sum.Words.front() == "sub";
  Operand Factor = Signed(Product->Steps[0].Operands[0],
                          IsNegated != (Subtracts && Side == 2));
  Operand Addend = Signed(Sum.Operands[3 - Side], Subtracts && Side == 1);
  std::vector<std::string> Words = {"fma", "rn"};
  append_range(Words, drop_begin(Sum.Words));
  Sum.Steps.push_back(Step(
      Words, {Sum.Operands[0], Factor, Product->Steps[1].Operands[0], Addend}));
  erase(Uses[Sum.Operands[Side].Register], &Sum);
}

void Contractor::contract() {
  for (Instruction &Sum : F.Body) {
    if (!statesNoRounding(Sum, {"add", "sub"}))
      continue;
    unsigned Chosen = 0;
    unsigned Fewest = ~0U;
    for (unsigned Side : {1, 2})
      if (const Instruction *Product = origin(Sum.Operands[Side]).Product)
        if (unsigned Count = countSums(Product->Operands[0].Register, *Product);
            Count && Count < Fewest)
          std::tie(Chosen, Fewest) = std::pair(Side, Count);
    if (Chosen)
      fuse(Sum, Chosen);
  }
}

void contract(Function &F) {
  if (any_of(F.Body,
             [](const Instruction &I) { return statesNoRounding(I, {"mul"}); }))
    Contractor(F).contract();
}

} // namespace ptxsim
