//===- CompileIR.cpp - Compiles LLVM IR from any frontend -----------------===//

#include "Driver/Clang/Instance.h"
#include "Frontend/Backend.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/CodeGen/BackendUtil.h"
#include "llvm/AsmParser/AsmParserContext.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using clang::CompilerInstance;
namespace diag = clang::diag;

namespace ptxlower {
namespace {

/// Without a handler, LLVM prints an error and exits.
struct Forwarder : DiagnosticHandler {
  explicit Forwarder(clang::DiagnosticsEngine &Diagnostics)
      : Diagnostics(Diagnostics) {}

  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    std::string Message;
    raw_string_ostream OS(Message);
    DiagnosticPrinterRawOStream Printer(OS);
    if (Info.getSeverity() == DS_Error || Info.getSeverity() == DS_Warning) {
      Info.print(Printer);
      Diagnostics.Report(Info.getSeverity() == DS_Error
                             ? diag::err_fe_backend_plugin
                             : diag::warn_fe_backend_plugin)
          << StringRef(Message).trim();
    }
    return true;
  }

  clang::DiagnosticsEngine &Diagnostics;
};

} // namespace

std::optional<Target> targetOfIR(StringRef Source, const Release &CUDA) {
  LLVMContext Context;
  Context.setDiagnosticHandlerCallBack([](const DiagnosticInfo *, void *) {});
  SMDiagnostic Ignored;
  if (std::unique_ptr<Module> M =
          getLazyIRModule(MemoryBuffer::getMemBuffer(Source), Ignored, Context))
    for (const Function &F : *M)
      if (std::optional<Target> T =
              Target::parse(F.getFnAttribute("target-cpu").getValueAsString());
          T && CUDA.has(*T))
        return T;
  return std::nullopt;
}

/// Gives each instruction its line in the text, so that errors can name it.
static void addLocations(Module &M, const AsmParserContext &Positions) {
  DIBuilder Builder(M);
  DIFile *File = Builder.createFile(M.getModuleIdentifier(), "");
  Builder.createCompileUnit(DISourceLanguageName(dwarf::DW_LANG_C), File, "",
                            false, "", 0, "", DICompileUnit::NoDebug);
  DISubroutineType *Type =
      Builder.createSubroutineType(Builder.getOrCreateTypeArray({}));
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    std::optional<FileLocRange> Whole = Positions.getFunctionLocation(&F);
    unsigned Line = Whole ? Whole->Start.Line + 1 : 0;
    F.setSubprogram(Builder.createFunction(File, F.getName(), "", File, Line,
                                           Type, Line, DINode::FlagZero,
                                           DISubprogram::SPFlagDefinition));
    for (Instruction &I : instructions(F)) {
      std::optional<FileLocRange> Range = Positions.getInstructionLocation(&I);
      I.setDebugLoc(
          DILocation::get(M.getContext(), Range ? Range->Start.Line + 1 : 0,
                          Range ? Range->Start.Col + 1 : 0, F.getSubprogram()));
    }
  }
  Builder.finalize();
}

static std::optional<std::string> findFault(Module &M,
                                            const CompilerInstance &CI) {
  const Triple &Given = M.getTargetTriple();
  if (!Given.empty() && Given.getArch() != Triple::nvptx64)
    return "is IR for '" + Given.str() +
           "'; generate it for 'nvptx64-nvidia-cuda'";
  M.setTargetTriple(CI.getTarget().getTriple());

  std::string Report;
  raw_string_ostream OS(Report);
  if (verifyModule(M, &OS))
    return "is malformed IR: " + StringRef(Report).trim().str();
  return std::nullopt;
}

/// Reports what is wrong with the input, if it returns null.
static std::unique_ptr<Module> read(const Job &J, CompilerInstance &CI,
                                    LLVMContext &Context,
                                    AsmParserContext &Positions) {
  clang::SourceManager &SM = CI.getSourceManager();
  StringRef Text = *J.Input->Text;
  Text.consume_front("\xEF\xBB\xBF");
  MemoryBufferRef Buffer(Text, J.Input->Name);
  SM.setMainFileID(SM.createFileID(Buffer));

  SMDiagnostic Error;
  ParserCallbacks Callbacks([&](StringRef, StringRef) {
    return std::string(CI.getTarget().getDataLayoutString());
  });
  std::unique_ptr<Module> M =
      parseIR(Buffer, Error, Context, Callbacks, &Positions);
  if (!M && Error.getLineNo() > 0) {
    CI.getDiagnostics().Report(SM.translateLineCol(SM.getMainFileID(),
                                                   Error.getLineNo(),
                                                   Error.getColumnNo() + 1),
                               diag::err_fe_backend_plugin)
        << "malformed IR: " + Error.getMessage().str();
  } else if (std::optional<std::string> Fault =
                 M ? findFault(*M, CI)
                   : "is malformed IR: " + Error.getMessage().str()) {
    CI.getDiagnostics().Report(diag::err_fe_backend_plugin)
        << "'" + J.Input->Name + "' " + *Fault;
    M.reset();
  }
  return M;
}

static void compile(const Job &J, Instance &I) {
  CompilerInstance &CI = I.clang();
  LLVMContext Context;
  Context.setDiagnosticHandler(
      std::make_unique<Forwarder>(CI.getDiagnostics()));
  AsmParserContext Positions;
  std::unique_ptr<Module> M = read(J, CI, Context, Positions);
  if (!M || J.Emit == OutputKind::Nothing)
    return;

  PassOptions Options = I.passOptions();
  Options.DropLocations =
      M->debug_compile_units().empty() && !M->getNamedMetadata("llvm.dbg.cu");
  if (Options.DropLocations)
    addLocations(*M, Positions);
  else
    keepPathsOutOfComments(CI);
  // The IR's own flags say where a multiply and an add may fuse.
  CI.getLangOpts().setDefaultFPContractMode(clang::LangOptions::FPM_On);
  Options.Math.FuseMultiplyAdd.reset();
  if (J.Args.IsFamily)
    selectFamilyTarget(CI);
  attachPasses(CI, Options);
  clang::emitBackendOutput(
      CI, CI.getCodeGenOpts(), CI.getTarget().getDataLayoutString(), M.get(),
      J.Emit == OutputKind::LLVM ? clang::Backend_EmitLL
                                 : clang::Backend_EmitAssembly,
      CI.getVirtualFileSystemPtr(), I.outputStream());
}

void compileIR(const Job &J, const Resources &With, Verdict &Into) {
  Instance I(J, With, Into);
  CompilerInstance &CI = I.clang();
  I.start();
  if (CI.createTarget()) {
    CI.createFileManager();
    CI.createSourceManager();
    CI.getDiagnosticClient().BeginSourceFile(CI.getLangOpts());
    compile(J, I);
    CI.getDiagnosticClient().EndSourceFile();
  }
  I.finish();
}

} // namespace ptxlower
