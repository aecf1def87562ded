//===- KernelPart.cpp - A kernel, taken out of its module -----------------===//

#include "Driver/Clang/KernelPart.h"
#include "Cache/Modules.h"
#include "CodeGen/StateSpaces.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

using namespace llvm;

namespace ptxlower {

/// A part numbers the variables that it borrows, since clang's own numbers
/// shift with any edit.
static constexpr StringLiteral LentPrefix = "__ptxlower_lent_";
/// Keeps LLVM's reader from resetting what correct-effects says of intrinsics.
static constexpr StringLiteral Disguise = "disguised.";
static constexpr StringLiteral EntryWord = ".entry ";
static constexpr StringLiteral EndOfEntry = "\n}\n";

static bool canLend(const GlobalValue &Named) {
  if (const auto *Variable = dyn_cast<GlobalVariable>(&Named))
    return !Variable->isUsedByMetadata() &&
           !(Variable->hasInitializer() &&
             Variable->getInitializer()->needsRelocation());
  const auto *Callee = dyn_cast<Function>(&Named);
  return Callee && Callee->isDeclaration() &&
         (Callee->isIntrinsic() || isSystemCall(*Callee));
}

/// What \p Kernel names, if all of it can be lent.
static std::optional<SmallVector<GlobalObject *>> namedBy(Function &Kernel) {
  SmallSetVector<Constant *, 32> Constants;
  auto AddOperands = [&](User &Of) {
    for (Value *Operand : Of.operand_values())
      if (isa<Constant>(Operand) && !isa<ConstantData>(Operand))
        Constants.insert(cast<Constant>(Operand));
  };
  for (Instruction &I : instructions(Kernel)) {
    if (const auto *Call = dyn_cast<CallBase>(&I);
        Call && !Call->isInlineAsm() && !Call->getCalledFunction())
      return std::nullopt;
    AddOperands(I);
  }
  SmallVector<GlobalObject *> Named;
  for (size_t Next = 0; Next < Constants.size(); ++Next) {
    auto *Global = dyn_cast<GlobalValue>(Constants[Next]);
    if (!Global)
      AddOperands(*Constants[Next]);
    else if (!canLend(*Global))
      return std::nullopt;
    else if (auto *Callee = dyn_cast<Function>(Global))
      Named.push_back(Callee);
  }
  // Their order decides the layout of shared memory.
  for (GlobalVariable &Each : Kernel.getParent()->globals())
    if (Constants.contains(&Each))
      Named.push_back(&Each);
  return Named;
}

static Function *declare(const Function &F, Module &In) {
  Function *Copy = Function::Create(F.getFunctionType(), F.getLinkage(),
                                    F.getAddressSpace(), F.getName(), &In);
  Copy->copyAttributesFrom(&F);
  Copy->copyMetadata(&F, /*Offset=*/0);
  Copy->removeFnAttr("target-cpu");
  Copy->removeFnAttr("target-features");
  return Copy;
}

/// Each launch has its own instance of such a variable anyway.
static bool isPrivateToLaunch(const GlobalObject &Named) {
  return Named.hasLocalLinkage() && declaredSpace(&Named) == Space::Shared;
}

static GlobalVariable *copy(GlobalVariable &Variable, Module &In) {
  Constant *Value =
      Variable.hasInitializer() ? Variable.getInitializer() : nullptr;
  if (Value && !Variable.isConstant())
    Value = UndefValue::get(Value->getType());
  auto *Copy = new GlobalVariable(
      In, Variable.getValueType(), Variable.isConstant(), Variable.getLinkage(),
      Value, Variable.getName(), nullptr, GlobalValue::NotThreadLocal,
      Variable.getAddressSpace());
  Copy->copyAttributesFrom(&Variable);
  if (isPrivateToLaunch(Variable))
    return Copy;
  // The optimizer must not think that it sees every use.
  if (Copy->isDiscardableIfUnused())
    Copy->setLinkage(GlobalValue::ExternalLinkage);
  Copy->setName(LentPrefix + Twine(In.global_size()) + "_");
  return Copy;
}

static bool isValidInPTX(char Letter) {
  return isAlnum(Letter) || Letter == '_' || Letter == '$';
}

std::optional<KernelPart> KernelPart::detach(Function &Kernel) {
  // A part costs as much as compiling some tens of instructions. A stub, which
  // may come here again, is smaller too.
  constexpr unsigned LeastSize = 300;
  if (Kernel.getInstructionCount() < LeastSize ||
      Kernel.isDiscardableIfUnused() || Kernel.hasPersonalityFn() ||
      Kernel.isUsedByMetadata() || !all_of(Kernel.getName(), isValidInPTX))
    return std::nullopt;
  std::optional<SmallVector<GlobalObject *>> Named = namedBy(Kernel);
  if (!Named)
    return std::nullopt;

  const Module &Whole = *Kernel.getParent();
  Module Own("kernel", Kernel.getContext());
  Own.setTargetTriple(Whole.getTargetTriple());
  Own.setDataLayout(Whole.getDataLayout());
  if (const NamedMDNode *Flags = Whole.getModuleFlagsMetadata())
    for (const MDNode *Flag : Flags->operands())
      Own.addModuleFlag(const_cast<MDNode *>(Flag));
  Function *Moved = declare(Kernel, Own);
  Moved->stealArgumentListFrom(Kernel);
  Moved->splice(Moved->end(), &Kernel);

  KernelPart Part;
  Part.Stub = &Kernel;
  Part.Name = Kernel.getName();
  ValueToValueMapTy Copies;
  SmallVector<Value *> Pinned;
  for (GlobalObject *Each : *Named) {
    auto *Callee = dyn_cast<Function>(Each);
    Value *Copy = Callee ? cast<Value>(declare(*Callee, Own))
                         : copy(cast<GlobalVariable>(*Each), Own);
    Copies[Each] = Copy;
    if (Callee ? !Callee->isIntrinsic() : !isPrivateToLaunch(*Each)) {
      Part.Lent[Copy->getName().str()] = Each;
      Pinned.push_back(Each);
    }
  }
  RemapFunction(*Moved, Copies,
                RF_NoModuleLevelChanges | RF_IgnoreMissingLocals);
  for (StructType *Each : Own.getIdentifiedStructTypes())
    Each->setName("");
  for (Function &Each : Own)
    if (Each.isIntrinsic())
      Each.setName(Disguise + Each.getName().str());
  Part.Bitcode = toBitcode(Own);

  // To the optimizer, the stub may do anything with what is lent.
  IRBuilder<> Builder(BasicBlock::Create(Kernel.getContext(), "", &Kernel));
  Builder.CreateCall(Intrinsic::getOrInsertDeclaration(Kernel.getParent(),
                                                       Intrinsic::sideeffect),
                     {}, OperandBundleDef("lends", Pinned));
  Builder.CreateRetVoid();
  return Part;
}

std::unique_ptr<Module> KernelPart::load(LLVMContext &Context) const {
  std::unique_ptr<Module> M =
      cantFail(parseBitcodeFile({Bitcode, ""}, Context));
  for (Function &Each : *M)
    if (StringRef Real = Each.getName(); Real.consume_front(Disguise))
      Each.setName(Real.str());
  return M;
}

void KernelCode::nameVariables(Module &Part) {
  for (GlobalVariable &Each : Part.globals())
    if (Each.hasLocalLinkage() && !isPrivateToLaunch(Each))
      Each.setName(Part.begin()->getName() + "$table");
}

KernelCode KernelCode::read(Module &Part, StringRef PTX) {
  KernelCode Code;
  for (GlobalObject &Each : drop_begin(Part.global_objects())) {
    Each.removeDeadConstantUsers();
    const auto *Callee = dyn_cast<Function>(&Each);
    if (!Each.use_empty() &&
        (Callee ? !Callee->isIntrinsic() : !Each.hasLocalLinkage()))
      Code.Borrowed.push_back(
          {Each.getName().str(),
           Each.getPointerAlignment(Part.getDataLayout()).value()});
  }
  size_t Start = PTX.find((EntryWord + Part.begin()->getName() + "(").str());
  Code.Entry = PTX.slice(Start, PTX.rfind(EndOfEntry));
  // All that is borrowed starts with a word for its linkage.
  for (StringRef Line : split(PTX.take_front(Start), '\n'))
    if (is_contained({".global", ".const", ".shared"}, Line.split(' ').first))
      (Code.Variables += Line) += '\n';
  return Code;
}

/// The backend would do that too, but would not tell the name.
static void makeNameValid(GlobalObject &Named) {
  std::string Name;
  for (char Letter : Named.hasName() ? Named.getName() : ".")
    Name += isValidInPTX(Letter) ? std::string(1, Letter) : "_$_";
  if (Named.hasLocalLinkage())
    Named.setName(Name);
}

static void replaceAll(std::string &Text, StringRef Old, StringRef New) {
  SmallVector<StringRef> Pieces;
  StringRef(Text).split(Pieces, Old);
  Text = join(Pieces, New);
}

bool KernelPart::adopt(KernelCode Made,
                       SmallVectorImpl<GlobalValue *> &Needed) {
  Code = std::move(Made);
  for (const auto &[Alias, Alignment] : Code.Borrowed) {
    auto Found = Lent.find(Alias);
    if (Found == Lent.end())
      return false;
    Needed.push_back(Found->second);
    auto *Variable = dyn_cast<GlobalVariable>(Found->second);
    if (!Variable)
      continue;
    if (Variable->getAlign().valueOrOne() < Alignment)
      Variable->setAlignment(
          std::max(Align(Alignment),
                   Variable->getPointerAlignment(Variable->getDataLayout())));
    makeNameValid(*Variable);
    replaceAll(Code.Variables, Alias, Variable->getName());
    replaceAll(Code.Entry, Alias, Variable->getName());
  }
  BasicBlock &Body = cast<Function>(Stub)->front();
  Body.erase(Body.begin(), Body.getTerminator()->getIterator());
  return true;
}

std::string KernelPart::insert(ArrayRef<KernelPart> Parts, StringRef PTX) {
  StringMap<const KernelCode *> ByName;
  for (const KernelPart &Part : Parts)
    ByName[Part.Name] = &Part.Code;
  std::string Text;
  for (size_t At = 0; (At = PTX.find(EntryWord, At)) != StringRef::npos;) {
    const KernelCode *Code =
        ByName.lookup(PTX.slice(At + EntryWord.size(), PTX.find('(', At)));
    if (!Code) {
      At += EntryWord.size();
      continue;
    }
    size_t Line = PTX.rfind('\n', At) + 1;
    (Text += PTX.take_front(Line)) += Code->Variables;
    (Text += PTX.slice(Line, At)) += Code->Entry;
    PTX = PTX.substr(PTX.find(EndOfEntry, std::exchange(At, 0)));
  }
  return Text += PTX;
}

} // namespace ptxlower
