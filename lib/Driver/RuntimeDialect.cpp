//===- RuntimeDialect.cpp - The headers behind NVRTC's dialect ------------===//

#include "Driver/RuntimeDialect.h"
#include "Headers/Embedded.h"

using namespace llvm;

namespace ptxlower {

/// Gives the prelude a stand-in, and the program whatever comes next in the
/// search path.
static std::string standIn(StringRef Name) {
  return ("#ifdef __PTXLOWER_RTC_READY\n#include_next <" + Name +
          ">\n#else\n#include <__ptxlower_rtc.h>\n#endif\n")
      .str();
}

/// The real header \p Name, read with another definition of \p Macro.
static std::string withMacro(StringRef Name, StringRef Macro,
                             StringRef Definition, StringRef Before = "") {
  return (Before + "#pragma push_macro(\"" + Macro + "\")\n#undef " + Macro +
          "\n" + Definition + "#include_next <" + Name +
          ">\n#pragma pop_macro(\"" + Macro + "\")\n")
      .str();
}

static std::vector<Header> makeHeaders() {
  std::vector<Header> Headers;
  auto Add = [&](StringRef Name, std::string Text) {
    Headers.push_back({(RuntimeHeaderFolder + Name).str(),
                       "#pragma clang system_header\n" + std::move(Text)});
  };
  Add("__ptxlower_rtc.h", headerForRuntimeDialect().str());
  for (StringRef Name :
       {"assert.h", "climits", "cmath", "crt/host_runtime.h", "cstdlib",
        "ctype.h", "cuda.h", "curand_mtgp32_kernel.h", "features.h", "limits",
        "limits.h", "math.h", "new", "stddef.h", "stdint.h", "stdlib.h",
        "string.h", "time.h", "utility"})
    Add(Name, standIn(Name));
  // Without this macro, the file holds the host's versions of the functions.
  Add("crt/math_functions.hpp",
      "#ifdef __CUDACC__\n#include_next <crt/math_functions.hpp>\n#endif\n");
  // These would leave their definitions to a library inside NVRTC.
  for (StringRef Name :
       {"cuda_fp16.h", "cuda_bf16.h", "cuda_fp8.h", "cuda_fp6.h", "cuda_fp4.h"})
    Add(Name, withMacro(Name, "__CUDACC_VER_MAJOR__",
                        "#define __CUDACC_VER_MAJOR__ 11\n"));
  Add("mma.h", withMacro("mma.h", "__CUDACC_RTC__", "",
                         "#include <cuda_fp16.h>\n#include <cuda_bf16.h>\n"));
  // For NVRTC, this asserts on a null pointer's member, which is no constant.
  constexpr StringLiteral Barrier = "cuda/__barrier/barrier_block_scope.h";
  Add(Barrier,
      withMacro(Barrier, "static_assert",
                "#define static_assert(...) static_assert(true, \"\")\n"));
  return Headers;
}

ArrayRef<Header> runtimeHeaders() {
  static const std::vector<Header> Headers = makeHeaders();
  return Headers;
}

} // namespace ptxlower
