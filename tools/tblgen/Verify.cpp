//===- Verify.cpp - Rejects inconsistent records --------------------------===//

#include "Backend.h"
#include "Builtins/Pattern.h"
#include "llvm/ADT/SmallSet.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;
using namespace ptxlower;

static StringRef role(const Record *Op) { return Op->getValueAsString("Role"); }
static StringRef access(const Record *Op) {
  return Op->getValueAsDef("Access")->getName();
}

static bool isAtomicOperation(StringRef Name) {
  for (unsigned Op = AtomicRMWInst::FIRST_BINOP;
       Op <= AtomicRMWInst::LAST_BINOP; ++Op)
    if (AtomicRMWInst::getOperationName(
            static_cast<AtomicRMWInst::BinOp>(Op)) == Name)
      return true;
  return Name == "cas";
}

namespace {

class BuiltinVerifier {
public:
  explicit BuiltinVerifier(const Record *R)
      : R(R), Lower(R->getValueAsDef("Lower")),
        Pattern(Lower->getValueAsString("Pattern")),
        Operands(R->getValueAsListOfDefs("Operands")) {}

  void verify() {
    require(R->getName().starts_with("__"),
            "a name must start with two underscores");
    require(!R->isValueUnset("Group"), "it belongs to no family");
    for (const Record *Op : Operands)
      verifyOperand(Op);
    verifyTarget();

    StringRef Kind = Lower->getValueAsString("Kind");
    if (Kind == "Atomic")
      verifyAtomic();
    else if (Kind == "InvariantLoad")
      require(Operands.size() == 1 && access(Operands[0]) == "Read",
              "a load takes one address, and reads it");
    else if (Kind == "Intrinsic")
      verifyIntrinsic();
    else if (Kind == "InlinePTX")
      verifyInlinePTX();
  }

private:
  void require(bool Holds, const Twine &Message) const {
    if (!Holds)
      PrintError(R, R->getName() + ": " + Message);
  }

  void verifyOperand(const Record *Op) {
    StringRef Name = Op->getValueAsString("Name");
    auto Check = [&](bool Holds, StringRef Fault) {
      require(Holds, "operand '" + Name + "' " + Fault);
    };
    Check(ByName.try_emplace(Name, Op).second, "is named twice");

    const Record *Legal = Op->getValueAsDef("Legal");
    Check(Legal->getValueAsInt("Min") <= Legal->getValueAsInt("Max"),
          "has an empty range");
    SmallSet<int64_t, 8> Values;
    for (const Record *C : Op->getValueAsListOfDefs("Choices"))
      Check(Values.insert(C->getValueAsInt("Value")).second,
            "lists a value twice");

    const Record *Type = Op->getValueAsDef("Ty");
    if (role(Op) == "Selector") {
      Check(!Values.empty(), "has no legal value");
    } else if (role(Op) == "Optional") {
      Check(Op == Operands.back(), "is optional but not last");
    } else if (role(Op) == "Fragment") {
      Check(Op->getValueAsInt("Registers") > 0, "has no registers");
      Check(access(Op) != "NoAccess", "is neither read nor written");
    } else if (role(Op) == "Address") {
      Check(Type->getValueAsBit("IsPointer"), "is not a pointer");
      Check(!Op->getValueAsListInit("Spaces")->empty(), "has no state space");
      Check(isPowerOf2_64(Op->getValueAsInt("Alignment")),
            "has an alignment that is no power of two");
      Check(!Type->getValueAsBit("IsConst") || !access(Op).contains("Write"),
            "is const but written");
    }
  }

  void verifyTarget() const {
    const Record *Least = R->getValueAsDef("Least");
    std::vector<StringRef> Only = Least->getValueAsListOfStrings("Only");
    require(Only.empty() ||
                Only.front().drop_back() ==
                    "sm_" + std::to_string(Least->getValueAsInt("SM")),
            "its least SM is not the first of its targets");
  }

  void verifyAtomic() const {
    require(isAtomicOperation(Pattern),
            "'" + Pattern + "' is no atomic operation");
    require(
        Operands.size() == (Pattern == "cas" ? 3U : 2U) &&
            access(Operands[0]) == "ReadWrite",
        "an atomic takes an address that it reads and writes, then its values");
  }

  /// The operands that the pattern mentions, each of which must exist.
  StringSet<> placeholders() const {
    StringSet<> Names;
    expandPattern(Pattern, [&](StringRef Name) {
      requireOperand(Name);
      Names.insert(Name);
      return "";
    });
    return Names;
  }

  void requireOperand(StringRef Name) const {
    require(Name == "result" || ByName.contains(Name),
            "it has no operand '" + Name + "'");
  }

  void verifyInlinePTX() const {
    StringSet<> Used = placeholders();
    for (const Record *Op : Operands) {
      StringRef Name = Op->getValueAsString("Name");
      require(Used.contains(Name), "its PTX ignores '" + Name + "'");
    }
    require(Used.contains("result") ==
                (R->getValueAsDef("Result")->getName() != "Void"),
            "its PTX and its result type disagree");
  }

  void verifyIntrinsic() const {
    StringSet<> Used = placeholders();
    Used.insert_range(Lower->getValueAsListOfStrings("Arguments"));
    for (const Record *Op : Operands)
      require(role(Op) != "Selector" ||
                  Used.contains(Op->getValueAsString("Name")),
              "its intrinsic ignores '" + Op->getValueAsString("Name") + "'");
    for (StringRef Name : Lower->getValueAsListOfStrings("Overloads"))
      requireOperand(Name);
    for (StringRef Name : Lower->getValueAsListOfStrings("Arguments"))
      if (int64_t Literal = 0; Name.getAsInteger(10, Literal))
        requireOperand(Name);
    verifyIntrinsicNames(Pattern.str());
  }

  /// Every combination of selectors must name an intrinsic that LLVM has.
  void verifyIntrinsicNames(StringRef Name) const {
    auto [Head, Rest] = Name.split('<');
    if (Rest.empty()) {
      Intrinsic::ID ID = Intrinsic::lookupIntrinsicID(Name);
      bool Exists =
          ID != Intrinsic::not_intrinsic && Intrinsic::getBaseName(ID) == Name;
      require(Exists, "LLVM has no intrinsic '" + Name + "'");
      require(!Exists || Intrinsic::isOverloaded(ID) !=
                             Lower->getValueAsListInit("Overloads")->empty(),
              "its overloads do not fit '" + Name + "'");
      return;
    }
    auto [Placeholder, Tail] = Rest.split('>');
    const Record *Op = ByName.lookup(Placeholder);
    if (!Op)
      return;
    SmallVector<StringRef> Spellings;
    if (role(Op) == "Optional")
      Spellings = {"", Op->getValueAsString("IfPresent")};
    for (const Record *C : Op->getValueAsListOfDefs("Choices"))
      Spellings.push_back(C->getValueAsString("Spelling"));
    for (StringRef Spelling : Spellings)
      verifyIntrinsicNames((Head + Spelling + Tail).str());
  }

  const Record *R;
  const Record *Lower;
  StringRef Pattern;
  std::vector<const Record *> Operands;
  StringMap<const Record *> ByName;
};

} // namespace

bool ptxlower::verifyRecords(const RecordKeeper &Records) {
  for (const Record *R : Records.getAllDerivedDefinitions("Builtin"))
    BuiltinVerifier(R).verify();
  for (const Record *R :
       Records.getAllDerivedDefinitions("AtomicInstruction")) {
    StringRef Operation = R->getValueAsString("Operation");
    if (!isAtomicOperation(Operation) && Operation != "load" &&
        Operation != "store")
      PrintError(R, "'" + Operation + "' is no atomic operation");
  }
  return ErrorsPrinted == 0;
}
