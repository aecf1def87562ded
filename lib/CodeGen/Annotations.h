//===- Annotations.h - Reads clang's annotate attributes ------------------===//

#ifndef PTXLOWER_CODEGEN_ANNOTATIONS_H
#define PTXLOWER_CODEGEN_ANNOTATIONS_H

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

namespace ptxlower {

struct Annotation {
  llvm::Value *Subject;
  llvm::StringRef Name;
  /// A structure, or null if there are none.
  llvm::Constant *Arguments;
};

/// Removes from the module each annotation for which \p Takes returns true.
inline void
takeAnnotations(llvm::Module &M,
                llvm::function_ref<bool(const Annotation &)> Takes) {
  using namespace llvm;
  GlobalVariable *List = M.getNamedGlobal("llvm.global.annotations");
  if (!List || !List->hasInitializer())
    return;
  constexpr unsigned ArgumentsField = 4;
  SmallVector<Constant *> Others;
  for (Value *Operand : List->getInitializer()->operands()) {
    auto *Entry = cast<Constant>(Operand);
    StringRef Name;
    getConstantStringInfo(Entry->getOperand(1), Name);
    auto *Holder = dyn_cast<GlobalVariable>(
        Entry->getOperand(ArgumentsField)->stripPointerCasts());
    if (!Takes({Entry->getOperand(0)->stripPointerCasts(), Name,
                Holder ? Holder->getInitializer() : nullptr}))
      Others.push_back(Entry);
  }
  if (Others.empty())
    List->eraseFromParent();
  else
    List->replaceInitializer(ConstantArray::get(
        ArrayType::get(Others.front()->getType(), Others.size()), Others));
}

} // namespace ptxlower

#endif // PTXLOWER_CODEGEN_ANNOTATIONS_H
