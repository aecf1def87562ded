//===- API.cpp - The functions of libnvrtc.so -----------------------------===//

#include "Basic/Release.h"
#include "RTC/NvidiaLibrary.h"
#include "RTC/Program.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"
#include <atomic>

using namespace llvm;
using namespace ptxlower;
using rtc::Program;
using rtc::Status;

namespace {

/// Text comes with its NUL, and a binary as it is.
enum class Form : uint8_t { Text, Binary };

/// Only reported back: the header cache needs no such heap.
std::atomic<size_t> PCHHeapSize = size_t(256) << 20;

} // namespace

static Status check(const Program *P, const void *Pointer) {
  if (!P)
    return Status::InvalidProgram;
  return Pointer ? Status::Success : Status::InvalidInput;
}

static Status getSize(const Program *P, std::string Program::*Field, Form F,
                      size_t *Size) {
  Status S = check(P, Size);
  if (S == Status::Success)
    *Size = (P->*Field).size() + (F == Form::Text);
  return S;
}

static Status getBytes(const Program *P, std::string Program::*Field, Form F,
                       char *Bytes) {
  Status S = check(P, Bytes);
  if (S == Status::Success)
    std::copy_n((P->*Field).c_str(), (P->*Field).size() + (F == Form::Text),
                Bytes);
  return S;
}

static SmallVector<int> supportedArchitectures() {
  SmallVector<int> Numbers;
  for (const Target &T : Release::of(rtc::ptxlowerToolkitVersion()).targets())
    if (!T.Variant)
      Numbers.push_back(static_cast<int>(T.SM));
  return Numbers;
}

template <typename... Types>
static Status askNvidia(const char *Name, const char **Log,
                        Types... Arguments) {
  if (void *Function = rtc::findInNvidiaLibrary(Name))
    return reinterpret_cast<Status (*)(Types..., const char **)>(Function)(
        Arguments..., Log);
  if (Log)
    *Log = "the bundled headers are in NVIDIA's NVRTC, which is not installed";
  return Status::InternalError;
}

extern "C" {

const char *nvrtcGetErrorString(Status S) {
  static constexpr const char *Names[] = {
      "NVRTC_SUCCESS",
      "NVRTC_ERROR_OUT_OF_MEMORY",
      "NVRTC_ERROR_PROGRAM_CREATION_FAILURE",
      "NVRTC_ERROR_INVALID_INPUT",
      "NVRTC_ERROR_INVALID_PROGRAM",
      "NVRTC_ERROR_INVALID_OPTION",
      "NVRTC_ERROR_COMPILATION",
      "NVRTC_ERROR_BUILTIN_OPERATION_FAILURE",
      "NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION",
      "NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION",
      "NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID",
      "NVRTC_ERROR_INTERNAL_ERROR",
      "NVRTC_ERROR_TIME_FILE_WRITE_FAILED",
      "NVRTC_ERROR_NO_PCH_CREATE_ATTEMPTED",
      "NVRTC_ERROR_PCH_CREATE_HEAP_EXHAUSTED",
      "NVRTC_ERROR_PCH_CREATE",
      "NVRTC_ERROR_CANCELLED",
      "NVRTC_ERROR_TIME_TRACE_FILE_WRITE_FAILED",
      "NVRTC_ERROR_BUSY"};
  auto Index = static_cast<size_t>(S);
  return Index < std::size(Names) ? Names[Index] : "NVRTC_ERROR unknown";
}

Status nvrtcVersion(int *Major, int *Minor) {
  if (!Major || !Minor)
    return Status::InvalidInput;
  // Clients look for the toolkit's headers of this version.
  static const int Version = static_cast<int>(rtc::ptxlowerToolkitVersion());
  *Major = Version / 1000;
  *Minor = Version % 1000 / 10;
  return Status::Success;
}

Status nvrtcGetNumSupportedArchs(int *Count) {
  if (!Count)
    return Status::InvalidInput;
  *Count = static_cast<int>(supportedArchitectures().size());
  return Status::Success;
}

Status nvrtcGetSupportedArchs(int *Numbers) {
  if (!Numbers)
    return Status::InvalidInput;
  copy(supportedArchitectures(), Numbers);
  return Status::Success;
}

Status nvrtcCreateProgram(Program **Created, const char *Source,
                          const char *Name, int HeaderCount,
                          const char *const *Texts, const char *const *Names) {
  if (!Created)
    return Status::InvalidProgram;
  if (!Source || HeaderCount < 0 || (HeaderCount && (!Texts || !Names)))
    return Status::InvalidInput;
  auto P = std::make_unique<Program>();
  P->Input.Name = Name && *Name ? Name : "default_program";
  P->Input.Text = Source;
  StringSet<> Seen;
  for (int I = 0; I < HeaderCount; ++I) {
    if (!Texts[I] || !Names[I] || !Seen.insert(Names[I]).second)
      return Status::InvalidInput;
    P->Input.Headers.push_back({Names[I], Texts[I]});
  }
  *Created = P.release();
  return Status::Success;
}

Status nvrtcDestroyProgram(Program **P) {
  if (!P || !*P)
    return Status::InvalidProgram;
  delete std::exchange(*P, nullptr);
  return Status::Success;
}

Status nvrtcCompileProgram(Program *P, int Count, const char *const *Options) {
  if (!P)
    return Status::InvalidProgram;
  if (Count < 0)
    return Status::InvalidInput;
  if (Count && !Options)
    return Status::InvalidOption;
  ArrayRef<const char *> Words(Options, Count);
  return is_contained(Words, nullptr) ? Status::InvalidInput
                                      : P->compile(Words);
}

Status nvrtcGetPTXSize(Program *P, size_t *Size) {
  return getSize(P, &Program::PTX, Form::Text, Size);
}
Status nvrtcGetPTX(Program *P, char *Bytes) {
  return getBytes(P, &Program::PTX, Form::Text, Bytes);
}
Status nvrtcGetCUBINSize(Program *P, size_t *Size) {
  return getSize(P, &Program::Cubin, Form::Binary, Size);
}
Status nvrtcGetCUBIN(Program *P, char *Bytes) {
  return getBytes(P, &Program::Cubin, Form::Binary, Bytes);
}
Status nvrtcGetProgramLogSize(Program *P, size_t *Size) {
  return getSize(P, &Program::Log, Form::Text, Size);
}
Status nvrtcGetProgramLog(Program *P, char *Bytes) {
  return getBytes(P, &Program::Log, Form::Text, Bytes);
}
Status nvrtcGetLTOIRSize(Program *P, size_t *Size) {
  return getSize(P, &Program::LTOIR, Form::Binary, Size);
}
Status nvrtcGetLTOIR(Program *P, char *Bytes) {
  return getBytes(P, &Program::LTOIR, Form::Binary, Bytes);
}
// CUDA 12 also has these names for the two above.
Status nvrtcGetNVVMSize(Program *P, size_t *Size) {
  return nvrtcGetLTOIRSize(P, Size);
}
Status nvrtcGetNVVM(Program *P, char *Bytes) { return nvrtcGetLTOIR(P, Bytes); }
Status nvrtcGetTileIRSize(Program *P, size_t *Size) {
  return getSize(P, &Program::TileIR, Form::Binary, Size);
}
Status nvrtcGetTileIR(Program *P, char *Bytes) {
  return getBytes(P, &Program::TileIR, Form::Binary, Bytes);
}
Status nvrtcGetBundledHeadersInfo(void *Info, const char **Log) {
  return askNvidia(__func__, Log, Info);
}
Status nvrtcInstallBundledHeaders(const char *Path, unsigned Flags,
                                  const char **Log) {
  return askNvidia(__func__, Log, Path, Flags);
}
Status nvrtcRemoveBundledHeaders(const char *Path, const char **Log) {
  return askNvidia(__func__, Log, Path);
}
Status nvrtcGetOptiXIRSize(Program *P, size_t *Size) {
  return getSize(P, &Program::OptiXIR, Form::Binary, Size);
}
Status nvrtcGetOptiXIR(Program *P, char *Bytes) {
  return getBytes(P, &Program::OptiXIR, Form::Binary, Bytes);
}

Status nvrtcAddNameExpression(Program *P, const char *Expression) {
  if (Status S = check(P, Expression); S != Status::Success)
    return S;
  if (P->Compiled)
    return Status::NoNameExpressionsAfterCompilation;
  P->Names.push_back({Expression});
  return Status::Success;
}

Status nvrtcGetLoweredName(Program *P, const char *Expression,
                           const char **Lowered) {
  if (Status S =
          check(P, Expression ? static_cast<const void *>(Lowered) : nullptr);
      S != Status::Success)
    return S;
  if (!P->Compiled)
    return Status::NoLoweredNamesBeforeCompilation;
  auto Found = find_if(P->Names, [&](const Program::Name &Name) {
    return Name.Expression == Expression;
  });
  *Lowered = nullptr;
  if (Found == P->Names.end() || Found->Lowered.empty())
    return Status::NameExpressionNotValid;
  *Lowered = Found->Lowered.c_str();
  return Status::Success;
}

Status nvrtcSetFlowCallback(Program *P, int (*Callback)(void *, void *),
                            void *Payload) {
  Status S = check(P, reinterpret_cast<const void *>(Callback));
  if (S == Status::Success) {
    P->FlowCallback = Callback;
    P->FlowPayload = Payload;
  }
  return S;
}

Status nvrtcGetPCHHeapSize(size_t *Size) {
  if (!Size)
    return Status::InvalidInput;
  *Size = PCHHeapSize;
  return Status::Success;
}

Status nvrtcSetPCHHeapSize(size_t Size) {
  PCHHeapSize = Size;
  return Status::Success;
}

Status nvrtcGetPCHCreateStatus(Program *P) {
  return P ? Status::NoPCHCreateAttempted : Status::InvalidProgram;
}
Status nvrtcGetPCHHeapSizeRequired(Program *P, size_t *Size) {
  Status S = check(P, Size);
  if (S == Status::Success)
    *Size = 0;
  return S;
}

} // extern "C"
