//===- Reference.cpp - The manual's pages on the builtins -----------------===//

#include "Builtins/Reference.h"
#include "Builtins/Describe.h"
#include "Builtins/ISA.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace ptxlower {

static StringRef opcode(const Builtin &B) {
  return B.Instruction.split(' ').first.rtrim(';');
}

static std::string pageOf(const Family &F) {
  std::string Name = F.Title.lower();
  std::replace_if(Name.begin(), Name.end(), std::not_fn(isAlnum), '-');
  return "builtins/" + Name + ".md";
}

static std::string linkTo(const Family &F) {
  return ("[" + F.Title + "](" + pageOf(F) + ")").str();
}

static void printIntroduction(raw_ostream &OS) {
  OS << "# Builtin reference\n\n"
        "`ptxlower --write-reference docs` writes the reference from "
        "`include/Builtins/`, and\n"
        "`ptxlower --explain NAME` shows one entry.\n\n"
        "`vec<T, N>` is an `ext_vector_type` and `gccvec<T, N>` a "
        "`vector_size` vector.\n"
        "`GLOBAL` and `SHARED` are `__attribute__((address_space(1)))` and "
        "`(3)`.\n"
        "`T name[N]` is a pointer to N values that stand for registers.\n";
}

static void printFamily(const Family &F, StringRef Heading, raw_ostream &OS) {
  OS << Heading << F.Title << "\n\n"
     << F.Summary
     << "\n\n| Builtin | Operands | Least target | PTX |\n|---|---|---|---|\n";
  for (const Builtin &B : builtins())
    if (&B.Group == &F && B.InReference)
      OS << "| `" << signature(B, B.Name) << "` | "
         << join(constraints(B), "; ") << " | " << B.Least.describe() << " | `"
         << opcode(B) << "` |\n";
}

/// The longest mnemonic that the opcode starts with.
static const ISAEntry *entryFor(const Builtin &B) {
  StringRef Opcode = opcode(B).starts_with("%") ? "mov" : opcode(B);
  for (const ISAEntry &Entry : reverse(isaEntries()))
    if (StringRef Rest = Opcode;
        Rest.consume_front(Entry.Mnemonic) &&
        (Rest.empty() || StringRef(".:<").contains(Rest.front())))
      return &Entry;
  return nullptr;
}

/// One name, or what sorted names have in common.
static std::string namePattern(ArrayRef<StringRef> Names) {
  if (Names.size() == 1)
    return Names.front().str();
  StringRef First = Names.front();
  return std::string(First.begin(), mismatch(First, Names.back()).first) + "*";
}

static void printIndex(raw_ostream &OS) {
  printIntroduction(OS);
  OS << "\n## Families\n\n";
  for (const Family *F : families())
    OS << "- " << linkTo(*F) << '\n';

  DenseMap<const ISAEntry *, MapVector<const Family *, SmallVector<StringRef>>>
      Names;
  for (const Builtin &B : builtins())
    Names[entryFor(B)][&B.Group].push_back(B.Name);
  OS << "\n## From instruction to builtin\n\n"
        "The table has each instruction of PTX ISA 9.0 that a target of CUDA "
        "13 can run.\n"
        "In its C++, `i` and `j` are ints, `u` and `v` unsigned, and `x` and "
        "`y` floats.\n\n"
        "| Instruction | C++, CUDA or clang | Builtins |\n|---|---|---|\n";
  for (const ISAEntry &Entry : isaEntries()) {
    OS << "| `" << Entry.Mnemonic << "` | ";
    if (!Entry.Example.empty())
      OS << '`' << join(split(Entry.Example, '|'), "\\|") << '`';
    OS << " | ";
    ListSeparator Separator("; ");
    for (const auto &[F, InFamily] : Names[&Entry])
      OS << Separator << '`' << namePattern(InFamily) << "` in " << linkTo(*F);
    OS << " |\n";
  }
}

void printReference(raw_ostream &OS) {
  printIntroduction(OS);
  for (const Family *F : families())
    printFamily(*F, "\n## ", OS);
}

Error writeReference(StringRef Folder) {
  if (std::error_code Failure =
          sys::fs::create_directories(Folder + "/builtins"))
    return createFileError(Folder, Failure);
  for (const Family *F : families())
    if (Error Failure = writeToOutput((Folder + "/" + pageOf(*F)).str(),
                                      [&](raw_ostream &OS) {
                                        printFamily(*F, "# ", OS);
                                        return Error::success();
                                      }))
      return Failure;
  return writeToOutput((Folder + "/builtins.md").str(), [](raw_ostream &OS) {
    printIndex(OS);
    return Error::success();
  });
}

} // namespace ptxlower
