"""Compiles a kernel to a cubin through CuPy, and prints which NVRTC did it."""

import sys
from pathlib import Path

from cupy._core.core import assemble_cupy_compiler_options
from cupy.cuda import compiler

SOURCE = """
#include <cupy/carray.cuh>
#include <cupy/complex.cuh>
#include <cooperative_groups.h>
#include <cub/block/block_reduce.cuh>
#include <type_traits>
extern "C" __global__ void total(const float16 *values, float *sum) {
  __shared__ cub::BlockReduce<float, 64>::TempStorage room;
  float own = sinf(values[cooperative_groups::this_thread_block().thread_rank()]);
  atomicAdd(sum, cub::BlockReduce<float, 64>(room).Sum(own));
}
"""
options = (*assemble_cupy_compiler_options(("-std=c++17",)), "-arch=sm_90", "-default-device")
binary, _ = compiler._NVRTCProgram(SOURCE, "kern.cu", method="cubin").compile(options)
assert binary.startswith(b"\x7fELF") and b"total" in binary
maps = Path("/proc/self/maps").read_text().splitlines()
print(*sys.argv[1:], *{line.split()[-1] for line in maps if "libnvrtc" in line})
