//===- ManagedVariables.cpp - __managed__ on both sides -------------------===//

// Clang has __managed__ for HIP only. The embedded headers make it a __device__
// variable in a marker section, since a section is also kept on declarations.
// On the device it gets PTX's attribute. On the host, the runtime says where it
// is:
//
//   store i32 1, ptr @total
//   call void @__cudaRegisterVar(ptr %module, ptr @total, …)
// =>
//   %address = call ptr @__ptxlower_managed.total()
//   store i32 1, ptr %address
//   call void @__cudaRegisterManagedVar(ptr %module, ptr @total.address, …)

#include "Basic/Markers.h"
#include "CodeGen/Passes.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

namespace ptxlower {

static SmallVector<GlobalVariable *> takeManagedVariables(Module &M) {
  SmallVector<GlobalVariable *> Managed;
  for (GlobalVariable &Variable : M.globals())
    if (Variable.getSection() == ManagedSection) {
      Variable.setSection("");
      Managed.push_back(&Variable);
    }
  return Managed;
}

void markManagedVariables(Module &M, const PassContext &) {
  IRBuilder<> Builder(M.getContext());
  for (GlobalVariable *Variable : takeManagedVariables(M)) {
    Variable->setExternallyInitialized(true);
    M.getOrInsertNamedMetadata("nvvm.annotations")
        ->addOperand(MDNode::get(
            M.getContext(), {ValueAsMetadata::get(Variable),
                             MDString::get(M.getContext(), "managed"),
                             ConstantAsMetadata::get(Builder.getInt32(1))}));
  }
}

static GlobalVariable *addPointer(Module &M, const Twine &Name) {
  PointerType *Pointer = PointerType::getUnqual(M.getContext());
  return new GlobalVariable(M, Pointer, /*isConstant=*/false,
                            GlobalValue::InternalLinkage,
                            ConstantPointerNull::get(Pointer), Name);
}

static CallInst *callRuntime(IRBuilderBase &Builder, StringRef Name,
                             ArrayRef<Value *> Arguments) {
  SmallVector<Type *> Types;
  for (Value *Argument : Arguments)
    Types.push_back(Argument->getType());
  return Builder.CreateCall(
      Builder.GetInsertBlock()->getModule()->getOrInsertFunction(
          Name, FunctionType::get(Builder.getVoidTy(), Types, false)),
      Arguments);
}

/// Returns where the module's handle is kept. That is null if clang leaves the
/// registration to its linker wrapper, which knows only __device__ variables.
static GlobalVariable *registerAsManaged(GlobalVariable &Variable,
                                         GlobalVariable &Address) {
  Module &M = *Variable.getParent();
  const Function *Register = M.getFunction("__cudaRegisterVar");
  if (!Register)
    return nullptr;
  for (CallBase *Call : callsOf(*Register)) {
    if (Call->getArgOperand(1) != &Variable)
      continue;
    IRBuilder<> Builder(Call);
    SmallVector<Value *> Arguments(Call->args());
    Arguments[1] = &Address;
    callRuntime(Builder, "__cudaRegisterManagedVar", Arguments);
    GlobalVariable *Handle = addPointer(M, Variable.getName() + ".module");
    Builder.CreateStore(Arguments.front(), Handle);
    Call->eraseFromParent();
    return Handle;
  }
  return nullptr;
}

/// In an object for nvlink, returns where the handle of the linked code is
/// kept.
static GlobalVariable *keepLinkedHandle(Module &M) {
  for (const Function &Register : M) {
    if (!Register.getName().starts_with("__cudaRegisterLinkedBinary"))
      continue;
    auto *Callback =
        cast<Function>(callsOf(Register).front()->getArgOperand(0));
    GlobalVariable *Handle = addPointer(M, "__ptxlower_linked_module");
    IRBuilder<>(&Callback->front().front())
        .CreateStore(Callback->getArg(0), Handle);
    return Handle;
  }
  return nullptr;
}

/// In nvcc's objects, the variable's symbol is the pointer to it.
static void exportAddress(GlobalVariable &Address, GlobalVariable &Variable) {
  Address.takeName(&Variable);
  Address.setLinkage(Variable.getLinkage());
  Address.setVisibility(Variable.getVisibility());
  Address.setDSOLocal(Variable.isDSOLocal());
  Address.setComdat(Variable.getComdat());
  if (Variable.isDeclaration())
    Address.setInitializer(nullptr);
  Variable.setComdat(nullptr);
  Variable.setInitializer(Constant::getNullValue(Variable.getValueType()));
  Variable.setLinkage(GlobalValue::PrivateLinkage);
}

/// The runtime loads the module, and fills in the address, only when asked.
static void defineAccessor(Function &Accessor, GlobalVariable &Variable,
                           GlobalVariable *LinkedHandle) {
  Module &M = *Accessor.getParent();
  GlobalVariable *Address = addPointer(M, Variable.getName() + ".address");
  GlobalVariable *Handle = registerAsManaged(Variable, *Address);
  if (LinkedHandle) {
    Handle = LinkedHandle;
    exportAddress(*Address, Variable);
  }
  auto *Entry = BasicBlock::Create(M.getContext(), "", &Accessor);
  auto *Ask = BasicBlock::Create(M.getContext(), "ask", &Accessor);
  auto *Known = BasicBlock::Create(M.getContext(), "known", &Accessor);
  IRBuilder<> Builder(Entry);
  auto Read = [&](Value *From) {
    return Builder.CreateLoad(Builder.getPtrTy(), From);
  };
  Builder.CreateCondBr(Builder.CreateIsNull(Read(Address)), Ask, Known);
  Builder.SetInsertPoint(Ask);
  if (Handle)
    callRuntime(Builder, "__cudaInitModule", Read(Handle));
  else
    callRuntime(Builder, "cudaGetSymbolAddress", {Address, &Variable});
  Builder.CreateBr(Known);
  Builder.SetInsertPoint(Known);
  Builder.CreateRet(Read(Address));
}

static void findHolders(Constant &C, SetVector<GlobalVariable *> &Holders) {
  for (User *U : C.users())
    if (auto *Holder = dyn_cast<GlobalVariable>(U)) {
      if (!Holder->getName().starts_with("llvm.") &&
          !Holder->getName().starts_with("__clang_") &&
          !Holder->getName().starts_with(".offloading."))
        Holders.insert(Holder);
    } else if (auto *Outer = dyn_cast<Constant>(U)) {
      findHolders(*Outer, Holders);
    }
}

/// The addresses are no constants, so a variable that holds one is set at
/// start-up, between the registration and the program's constructors.
static void initializeAtStartUp(Module &M, ArrayRef<GlobalVariable *> Managed) {
  SetVector<GlobalVariable *> Holders;
  for (GlobalVariable *Variable : Managed)
    findHolders(*Variable, Holders);
  if (Holders.empty())
    return;
  IRBuilder<> Builder(M.getContext());
  Function *Initialize = Function::Create(
      FunctionType::get(Builder.getVoidTy(), false),
      GlobalValue::InternalLinkage, "__ptxlower_managed_pointers", M);
  Builder.SetInsertPoint(BasicBlock::Create(M.getContext(), "", Initialize));
  for (GlobalVariable *Holder : Holders) {
    Builder.CreateStore(Holder->getInitializer(), Holder);
    Holder->setConstant(false);
    Holder->setInitializer(Constant::getNullValue(Holder->getValueType()));
  }
  Builder.CreateRetVoid();
  appendToGlobalCtors(M, Initialize, RegistrationPriority + 1);
}

static void accessThrough(Function &Accessor, GlobalVariable &Variable) {
  convertUsersOfConstantsToInstructions(&Variable);
  DenseMap<Instruction *, Value *> AddressAt;
  for (Use &U : make_early_inc_range(Variable.uses())) {
    auto *Before = dyn_cast<Instruction>(U.getUser());
    if (!Before || Before->getFunction() == &Accessor)
      continue;
    if (auto *Phi = dyn_cast<PHINode>(Before))
      Before = Phi->getIncomingBlock(U)->getTerminator();
    Value *&Address = AddressAt[Before];
    if (!Address)
      Address = IRBuilder<>(Before).CreateCall(&Accessor);
    U.set(Address);
  }
}

void registerManagedVariables(Module &M, const PassContext &) {
  SmallVector<GlobalVariable *> Managed = takeManagedVariables(M);
  if (Managed.empty())
    return;
  initializeAtStartUp(M, Managed);
  GlobalVariable *LinkedHandle = keepLinkedHandle(M);
  for (GlobalVariable *Variable : Managed) {
    // With clang's own linker, other files reach the variable through this.
    Function *Accessor = Function::Create(
        FunctionType::get(PointerType::getUnqual(M.getContext()), false),
        Variable->getLinkage(), "__ptxlower_managed." + Variable->getName(), M);
    Accessor->setDoesNotThrow();
    Accessor->setVisibility(Variable->getVisibility());
    if (LinkedHandle)
      Accessor->setLinkage(GlobalValue::InternalLinkage);
    if (LinkedHandle || !Variable->isDeclaration())
      defineAccessor(*Accessor, *Variable, LinkedHandle);
    accessThrough(*Accessor, *Variable);
  }
}

} // namespace ptxlower
