//===- EmissionOrder.cpp - Gives CodeGen definitions in source order ------===//

#include "Frontend/EmissionOrder.h"
#include "Frontend/ConstantCalls.h"
#include "Frontend/KernelsLast.h"
#include "Frontend/LibraryTemplates.h"
#include "Frontend/OwnSpelling.h"
#include "Frontend/Siblings.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/Mangle.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;

namespace ptxlower {

using Kind = Emission::Kind;

namespace {
enum class Need : uint8_t { Nothing, OnDemand, InOrder };
} // namespace

/// Clang numbers unnamed types as it mangles the names that hold them.
static bool mayNameUnnamedType(const ValueDecl &D, bool IsInstantiation) {
  if (D.isExternallyVisible())
    return false;
  if (IsInstantiation)
    return !isLibraryInstantiation(D);
  return D.isCXXClassMember() ||
         (isa<FunctionDecl>(D) &&
          !isExternallyVisible(D.getType()->getLinkage()));
}

static Need needOf(const FunctionDecl &Function) {
  if (Function.getASTContext().DeclMustBeEmitted(&Function) ||
      Function.isMultiVersion() || Function.hasAttr<IFuncAttr>())
    return Need::InOrder;
  // CodeGen finds a body that is inside a class by itself.
  if (!Function.doesThisDeclarationHaveABody() ||
      isa<CXXRecordDecl>(Function.getLexicalDeclContext()))
    return Need::Nothing;
  return mayNameUnnamedType(Function, Function.isTemplateInstantiation())
             ? Need::InOrder
             : Need::OnDemand;
}

static Need needOf(const VarDecl &Variable) {
  ASTContext &AST = Variable.getASTContext();
  if (AST.DeclMustBeEmitted(&Variable) ||
      AST.getInlineVariableDefinitionKind(&Variable) ==
          ASTContext::InlineVariableDefinitionKind::Strong ||
      Variable.getTemplateSpecializationKind() ==
          TSK_ExplicitInstantiationDefinition)
    return Need::InOrder;
  if (Variable.isThisDeclarationADefinition() != VarDecl::Definition)
    return Need::Nothing;
  // The order of arrival is that of dynamic initialization. A device variable
  // must be emitted as soon as host code uses it.
  bool IsPositional =
      (Variable.hasInit() && !Variable.hasConstantInitialization()) ||
      AST.mayExternalize(&Variable) ||
      mayNameUnnamedType(
          Variable,
          isTemplateInstantiation(Variable.getTemplateSpecializationKind()));
  return IsPositional ? Need::InOrder : Need::OnDemand;
}

static Need needOf(const Decl &D) {
  if (D.isInvalidDecl() || D.isTemplated())
    return Need::Nothing;
  if (const auto *Function = dyn_cast<FunctionDecl>(&D))
    return needOf(*Function);
  if (const auto *Variable = dyn_cast<VarDecl>(&D))
    return needOf(*Variable);
  return isa<TypeDecl, TemplateDecl, UsingShadowDecl, StaticAssertDecl,
             EmptyDecl, IndirectFieldDecl, BindingDecl>(D)
             ? Need::Nothing
             : Need::InOrder;
}

/// Descends into scopes as CodeGen would.
static void addToPlan(Emission E, EmissionQueue::Plan &Plan) {
  Decl &D = *E.Subject;
  if (E.What == Kind::VTable || E.What == Kind::DebugInfo)
    return Plan.InOrder.push_back(E);
  if (isa<NamespaceDecl, LinkageSpecDecl, ExportDecl>(D)) {
    for (Decl *Member : cast<DeclContext>(D).noload_decls())
      addToPlan({Kind::Definition, Member}, Plan);
  } else if (auto *Class = dyn_cast<CXXRecordDecl>(&D)) {
    if (Class->isTemplated())
      return;
    if (Class->getTemplateSpecializationKind() ==
        TSK_ExplicitInstantiationDefinition)
      return Plan.InOrder.push_back(E);
    for (Decl *Member : Class->decls())
      if (isa<VarDecl, CXXRecordDecl>(Member))
        addToPlan({Kind::Definition, Member}, Plan);
  } else if (isa<BaseUsingDecl, UsingDirectiveDecl, NamespaceAliasDecl>(D)) {
    Plan.InOrder.push_back({Kind::DebugInfo, &D});
  } else if (Need N = needOf(D); N == Need::InOrder) {
    Plan.InOrder.push_back(E);
  } else if (N == Need::OnDemand) {
    Plan.OnDemand.push_back(&D);
  }
}

EmissionQueue::Plan EmissionQueue::plan() const {
  Plan Result;
  for (const Emission &E : Arrived)
    addToPlan(E, Result);

  // A function that comes twice became required the second time, as through an
  // explicit instantiation.
  llvm::DenseSet<const Decl *> Planned;
  for (Emission &E : llvm::reverse(Result.InOrder))
    if (!Planned.insert(E.Subject).second && isa<FunctionDecl>(E.Subject))
      E.Subject = nullptr;
  // The cache instantiates the libraries' own templates ahead of all others.
  std::vector<Emission> Libraries;
  for (const Emission &E : std::exchange(Result.InOrder, {}))
    if (E.Subject)
      (isLibraryInstantiation(*E.Subject) ? Libraries : Result.InOrder)
          .push_back(E);
  llvm::append_range(Result.InOrder, Libraries);

  // Planning can load more.
  for (size_t I = 0; I < Loaded.size(); ++I)
    if (!Planned.contains(Loaded[I]))
      addToPlan({Kind::Definition, Loaded[I]}, Result);
  return Result;
}

bool QueueingConsumer::HandleTopLevelDecl(DeclGroupRef Group) {
  for (Decl *D : Group)
    Queue->Arrived.push_back({Kind::Definition, D});
  return true;
}

void QueueingConsumer::HandleInlineFunctionDefinition(FunctionDecl *D) {
  Queue->Arrived.push_back({Kind::Definition, D});
}

void QueueingConsumer::HandleCXXStaticMemberVarInstantiation(VarDecl *D) {
  Queue->Arrived.push_back({Kind::StaticMember, D});
}

void QueueingConsumer::HandleVTable(CXXRecordDecl *D) {
  Queue->Arrived.push_back({Kind::VTable, D});
}

void QueueingConsumer::HandleInterestingDecl(DeclGroupRef Group) {
  llvm::append_range(Queue->Loaded, Group);
}

static bool isKernelDefinition(const Emission &E) {
  const auto *Function = dyn_cast<FunctionDecl>(E.Subject);
  return Function && Function->hasAttr<CUDAGlobalAttr>() &&
         Function->doesThisDeclarationHaveABody();
}

/// A function that CodeGen would emit even unused, and that the internalize
/// pass would then hide.
static FunctionDecl *exportedForNothing(const Emission &E) {
  auto *Function = dyn_cast<FunctionDecl>(E.Subject);
  bool Is = Function && Function->doesThisDeclarationHaveABody() &&
            !Function->isInlined() && !Function->isExternC() &&
            !isa<CXXMethodDecl>(Function) && !Function->isMain() &&
            !Function->hasAttr<CUDAGlobalAttr>() &&
            !Function->hasAttr<UsedAttr>() &&
            !Function->hasAttr<AnnotateAttr>() &&
            !Function->hasAttr<AsmLabelAttr>() &&
            Function->getASTContext().GetGVALinkageForFunction(Function) ==
                GVA_StrongExternal;
  return Is ? Function : nullptr;
}

static std::vector<const FunctionDecl *>
deviceDefinitions(ArrayRef<Emission> Emitted) {
  std::vector<const FunctionDecl *> Functions;
  for (const Emission &E : Emitted)
    if (const auto *Function = dyn_cast<FunctionDecl>(E.Subject);
        Function && Function->getLangOpts().CUDAIsDevice &&
        Function->doesThisDeclarationHaveABody() &&
        (Function->hasAttr<CUDAGlobalAttr>() ||
         Function->hasAttr<CUDADeviceAttr>()))
      Functions.push_back(Function);
  return Functions;
}

namespace {

class OrderedCodeGen : public QueueingConsumer {
public:
  OrderedCodeGen(std::unique_ptr<ASTConsumer> Inner,
                 std::shared_ptr<EmissionQueue> Queue, bool IsWholeProgram)
      : QueueingConsumer(std::move(Inner), std::move(Queue)),
        IsWholeProgram(IsWholeProgram) {}

  void HandleTranslationUnit(ASTContext &AST) override {
    auto GoesOn = [&] {
      return !Queue->IsAbandoned &&
             !AST.getDiagnostics().hasUnrecoverableErrorOccurred();
    };
    if (GoesOn())
      emit(Queue->plan());
    if (GoesOn() && AST.getLangOpts().CUDAIsDevice)
      emitUsedByHost(AST);
    codeGen().HandleTranslationUnit(AST);
  }

  void HandleInterestingDecl(DeclGroupRef Group) override {
    if (!IsEmitting)
      return QueueingConsumer::HandleInterestingDecl(Group);
    for (Decl *D : Group)
      if (needOf(*D) != Need::Nothing)
        codeGen().HandleInterestingDecl(DeclGroupRef(D));
  }

private:
  ASTConsumer &codeGen() { return *Consumers.front(); }

  /// CodeGen keeps a function that looks inline until something uses it.
  bool defer(const Emission &E) {
    FunctionDecl *Function = exportedForNothing(E);
    if (!Function)
      return false;
    Function->setImplicitlyInline(true);
    codeGen().HandleTopLevelDecl(DeclGroupRef(Function));
    Function->setImplicitlyInline(false);
    return true;
  }

  void emit(EmissionQueue::Plan Plan) {
    IsEmitting = true;
    if (IsWholeProgram && llvm::any_of(Plan.InOrder, isKernelDefinition))
      llvm::erase_if(Plan.InOrder, [&](const Emission &E) { return defer(E); });
    // The host emits a kernel's launcher only on demand.
    std::vector<const FunctionDecl *> Functions =
        foldConstantCalls(deviceDefinitions(Plan.InOrder));
    for (const Emission &E : Queue->Arrived)
      if (isKernelDefinition(E))
        Functions.push_back(cast<FunctionDecl>(E.Subject));
    keepOwnSpellings(Functions);
    for (Decl *D : Plan.OnDemand)
      codeGen().HandleTopLevelDecl(DeclGroupRef(D));
    for (auto [What, Subject] : Plan.InOrder)
      if (What == Kind::VTable)
        codeGen().HandleVTable(cast<CXXRecordDecl>(Subject));
      else if (What == Kind::StaticMember)
        codeGen().HandleCXXStaticMemberVarInstantiation(cast<VarDecl>(Subject));
      else
        codeGen().HandleTopLevelDecl(DeclGroupRef(Subject));
  }

  /// CodeGen would take these from a hash set, in the order of their addresses.
  void emitUsedByHost(ASTContext &AST) {
    // The host cannot reach the device's copy of a local one.
    for (const VarDecl *Used : llvm::to_vector(AST.CUDADeviceVarODRUsedByHost))
      if (Used->isStaticLocal())
        AST.CUDADeviceVarODRUsedByHost.erase(Used);
    ASTNameGenerator Names(AST);
    std::vector<std::pair<std::string, VarDecl *>> Variables;
    for (const VarDecl *Used : AST.CUDADeviceVarODRUsedByHost)
      if (VarDecl *Defined = const_cast<VarDecl *>(Used)->getDefinition();
          Defined && !Defined->isTemplated() && !AST.DeclMustBeEmitted(Defined))
        Variables.emplace_back(Names.getName(Defined), Defined);
    llvm::sort(Variables, llvm::less_first());
    for (VarDecl *Variable : llvm::make_second_range(Variables)) {
      Variable->addAttr(UsedAttr::CreateImplicit(AST));
      codeGen().HandleTopLevelDecl(DeclGroupRef(Variable));
    }
  }

  bool IsWholeProgram;
  bool IsEmitting = false;
};

class Installer : public ASTConsumer {
public:
  Installer(CompilerInstance &CI, std::shared_ptr<EmissionQueue> Queue,
            bool IsWholeProgram)
      : CI(CI), Queue(std::move(Queue)), IsWholeProgram(IsWholeProgram) {}

  void Initialize(ASTContext &) override {
    std::unique_ptr<ASTConsumer> &Last = Siblings::of(CI).back();
    Last = std::make_unique<OrderedCodeGen>(std::move(Last), Queue,
                                            IsWholeProgram &&
                                                CI.getLangOpts().CUDAIsDevice);
  }

private:
  CompilerInstance &CI;
  std::shared_ptr<EmissionQueue> Queue;
  bool IsWholeProgram;
};

} // namespace

bool canOrderEmission(const CompilerInstance &CI) {
  using namespace frontend;
  const LangOptions &Language = CI.getLangOpts();
  const CodeGenOptions &CodeGen = CI.getCodeGenOpts();
  const HeaderSearchOptions &Search = CI.getHeaderSearchOpts();
  bool SeesEverything =
      Language.EmitAllDecls || CodeGen.CoverageMapping ||
      CodeGen.KeepStaticConsts || CodeGen.KeepPersistentStorageVariables ||
      CodeGen.hasMaybeUnusedDebugInfo() ||
      llvm::any_of(FrontendPluginRegistry::entries(), [](const auto &Plugin) {
        return Plugin.getName() != "ptxlower";
      });
  bool LoadsOthers = !CI.getPreprocessorOpts().ImplicitPCHInclude.empty() ||
                     !CI.getPreprocessorOpts().ChainedIncludes.empty() ||
                     !CI.getFrontendOpts().ModuleFiles.empty() ||
                     !CI.getFrontendOpts().ModuleMapFiles.empty() ||
                     !Search.PrebuiltModuleFiles.empty() ||
                     !Search.PrebuiltModulePaths.empty() ||
                     Search.ImplicitModuleMaps || Language.isCompilingModule();
  return !SeesEverything && !LoadsOthers &&
         llvm::is_contained({EmitAssembly, EmitBC, EmitLLVM, EmitLLVMOnly,
                             EmitCodeGenOnly, EmitObj, ParseSyntaxOnly},
                            CI.getFrontendOpts().ProgramAction);
}

std::unique_ptr<ASTConsumer> orderEmission(CompilerInstance &CI,
                                           std::shared_ptr<EmissionQueue> Queue,
                                           bool IsWholeProgram) {
  std::vector<std::unique_ptr<ASTConsumer>> Consumers;
  Consumers.push_back(std::make_unique<Installer>(CI, Queue, IsWholeProgram));
  if (CI.getLangOpts().CUDAIsDevice)
    Consumers.push_back(instantiateKernelsLast(CI, std::move(Queue)));
  return std::make_unique<MultiplexConsumer>(std::move(Consumers));
}

} // namespace ptxlower
