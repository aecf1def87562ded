//===- Main.cpp - execution-tests [NAME [FOLDER]] -------------------------===//

// Runs the named test. With no name, prints the GPU's compute capability; with
// --list, the names. The PTX comes from the folder, or from beside the program.

#include "Tests.h"
#include <filesystem>
#include <map>

static std::filesystem::path Folder;

gpu::Kernel load(const std::string &File, const std::string &Name, int SM) {
  int Present = gpu::open();
  // The PTX for sm_90a runs on no later GPU.
  if (SM == 90 ? Present != SM : Present < SM)
    gpu::stop(gpu::Unsupported, "needs sm_" + std::to_string(SM));
  return {Folder / ("sm_" + std::to_string(SM) + ".ptx") / (File + ".ptx"),
          Name};
}

int main(int Argc, char **Argv) {
  const std::map<std::string, void (*)()> Tests = {
      {"atomics", testAtomics},
      {"wide-atomics", testWideAtomics},
      {"message-passing", testMessagePassing},
      {"wmma", testWMMA},
      {"wmma-gemm", testWMMAGemm},
      {"tma-gemm", testTMAGemm},
      {"multicast-gemm", testMulticastGemm},
      {"attention", testAttention},
      {"zero-fill", testZeroFill},
      {"barrier-reductions", testBarrierReductions},
      {"halves", testHalves},
      {"histogram", testHistogram},
      {"cluster", testCluster}};
  std::string Name = Argc > 1 ? Argv[1] : "";
  if (Name == "--list") {
    for (const auto &Test : Tests)
      std::puts(Test.first.c_str());
    return 0;
  }
  Folder = Argc > 2
               ? Argv[2]
               : std::filesystem::read_symlink("/proc/self/exe").parent_path();
  int SM = gpu::open();
  if (Name.empty()) {
    std::printf("sm_%d\n", SM);
    return 0;
  }
  expect(Tests.count(Name), "no test is named " + Name);
  Tests.at(Name)();
  std::puts("passed");
}
