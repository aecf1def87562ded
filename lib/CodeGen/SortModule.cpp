//===- SortModule.cpp - One order for a module, however it was made -------===//

#include "CodeGen/Finishing.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include <map>

using namespace llvm;

namespace ptxlower {

static void sortFunctions(Module &M) {
  // Clang emits ordinary definitions at once, so they are in source order.
  auto Key = [](const Function &F) {
    bool IsOrdinary = F.hasExternalLinkage() && !F.isDeclaration();
    return std::tuple(F.isDeclaration(), F.isDiscardableIfUnused(),
                      IsOrdinary ? "" : F.getName());
  };
  M.getFunctionList().sort(
      [&](const Function &A, const Function &B) { return Key(A) < Key(B); });
}

/// Adds the private variables that \p V leads to, in order of first use.
static void collectPrivates(Value *V, SmallPtrSetImpl<Value *> &Seen,
                            SmallVectorImpl<GlobalVariable *> &Privates) {
  if (!isa<Constant>(V) || isa<Function, ConstantData>(V) ||
      !Seen.insert(V).second)
    return;
  if (auto *Variable = dyn_cast<GlobalVariable>(V);
      Variable && Variable->hasPrivateLinkage())
    Privates.push_back(Variable);
  for (Value *Operand : cast<User>(V)->operands())
    collectPrivates(Operand, Seen, Privates);
}

/// Clang numbers string literals and their kin as it emits them.
static void renamePrivates(ArrayRef<GlobalVariable *> Privates) {
  SmallVector<std::string> Stems;
  for (GlobalVariable *Variable : Privates) {
    auto [Stem, Suffix] = Variable->getName().rsplit('.');
    Stems.emplace_back(all_of(Suffix, isDigit) ? Stem : Variable->getName());
    Variable->setName("");
  }
  for (auto [Index, Variable] : enumerate(Privates))
    Variable->setName(Stems[Index] + "." + Twine(Index));
}

/// The statics of one function share a key, so they keep their declared order
/// and with it their layout. They are mangled as _ZZ<function>E<length><name>.
static StringRef sortKey(const GlobalVariable &Variable) {
  StringRef Name = Variable.getName();
  if (!Name.starts_with("_ZZ"))
    return Name;
  for (size_t End = Name.rfind('E'); End != StringRef::npos;
       End = Name.rfind('E', End)) {
    StringRef Rest = Name.substr(End + 1);
    if (size_t Length = 0;
        !Rest.consumeInteger(10, Length) &&
        (Rest.size() == Length || Rest.substr(Length).starts_with("_")))
      return Name.take_front(End);
  }
  return Name;
}

static void sortVariables(Module &M) {
  std::multimap<StringRef, GlobalVariable *> ByKey;
  for (GlobalVariable &Variable : M.globals())
    if (!Variable.hasPrivateLinkage())
      ByKey.emplace(sortKey(Variable), &Variable);
  auto Variables = to_vector(make_second_range(ByKey));

  SmallPtrSet<Value *, 32> Seen;
  SmallVector<GlobalVariable *> Privates;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      for (Value *Operand : I.operands())
        collectPrivates(Operand, Seen, Privates);
  for (GlobalVariable *Variable : Variables)
    collectPrivates(Variable, Seen, Privates);
  renamePrivates(Privates);

  for (GlobalVariable *Variable :
       concat<GlobalVariable *>(Privates, Variables)) {
    M.removeGlobalVariable(Variable);
    M.insertGlobalVariable(Variable);
  }
}

void sortModule(Module &M) {
  sortFunctions(M);
  sortVariables(M);
}

} // namespace ptxlower
