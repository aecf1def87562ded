//===- Emit.cpp - Records to constant C++ data ----------------------------===//

#include "Backend.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"
#include "llvm/TableGen/Record.h"

using namespace llvm;

namespace {

/// Each method returns the initializer of the structure of that name in
/// Table.h. Parts that many builtins share are defined once.
class Emitter {
public:
  std::string builtin(const Record *R) {
    return braces({quote(R->getName()), type(R->getValueAsDef("Result")),
                   array("Operand", R, "Operands", &Emitter::operand),
                   lowering(R->getValueAsDef("Lower")), text(R, "Instruction"),
                   family(R->getValueAsDef("Group")),
                   requirement(R->getValueAsDef("Least")),
                   flag(R, "Convergent"),
                   "Timing::" + R->getValueAsDef("When")->getName().str(),
                   flag(R, "InReference")});
  }

  std::string atomicInstruction(const Record *R) {
    return braces({text(R, "Operation"), type(R->getValueAsDef("Ty")),
                   text(R, "Opcode"), requirement(R->getValueAsDef("Least")),
                   flag(R, "GlobalOnly"), number(R, "SystemScopePTX")});
  }

  static std::string isaEntry(const Record *R) {
    return braces({text(R, "Mnemonic"), text(R, "Example")});
  }

  std::string family(const Record *R) {
    return share("Family", "", braces({text(R, "Title"), text(R, "Summary")}));
  }

  const std::string &sharedDefinitions() const { return Definitions; }

private:
  std::string type(const Record *R) {
    return share("ValueType", "",
                 braces({"Scalar::" + R->getValueAsString("Scalar").str(),
                         text(R, "Spelling"), number(R, "Bits"),
                         number(R, "Lanes"), flag(R, "IsGCCVector"),
                         flag(R, "IsPointer"), flag(R, "IsConst"),
                         flag(R, "IsVolatile"), number(R, "AddressSpace")}));
  }

  std::string operand(const Record *R) {
    const Record *Legal = R->getValueAsDef("Legal");
    return braces({text(R, "Name"), type(R->getValueAsDef("Ty")),
                   "Role::" + R->getValueAsString("Role").str(),
                   braces({number(Legal, "Min"), number(Legal, "Max"),
                           number(Legal, "Step"), flag(Legal, "IsPowerOfTwo")}),
                   array("Choice", R, "Choices", &Emitter::choice),
                   "Effect::" + R->getValueAsDef("Access")->getName().str(),
                   array("Space", R, "Spaces", &Emitter::space),
                   number(R, "Alignment"), number(R, "Registers"),
                   text(R, "IfPresent")});
  }

  std::string choice(const Record *R) {
    return braces({number(R, "Value"), text(R, "Label"), text(R, "Spelling"),
                   number(R, "RemovedInPTX"),
                   requirement(R->getValueAsDef("Least"))});
  }

  std::string space(const Record *R) {
    return "Space{" + number(R, "Number") + "}";
  }

  std::string lowering(const Record *R) {
    return braces({"LoweringKind::" + R->getValueAsString("Kind").str(),
                   text(R, "Pattern"), text(R, "Scope"),
                   strings(R, "Arguments"), strings(R, "Overloads"),
                   number(R, "UnusedResults"), flag(R, "HasSideEffects"),
                   flag(R, "OrdersMemory")});
  }

  std::string requirement(const Record *R) {
    return share(
        "Requirement", "",
        braces({number(R, "SM"), number(R, "PTX"), strings(R, "Only")}));
  }

  std::string array(StringRef Type, const Record *R, StringRef Field,
                    std::string (Emitter::*Element)(const Record *)) {
    return array(Type, map_to_vector(R->getValueAsListOfDefs(Field),
                                     [&](const Record *E) {
                                       return (this->*Element)(E);
                                     }));
  }

  std::string strings(const Record *R, StringRef Field) {
    return array("StringRef",
                 map_to_vector(R->getValueAsListOfStrings(Field), quote));
  }

  std::string array(StringRef Type, ArrayRef<std::string> Elements) {
    return Elements.empty() ? "{}" : share(Type, "[]", braces(Elements));
  }

  std::string share(StringRef Type, StringRef Suffix,
                    const std::string &Initializer) {
    std::string &Name = Names[Type.str() + Initializer];
    if (Name.empty()) {
      Name = Type.str() + utostr(Names.size());
      Definitions += formatv("static constexpr {0} {1}{2} = {3};\n", Type, Name,
                             Suffix, Initializer);
    }
    return Name;
  }

  static std::string braces(ArrayRef<std::string> Fields) {
    return "{" + join(Fields, ", ") + "}";
  }
  static std::string quote(StringRef S) {
    // A null pointer needs no relocation when the plugin is loaded.
    if (S.empty())
      return "{}";
    std::string Escaped;
    raw_string_ostream(Escaped).write_escaped(S);
    // With its length, or counting them all would exhaust the constant
    // evaluator.
    return "{\"" + Escaped + "\", " + utostr(S.size()) + "}";
  }
  static std::string text(const Record *R, StringRef Field) {
    return quote(R->getValueAsString(Field));
  }
  static std::string number(const Record *R, StringRef Field) {
    return itostr(R->getValueAsInt(Field));
  }
  static std::string flag(const Record *R, StringRef Field) {
    return R->getValueAsBit(Field) ? "true" : "false";
  }

  StringMap<std::string> Names;
  std::string Definitions;
};

} // namespace

void ptxlower::emitTable(const RecordKeeper &Records, raw_ostream &OS) {
  Emitter E;
  auto Builtins = to_vector(Records.getAllDerivedDefinitions("Builtin"));
  sort(Builtins, [](const Record *A, const Record *B) {
    return A->getName() < B->getName();
  });
  std::string Arrays = "static constexpr Builtin AllBuiltins[] = {\n";
  for (const Record *R : Builtins)
    Arrays += "  " + E.builtin(R) + ",\n";

  Arrays +=
      "};\nstatic constexpr AtomicInstruction AllAtomicInstructions[] = {\n";
  for (const Record *R : Records.getAllDerivedDefinitions("AtomicInstruction"))
    Arrays += "  " + E.atomicInstruction(R) + ",\n";

  auto Entries = to_vector(Records.getAllDerivedDefinitions("ISAEntry"));
  sort(Entries, [](const Record *A, const Record *B) {
    return A->getValueAsString("Mnemonic") < B->getValueAsString("Mnemonic");
  });
  Arrays += "};\nstatic constexpr ISAEntry AllISAEntries[] = {\n";
  for (const Record *R : Entries)
    Arrays += "  " + Emitter::isaEntry(R) + ",\n";

  auto Families = to_vector(Records.getAllDerivedDefinitions("Family"));
  sort(Families, LessRecordByID());
  Arrays += "};\nstatic constexpr const Family *AllFamilies[] = {\n";
  for (const Record *R : Families)
    Arrays += "  &" + E.family(R) + ",\n";

  std::string Table = E.sharedDefinitions() + Arrays + "};\n";
  OS << "// Generated by ptxlower-tblgen.\n"
     << Table << "static constexpr StringRef Digest = \""
     << utohexstr(xxh3_64bits(Table)) << "\";\n";
}
