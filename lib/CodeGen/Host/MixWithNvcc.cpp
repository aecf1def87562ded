//===- MixWithNvcc.cpp - Host objects that link with nvcc's ---------------===//

// The function that launches a kernel has the kernel's own name in nvcc's
// objects, and another in clang's. It gets both.
//
//   define void @_Z16__device_stub__kv()
// =>
//   define void @_Z16__device_stub__kv()
//   @_Z1kv = weak alias void (), ptr @_Z16__device_stub__kv

#include "CodeGen/Passes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace ptxlower {

/// Empty unless \p Stub names a function that launches a kernel.
static std::string kernelName(StringRef Stub) {
  constexpr StringLiteral Prefix = "__device_stub__";
  auto [Before, After] = Stub.split(Prefix);
  if (Before.empty())
    return After.str();
  // The name's length comes first, and a namespace may end in digits too. So
  // the scopes are read from the start.
  StringRef Rest = Before.drop_until(isDigit);
  for (size_t Length = 0; Stub.starts_with("_Z") && !After.empty();) {
    StringRef Scopes = Before.drop_back(Rest.size());
    if (Rest.consumeInteger(10, Length))
      break;
    if (Rest.empty() && Length > Prefix.size())
      return (Scopes + Twine(Length - Prefix.size()) + After).str();
    Rest = Rest.substr(Length).drop_until(isDigit);
  }
  return "";
}

static void nameLaunchers(Module &M, bool CallsNvccNames) {
  for (GlobalValue *Stub : to_vector(make_pointer_range(M.global_values()))) {
    std::string Name =
        Stub->hasLocalLinkage() ? "" : kernelName(Stub->getName());
    if (Name.empty() || M.getNamedValue(Name))
      continue;
    if (!Stub->isDeclarationForLinker())
      GlobalAlias::create(GlobalValue::WeakAnyLinkage, Name,
                          Stub->getAliaseeObject())
          ->setVisibility(Stub->getVisibility());
    else if (CallsNvccNames && Stub->isDeclaration())
      Stub->setName(Name);
  }
}

/// Clang derives a relocatable module's name from that of its source, which
/// clashes when one file is compiled twice, or two have the same name.
static void distinguishModule(Module &M, StringRef UnitID) {
  GlobalVariable *Image = nullptr;
  GlobalVariable *Name = nullptr;
  for (GlobalVariable &Variable : M.globals())
    if (Variable.getSection() == "__nv_relfatbin")
      Image = &Variable;
    else if (Variable.getSection() == "__nv_module_id")
      Name = &Variable;
  if (!Image || !Name)
    return;
  std::string Contents =
      cast<ConstantDataArray>(Image->getInitializer())->getAsString().str() +
      UnitID.str();
  for (const GlobalValue &Symbol : M.global_values())
    Contents += Symbol.getName();
  StringRef Old =
      cast<ConstantDataArray>(Name->getInitializer())->getAsCString();
  std::string New = "__nv_" + utohexstr(xxh3_64bits(Contents));
  for (StringRef Prefix : {"__fatbinwrap", "__cudaRegisterLinkedBinary"})
    if (GlobalValue *Symbol = M.getNamedValue((Prefix + Old).str()))
      Symbol->setName(Prefix + New);
  Name->replaceInitializer(ConstantDataArray::getString(M.getContext(), New));
}

/// The driver replaces it in the object, so no sanitizer may learn its size.
static void spareFatBinary(Module &M) {
  GlobalValue::SanitizerMetadata Spared;
  Spared.NoAddress = Spared.NoHWAddress = true;
  for (GlobalVariable &Variable : M.globals())
    if (is_contained({".nv_fatbin", "__nv_relfatbin"}, Variable.getSection()))
      Variable.setSanitizerMetadata(Spared);
}

/// nvlink does not see the device code that clang leaves to its own linker, and
/// would make a program without kernels. It does see this fat binary, whose PTX
/// cannot be linked. The host's linker discards both sections.
static constexpr StringLiteral NvlinkRefusal = R"(
.pushsection __nv_relfatbin,"ae"
.balign 8
0: .long 0xba55ed50, 0x100001
.quad 3f - 1f
1: .long 0x1010001, 2f - 1b
.quad 3f - 2f
.long 0, 0x40, 0x60003, 75
.quad 0, 0x11, 0, 0, 0x48, 0
2: .ascii ".version 6.3\n.target sm_75\n.address_size 64\n"
.ascii ".extern .func for_nvlink_compile_with__no_offload_new_driver();\n"
.ascii ".weak .entry __ptxlower_not_for_nvlink() {\n"
.asciz "call for_nvlink_compile_with__no_offload_new_driver; }\n"
.balign 8
3: .section .nvFatBinSegment,"ae"
.long 0x466243b1, 1
.quad 0b, 0
.popsection)";

void mixWithNvcc(Module &M, const PassContext &Context) {
  nameLaunchers(M, Context.options().CallsNvccNames);
  distinguishModule(M, Context.options().UnitID);
  spareFatBinary(M);
  if (Context.options().NeedsClangLinker)
    M.appendModuleInlineAsm(NvlinkRefusal);
}

} // namespace ptxlower
