//===- TimeKernels.cpp - time-kernels FOLDER ------------------------------===//

// Times each launch that kernel_times.py listed in FOLDER/launches.txt.

#include "GPU.h"
#include <algorithm>
#include <fstream>
#include <random>

using namespace gpu;

static constexpr size_t BufferBytes = size_t(256) << 20;

static uint64_t deviceBuffer() {
  uint64_t Address = 0;
  call("cuMemAlloc_v2", &Address, BufferBytes);
  return Address;
}

int main(int Argc, char **Argv) {
  if (open() < 90)
    stop(Unsupported, "the kernels need sm_90");
  std::string Folder = Argc > 1 ? Argv[1] : ".";

  // Without bit 6 in any byte, no floating-point type has a NaN.
  std::vector<uint32_t> Noise(BufferBytes / 4);
  std::generate(Noise.begin(), Noise.end(),
                [Dice = std::mt19937(Noise.size())]() mutable {
                  return Dice() & 0xbfbfbfbf;
                });
  uint64_t A = deviceBuffer();
  uint64_t B = deviceBuffer();
  uint64_t Out = deviceBuffer();
  for (uint64_t Input : {A, B})
    call("cuMemcpyHtoD_v2", Input, Noise.data(), BufferBytes);
  void *Begin = nullptr;
  void *End = nullptr;
  call("cuEventCreate", &Begin, 0U);
  call("cuEventCreate", &End, 0U);

  std::ifstream Launches(Folder + "/launches.txt");
  std::string File;
  std::string Name;
  Shape S;
  int Size = 0;
  while (Launches >> File >> Name >> S.GridX >> S.GridY >> S.BlockX >>
         S.BlockY >> Size) {
    Kernel K(std::string(Folder).append("/").append(File), Name);
    std::vector<float> Milliseconds(11);
    for (float &Time : Milliseconds) {
      call("cuMemsetD32_v2", Out, 0U, BufferBytes / 4);
      call("cuEventRecord", Begin, nullptr);
      K.start(S, A, B, Out, Size);
      call("cuEventRecord", End, nullptr);
      call("cuEventSynchronize", End);
      call("cuEventElapsedTime", &Time, Begin, End);
    }
    std::sort(Milliseconds.begin(), Milliseconds.end());
    std::printf("%-18s %-24s %10.1f us\n", Name.c_str(), File.c_str(),
                Milliseconds[Milliseconds.size() / 2] * 1000);
  }
}
