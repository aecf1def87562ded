# rattler-build build --recipe tools/conda
package:
  name: ptxlower
  version: 0.2.0

source:
  path: ../..

build:
  script: |
    cmake -G Ninja -B conda-build $CMAKE_ARGS -DCMAKE_INSTALL_PREFIX=$PREFIX -DCMAKE_INSTALL_LIBDIR=lib \
      -DCMAKE_PREFIX_PATH=$PREFIX -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ \
      -DPTXLOWER_BUILD_TESTS=OFF -DPTXLOWER_PORTABLE=ON
    cmake --build conda-build --target install/strip

requirements:
  build: [clangxx 22.*, lld 22.*, cmake, ninja, sysroot_linux-64 2.28.*]
  # These are linked in, so the package does not need them.
  host: [clangdev 22.*, llvmdev 22.*, zlib, zstd-static]
  ignore_run_exports:
    from_package: [clangdev, llvmdev, zstd-static]
  run: [__glibc >=2.28, cuda-cccl, cuda-cudart-dev, cuda-cudart-static, cuda-nvcc, cuda-version >=12.8]

tests:
  - script:
      - echo '__global__ void k() {} int main() {}' > k.cu
      - PTXLOWER_FALLBACK=0 ptxlower-nvcc -ccbin $CXX k.cu

about:
  summary: A drop-in nvcc and NVRTC that rebuild CUDA code sooner
  license: Apache-2.0 WITH LLVM-exception
  license_file: LICENSE
