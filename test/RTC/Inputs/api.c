// Prints what NVRTC's API answers. The output must be the same for each library.

#include <nvrtc.h>
#include <stdio.h>
#include <string.h>

#define SHOW(call) printf("%s: %s\n", #call, nvrtcGetErrorString(call))

static char Text[1 << 20];

static void showOutputs(nvrtcProgram P) {
  size_t Size = 0;
  SHOW(nvrtcGetCUBINSize(P, &Size));
  printf("cubin: %d\n",
         Size && !nvrtcGetCUBIN(P, Text) && !memcmp(Text, "\177ELF", 4));
  SHOW(nvrtcGetPTXSize(P, &Size));
  SHOW(nvrtcGetPTX(P, Text));
  printf("size counts the NUL: %d\n", Size == strlen(Text) + 1);
  for (const char *Entry = Text; (Entry = strstr(Entry, ".entry ")); ++Entry)
    printf("%.*s\n", (int)strcspn(Entry, "("), Entry);
}

static void queries(void) {
  int Major = 0, Minor = 0, Numbers[64];
  SHOW(nvrtcVersion(&Major, &Minor));
  printf("version %d\n", Major);
  SHOW(nvrtcVersion(NULL, &Minor));
  SHOW(nvrtcGetNumSupportedArchs(NULL));
  SHOW(nvrtcGetSupportedArchs(NULL));
  SHOW(nvrtcGetNumSupportedArchs(&Major));
  SHOW(nvrtcGetSupportedArchs(Numbers));
  for (int I = 0; I < Major; ++I)
    printf("sm_%d\n", Numbers[I]);
  for (int Code = 0; Code < 18; ++Code)
    puts(nvrtcGetErrorString((nvrtcResult)Code));
  puts(nvrtcGetErrorString((nvrtcResult)31));
}

static void badArguments(void) {
  nvrtcProgram P = NULL;
  size_t Size = 0;
  const char *Name = NULL;
  SHOW(nvrtcCreateProgram(NULL, "", "", 0, NULL, NULL));
  SHOW(nvrtcCreateProgram(&P, NULL, "", 0, NULL, NULL));
  SHOW(nvrtcCreateProgram(&P, "", "", 1, NULL, NULL));
  SHOW(nvrtcCreateProgram(&P, "", "", -1, NULL, NULL));
  SHOW(nvrtcDestroyProgram(NULL));
  SHOW(nvrtcCompileProgram(NULL, 0, NULL));
  SHOW(nvrtcGetPTXSize(NULL, &Size));
  SHOW(nvrtcGetProgramLog(NULL, Text));
  SHOW(nvrtcAddNameExpression(NULL, "k"));

  SHOW(nvrtcCreateProgram(&P, "", NULL, 0, NULL, NULL));
  SHOW(nvrtcCompileProgram(P, 1, NULL));
  SHOW(nvrtcCompileProgram(P, -1, NULL));
  SHOW(nvrtcAddNameExpression(P, NULL));
  SHOW(nvrtcGetLoweredName(P, "k", &Name));
  showOutputs(P);
  SHOW(nvrtcCompileProgram(P, 0, NULL));
  SHOW(nvrtcGetPTXSize(P, NULL));
  SHOW(nvrtcGetPTX(P, NULL));
  SHOW(nvrtcGetCUBIN(P, NULL));
  SHOW(nvrtcGetProgramLog(P, NULL));
  SHOW(nvrtcGetLTOIRSize(P, &Size));
  SHOW(nvrtcGetLTOIR(P, Text));
  SHOW(nvrtcGetOptiXIRSize(P, &Size));
  SHOW(nvrtcGetLoweredName(P, NULL, &Name));
  SHOW(nvrtcGetPCHCreateStatus(P));
  SHOW(nvrtcAddNameExpression(P, "k"));
  SHOW(nvrtcDestroyProgram(&P));
  SHOW(nvrtcDestroyProgram(&P));
}

static void compile(const char *Source, const char *Option, const char *InLog) {
  const char *Header = "#define FROM_HEADER 1\n", *Name = "dir/header.h";
  nvrtcProgram P = NULL;
  nvrtcCreateProgram(&P, Source, "k.cu", 1, &Header, &Name);
  printf("%s [%s]: %s\n", Source, Option ? Option : "",
         nvrtcGetErrorString(nvrtcCompileProgram(P, Option != NULL, &Option)));
  nvrtcGetProgramLog(P, Text);
  printf("log has '%s': %d\n", InLog, strstr(Text, InLog) != NULL);
  showOutputs(P);
  nvrtcDestroyProgram(&P);
}

static void options(void) {
  const char *Each[] = {"-arch=sm_90",      "--gpu-architecture=compute_80",
                        "-arch=sm_13",      "-std=c++20",
                        "--std=c++98",      "-dc",
                        "-rdc=true",        "-rdc=maybe",
                        "-lineinfo",        "-G",
                        "--ftz=true",       "-fmad=false",
                        "--prec-div=false", "-prec-sqrt=false",
                        "--use_fast_math",  "--maxrregcount=32",
                        "--no-such-option", "-O3",
                        "-I /nowhere",      "-UX"};
  for (size_t I = 0; I < sizeof Each / sizeof *Each; ++I)
    compile("__global__ void k(float *p) { *p = sqrtf(*p); }", Each[I], "");
  compile("int x = X;", "-DX=;", "k.cu(1): error");
  compile("__device__ int x = X;", "--define-macro=X=1", "");
  compile("__device__ int x = FROM_HEADER;", "--pre-include=dir/header.h", "");
  compile(
      "int f() { return threadIdx.x; } __global__ void k(int *p) { *p = f(); }",
      "-default-device", "");
  compile("\n#include <stdio.h>", NULL, "open source file \"stdio.h\"");
  compile("\n#include <cmath>", NULL, "k.cu(2): catastrophic error");
  compile("typedef long long int64_t; typedef unsigned long long "
          "uint64_t;\n#ifndef __CUDACC_RTC__\n#error\n#endif\n"
          "__global__ void k(int *p) { for (int i : {1, 2}) printf(\"%d\", "
          "std::move(i)); assert(p != NULL); }",
          NULL, "");
}

static void names(void) {
  const char *Expressions[] = {"k<int, 2>", "&space::plain", "&table",
                               "&value<float>", "never added"};
  const char
      *Header = "template <class T, int N> __global__ void k(T *p) { *p = N; }",
      *Name = "k.h", *Option = "-arch=sm_90";
  nvrtcProgram P = NULL;
  nvrtcCreateProgram(&P,
                     "#include \"k.h\"\nnamespace space { __global__ void "
                     "plain(); }\n__constant__ int table[4];\n"
                     "template <class T> __device__ T value;\n__global__ void "
                     "space::plain() {}",
                     "k.cu", 1, &Header, &Name);
  for (int I = 0; I < 4; ++I)
    nvrtcAddNameExpression(P, Expressions[I]);
  SHOW(nvrtcCompileProgram(P, 1, &Option));
  for (int I = 0; I < 5; ++I) {
    const char *Lowered = "";
    SHOW(nvrtcGetLoweredName(P, Expressions[I], &Lowered));
    puts(Lowered ? Lowered : "null");
  }
  showOutputs(P);
  nvrtcDestroyProgram(&P);

  nvrtcCreateProgram(&P, "", "k.cu", 0, NULL, NULL);
  nvrtcAddNameExpression(P, "missing<int>");
  SHOW(nvrtcCompileProgram(P, 0, NULL));
  nvrtcDestroyProgram(&P);
}

static int stop(void *Payload, void *Reserved) {
  return *(int *)Payload && !Reserved;
}

static void controls(void) {
  nvrtcProgram P = NULL;
  size_t Size = 0;
  SHOW(nvrtcGetPCHHeapSize(NULL));
  SHOW(nvrtcSetPCHHeapSize(1 << 24));
  SHOW(nvrtcGetPCHHeapSize(&Size));
  printf("heap %zu\n", Size);
  for (int Stops = 0; Stops < 2; ++Stops) {
    nvrtcCreateProgram(&P, "__global__ void k() {}", "k.cu", 0, NULL, NULL);
    SHOW(nvrtcSetFlowCallback(P, NULL, NULL));
    SHOW(nvrtcSetFlowCallback(P, stop, &Stops));
    SHOW(nvrtcCompileProgram(P, 0, NULL));
    SHOW(nvrtcGetProgramLogSize(P, &Size));
    SHOW(nvrtcGetOptiXIR(P, Text));
    SHOW(nvrtcGetPCHHeapSizeRequired(P, NULL));
    nvrtcDestroyProgram(&P);
  }
  const char *Twice[] = {"same.h", "same.h"};
  SHOW(nvrtcCreateProgram(&P, "", "k.cu", 2, Twice, Twice));
}

int main(void) {
  queries();
  badArguments();
  options();
  names();
  controls();
}
