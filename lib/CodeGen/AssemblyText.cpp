//===- AssemblyText.cpp - Reads the text of inline PTX --------------------===//

#include "CodeGen/AssemblyText.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace ptxlower {

bool PTXStatement::readsCarry() const {
  return is_contained({"addc", "subc", "madc"}, name());
}

bool PTXStatement::isArithmetic() const {
  static constexpr StringRef Names[] = {
      "abs",   "add",     "and", "bfe",   "bfi",      "bfind", "bmsk",
      "brev",  "clz",     "cvt", "cvta",  "copysign", "div",   "dp2a",
      "dp4a",  "ex2",     "fma", "lg2",   "lop3",     "mad",   "max",
      "min",   "mov",     "mul", "neg",   "not",      "or",    "popc",
      "prmt",  "rcp",     "rem", "rsqrt", "sad",      "selp",  "set",
      "setp",  "shf",     "shl", "shr",   "sqrt",     "sub",   "tanh",
      "xor",   "sin",     "cos", "slct",  "szext",    "testp", "mul24",
      "mad24", "isspacep"};
  return !usesCarry() && is_contained(Names, name());
}

StringRef assemblyOf(const CallInst &Call) {
  return cast<InlineAsm>(Call.getCalledOperand())->getAsmString();
}

void makeVolatile(CallInst &Call, StringRef Text) {
  const auto *Old = cast<InlineAsm>(Call.getCalledOperand());
  Call.setCalledOperand(InlineAsm::get(Old->getFunctionType(), Text,
                                       Old->getConstraintString(),
                                       /*hasSideEffects=*/true));
}

static bool isInName(char C) { return isAlnum(C) || C == '_' || C == '%'; }

AssemblyText::AssemblyText(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  StringRef Rest = Call && Call->isInlineAsm() ? assemblyOf(*Call) : "";
  auto Take = [&](auto Belongs) {
    StringRef Taken = Rest.take_while(Belongs);
    Rest = Rest.drop_front(Taken.size());
    return Taken;
  };
  auto IsInWord = [](char C) { return isInName(C) || C == '.' || C == ':'; };
  while (!(Rest = Rest.ltrim(" \t\r\n;")).empty()) {
    // Clang may spell the braces of a block as those of a variant.
    if (Rest.consume_front("{") || Rest.consume_front("$(")) {
      ++Depth;
    } else if (Rest.consume_front("}") || Rest.consume_front("$)")) {
      --Depth;
    } else if (Rest.starts_with("//") || Rest.starts_with("/*")) {
      Rest = Rest.split(Rest[1] == '/' ? "\n" : "*/").second;
    } else {
      PTXStatement &New = Statements.emplace_back();
      New.Depth = Depth;
      // A label may hold an operand, or LLVM's unique number ${:uid}.
      if (StringRef Word = Rest.take_until(isSpace).split(';').first;
          Word.ends_with(":")) {
        Rest = Rest.drop_front(Word.size());
        continue;
      }
      if (Rest.starts_with("@"))
        New.Guard = Take([](char C) { return !isSpace(C); });
      Rest = Rest.ltrim();
      New.Opcode = Take(IsInWord);
      New.Operands = Take([](char C) { return C != ';'; });
      if (New.Opcode.count(':') % 2 || New.Operands.ltrim().starts_with(":"))
        New.Opcode = "";
    }
  }
}

/// The registers and variables that \p Text names, less the statement's own
/// operands.
static SmallVector<StringRef> namesIn(StringRef Text) {
  SmallVector<StringRef> Names;
  while (!(Text = Text.drop_until(isInName)).empty()) {
    StringRef Name =
        Text.take_while([](char C) { return isInName(C) || C == '.'; });
    Text = Text.drop_front(Name.size());
    if (!isDigit(Name.front()) && Name != "_")
      Names.push_back(Name.split('.').first.rtrim("0123456789"));
  }
  return Names;
}

bool AssemblyText::isPure() const {
  SmallVector<StringRef> Steady = {
      "%tid",         "%ntid",        "%ctaid",       "%nctaid",
      "%laneid",      "%lanemask_eq", "%lanemask_le", "%lanemask_lt",
      "%lanemask_ge", "%lanemask_gt", "%envreg",      "WARP_SZ"};
  for (const PTXStatement &S : Statements) {
    if (S.Opcode.starts_with(".reg") && S.Depth > 0) {
      append_range(Steady, namesIn(S.Operands));
      continue;
    }
    bool Computes = S.isArithmetic() || S.name() == "mma" ||
                    S.name() == "movmatrix" || S.name().starts_with("v");
    if (!Computes || S.name() == "vote")
      return false;
    for (StringRef Text : {S.Guard, S.Operands})
      if (!all_of(namesIn(Text),
                  [&](StringRef Name) { return is_contained(Steady, Name); }))
        return false;
  }
  return true;
}

} // namespace ptxlower
