//===- KernelPart.h - A kernel, taken out of its module -------------------===//

// Once its calls are inlined, all that is left to do for a kernel depends only
// on its body and on the variables that it names. So the body moves to a module
// of its own, and a stub stays, whose PTX is replaced in the end. The first
// module goes on defining each variable, and lends it to the part.

#ifndef PTXLOWER_DRIVER_CLANG_KERNELPART_H
#define PTXLOWER_DRIVER_CLANG_KERNELPART_H

#include "Basic/PassOptions.h"
#include "llvm/IR/ValueHandle.h"
#include <map>

namespace llvm {
class GlobalObject;
} // namespace llvm

namespace ptxlower {

/// What the backend makes of a part.
struct KernelCode {
  /// Reads that from a part's module, after the backend has made \p PTX of it.
  static KernelCode read(llvm::Module &Part, llvm::StringRef PTX);
  /// Gives the variables that the optimizer has added names that no other part
  /// has.
  static void nameVariables(llvm::Module &Part);

  struct Symbol {
    std::string Name;
    uint64_t Alignment = 1;
  };
  /// What it uses and does not define.
  std::vector<Symbol> Borrowed;
  std::string Variables;
  std::string Entry;
  AddressFacts Addresses;
};

inline auto fields(KernelCode::Symbol &V) {
  return std::tie(V.Name, V.Alignment);
}
inline auto fields(KernelCode &V) {
  return std::tie(V.Borrowed, V.Variables, V.Entry, V.Addresses.Leak,
                  V.Addresses.AreTrusted);
}

class KernelPart {
public:
  /// Leaves a kernel alone if it is small, or could run other code of its
  /// module.
  static std::optional<KernelPart> detach(llvm::Function &Kernel);

  /// It has no target, and nothing that an edit elsewhere would change.
  llvm::StringRef bitcode() const { return Bitcode; }
  std::unique_ptr<llvm::Module> load(llvm::LLVMContext &Context) const;
  /// The optimizer has dropped the stub.
  bool isUnused() const { return !Stub; }

  /// Takes the part's code, and adds to \p Needed what the stub's module must
  /// keep for it. Fails if that module lacks some.
  bool adopt(KernelCode Made,
             llvm::SmallVectorImpl<llvm::GlobalValue *> &Needed);

  /// Puts the code of each of \p Parts in the place of its stub.
  static std::string insert(llvm::ArrayRef<KernelPart> Parts,
                            llvm::StringRef PTX);

private:
  llvm::WeakVH Stub;
  std::string Name;
  std::string Bitcode;
  /// By their names in the part.
  std::map<std::string, llvm::GlobalObject *> Lent;
  KernelCode Code;
};

} // namespace ptxlower

#endif // PTXLOWER_DRIVER_CLANG_KERNELPART_H
