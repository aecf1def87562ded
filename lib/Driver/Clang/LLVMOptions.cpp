//===- LLVMOptions.cpp - Confines LLVM's options to one compile -----------===//

#include "Driver/Clang/LLVMOptions.h"
#include "Frontend/Backend.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;

namespace ptxlower {

/// Clang's driver gives this to every compile for a GPU.
static constexpr const char *Usual = "-enable-memcpyopt-without-libcalls";

static Error parse(ArrayRef<std::string> Options) {
  cl::ResetAllOptionOccurrences();
  std::vector<const char *> Words = {"ptxlower"};
  for (const std::string &Option : Options)
    Words.push_back(Option.c_str());
  std::string Complaint;
  raw_string_ostream OS(Complaint);
  bool Parsed = cl::ParseCommandLineOptions(static_cast<int>(Words.size()),
                                            Words.data(), "", &OS);
  return Parsed ? Error::success()
                : createStringError("bad -mllvm option: " +
                                    StringRef(Complaint).trim());
}

static void restoreDefaults() {
  cantFail(parse(std::string(Usual)));
  setBackendDefaults();
}

Error LLVMOptions::apply(const clang::CompilerInvocation &CC1) {
  const std::vector<std::string> &Given = CC1.getFrontendOpts().LLVMArgs;
  // The host's compile has a process of its own, and LLVM's own defaults.
  if (!CC1.getLangOpts().CUDAIsDevice)
    return Given.empty() ? Error::success() : parse(Given);
  static std::shared_mutex Mutex;
  static std::once_flag Once;
  std::call_once(Once, [] {
    cl::getRegisteredOptions().lookup(Usual + 1)->addOccurrence(0, Usual, "");
    setBackendDefaults();
  });
  // Clang's backend turns the last two into options as well.
  if (Given == std::vector<std::string>{Usual} &&
      CC1.getCodeGenOpts().DebugPass.empty() &&
      CC1.getCodeGenOpts().LimitFloatPrecision.empty()) {
    Shared = std::shared_lock(Mutex);
    return Error::success();
  }
  Alone = std::unique_lock(Mutex);
  Error Failure = parse(Given);
  setBackendDefaults();
  return Failure;
}

LLVMOptions::~LLVMOptions() {
  if (Alone)
    restoreDefaults();
}

} // namespace ptxlower
