//===- Describe.cpp - The table, for people -------------------------------===//

#include "Builtins/Describe.h"
#include "Builtins/Legality.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace ptxlower {

static std::string declarator(StringRef Type, StringRef Name) {
  return (Type + (Type.ends_with("*") ? "" : " ") + Name).str();
}

std::string parameter(const Operand &Op) {
  if (Op.Kind == Role::Fragment)
    return formatv("{0}{1}[{2}]", Op.Type.Spelling.drop_back(), Op.Name,
                   Op.Registers);
  std::string Text = declarator(Op.Type.Spelling, Op.Name);
  return Op.Kind == Role::Optional ? "[" + Text + "]" : Text;
}

std::string signature(const Builtin &B, StringRef Name) {
  return declarator(B.Result.Spelling, Name) + "(" +
         join(map_to_vector(B.Operands, parameter), ", ") + ")";
}

/// What the signature does not say about \p Op; may be empty.
static std::string constraint(const Operand &Op) {
  if (Op.Kind != Role::Address)
    return (Op.mustBeConstant() ? "constant " : "") + describeLegalValues(Op);
  std::string Text = describeSpaces(Op.Spaces) + " memory";
  if (Op.Alignment > 1)
    Text += formatv(", {0}-byte aligned", Op.Alignment);
  static constexpr StringRef Verbs[] = {"", ", read", ", written",
                                        ", read and written"};
  return Text + Verbs[static_cast<unsigned>(Op.Access)].str();
}

SmallVector<std::string> constraints(const Builtin &B) {
  SmallVector<std::string> Lines;
  for (const Operand &Op : B.Operands)
    if (std::string Text = constraint(Op); !Text.empty())
      Lines.push_back(Op.Name.str() + ": " + Text);
  return Lines;
}

void listBuiltins(raw_ostream &OS) {
  for (const Builtin &B : builtins())
    OS << B.Name << '\t' << signature(B, "") << '\t' << B.Least.describe()
       << '\n';
}

void explainBuiltin(const Builtin &B, raw_ostream &OS) {
  OS << signature(B, B.Name) << '\n';
  for (const std::string &Line : constraints(B))
    OS << "  " << Line << '\n';
  OS << "Least target: " << B.Least.describe() << "\nPTX: " << B.Instruction
     << '\n';
  if (B.Convergent)
    OS << "Convergent: the threads that take part must execute it together.\n";
  OS << B.Group.Title << ": " << B.Group.Summary << '\n';
}

} // namespace ptxlower
