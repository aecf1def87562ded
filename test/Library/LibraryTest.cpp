//===- LibraryTest.cpp - ptxlower::Compiler, as a client sees it ----------===//

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ptxlower/Compiler.h>
#include <sys/stat.h>
#include <thread>

using namespace ptxlower;

#define CHECK(Condition)                                                       \
  if (!(Condition)) {                                                          \
    std::printf("line %d: %s\n", __LINE__, #Condition);                        \
    std::exit(1);                                                              \
  }

static bool has(const std::string &Text, const std::string &Part) {
  return Text.find(Part) != std::string::npos;
}

static void compilesFromMemory(const Compiler &C, int Number) {
  std::string Value = std::to_string(7000 + Number);
  Result R = C.compile(
      {"k.cu",
       "#include \"value.h\"\n__global__ void k(int *p) { *p = VALUE; }",
       {Number % 2 ? "-arch=sm_80" : "-arch=sm_90"},
       {{"value.h", "#include <more/value.h>"},
        {"more/value.h", "#define VALUE " + Value}}});
  CHECK(R.Succeeded && R.Diagnostics.empty() && R.Log.empty());
  CHECK(has(R.Output, Value) &&
        has(R.Output, Number % 2 ? ".target sm_80" : ".target sm_90"));
}

static void reportsDiagnostics(const Compiler &C) {
  Result R = C.compile(
      {"k.cu",
       "#include <bad.h>\n__global__ void k() { int unused; }",
       {"-Wall"},
       {{"bad.h", "\n__device__ void f() { __nvvm_bar_sync(16); }"}}});
  CHECK(!R.Succeeded && !R.Crashed && R.Output.empty() && has(R.Log, "error:"));
  const Diagnostic &First = R.Diagnostics.at(0);
  CHECK(First.Level == Diagnostic::Severity::Error && First.File == "bad.h" &&
        First.Line == 2 && First.Column == 39);

  R = C.compile({"k.cu", "__global__ void k() { int unused; }", {"-Wall"}, {}});
  CHECK(R.Succeeded && R.Diagnostics.at(0).Flag == "-Wunused-variable");
}

static void survives(const Compiler &C) {
  CHECK(C.compile({"k.cu", "#pragma clang __debug llvm_fatal_error\n", {}, {}})
            .Crashed);
  CHECK(has(C.compile({"k.cu", "", {"-arch=sm_1"}, {}}).Log, "unknown target"));
  CHECK(has(C.compile({"absent.cu", std::nullopt, {}, {}}).Log, "cannot read"));
}

static void compilesIR(const Compiler &C) {
  Result R =
      C.compile({"k.ll",
                 "define ptx_kernel void @k() { fence acquire\n ret void }",
                 {},
                 {}});
  CHECK(has(R.Output, "fence.acq_rel.sys"));
  CHECK(has(C.assemble(R.Output, {}).Output, "\177ELF"));
}

static Result compileLoop(const Compiler &C, std::vector<std::string> Options) {
  return C.compile({"k.cu",
                    "__global__ void k(volatile int *p) {"
                    "  for (int i = 0; i < 9; ++i) *p = i; }",
                    std::move(Options),
                    {}});
}

static void keepsOptionsToOneCompile(const Compiler &C) {
  std::string Plain = compileLoop(C, {}).Output;
  Result Rolled = compileLoop(C, {"-mllvm", "-unroll-full-max-count=1",
                                  "-mllvm", "-unroll-max-count=1"});
  CHECK(Rolled.Succeeded && has(Rolled.Output, "bra") && !has(Plain, "bra"));
  CHECK(has(compileLoop(C, {"-mllvm", "-no-such-option"}).Log, "bad -mllvm"));
  CHECK(compileLoop(C, {}).Output == Plain);
}

static void neitherPrintsNorExits(const Compiler &C) {
  Result Version = compileLoop(C, {"-mllvm", "--version"});
  CHECK(!Version.Succeeded && !Version.Crashed &&
        has(Version.Log, "LLVM version"));
  Result Verbose = compileLoop(C, {"-v"});
  CHECK(Verbose.Succeeded && has(Verbose.Log, "search starts here"));
  CHECK(has(compileLoop(C, {"-ftime-report"}).Log, "needs clang itself"));
}

static void hostHandler(int) { std::_Exit(2); }

/// The compile waits for a header, a pipe, while the host installs its handler.
static void keepsTheHostsHandler(const Compiler &C, const std::string &Pipe) {
  CHECK(mkfifo(Pipe.c_str(), 0600) == 0);
  std::thread Compiling([&] {
    CHECK(C.compile({"k.cu", "int x;\n#include \"" + Pipe + "\"\n", {}, {}})
              .Succeeded);
  });
  std::FILE *Header = std::fopen(Pipe.c_str(), "w");
  CHECK(std::signal(SIGSEGV, hostHandler) != SIG_DFL);
  std::fclose(Header);
  Compiling.join();
  CHECK(std::signal(SIGSEGV, SIG_DFL) == hostHandler);
}

int main(int, char **Argv) {
  Compiler C;
  keepsTheHostsHandler(C, Argv[1]);
  std::vector<std::thread> Threads;
  Threads.reserve(4);
  for (int Thread = 0; Thread < 4; ++Thread)
    Threads.emplace_back([&C, Thread] {
      reportsDiagnostics(C);
      survives(C);
      compilesIR(C);
      keepsOptionsToOneCompile(C);
      neitherPrintsNorExits(C);
      for (int Number = 0; Number < 20; ++Number)
        compilesFromMemory(C, Thread * 100 + Number);
    });
  for (std::thread &Thread : Threads)
    Thread.join();
}
