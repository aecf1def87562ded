"""What clients' programs lean on: standard headers, late includes, and faulty templates."""
# RUN: rm -rf %t && env PTXLOWER_CACHE_DIR=%t/cache PTXLOWER_NVRTC_RECORD=%t/record %python %s

import json
import os
import re
from pathlib import Path

import nvrtc

library = nvrtc.Library(nvrtc.OURS)


def thrice(source, *options, headers=(), expressions=()):
    """Compiles cold, while the cache fills, and warm. All must agree."""
    call = nvrtc.Call(source, options, headers=headers, expressions=expressions)
    first, *others = (library.run(call) for _ in range(3))
    assert others == [first, first], (first, others)
    return first


def stored(answer):
    assert answer.status == 0, answer.log
    return re.findall(r"st\.global\.\w+\s+\[.*\], (\d+);", answer.ptx)


STANDARD = """
#include <array>
#include <cstdint>
#include <limits>
#include <tuple>
#include <type_traits>
#include <utility>
static_assert(std::is_same<std::uint8_t, unsigned char>::value, "");
__global__ void k(std::int32_t *p) {
  std::array<int, 2> a = {{std::numeric_limits<std::uint8_t>::max(), 7}};
  auto t = std::make_tuple(a[0], std::make_pair(a[1], 1));
  *p = std::get<0>(std::move(t)) + std::get<1>(t).first;
}"""
for standard in ("-std=c++17", "-std=c++20"):
    assert stored(thrice(STANDARD, standard)) == ["262"]
own = [("limits", "namespace std { enum { own = 41 }; }")]
SOURCE = "#include <limits>\n__global__ void k(int *p) { *p = std::own; }"
assert stored(thrice(SOURCE, headers=own)) == ["41"]

# A late include is cached with the declarations before it, and sees them.
LATE = "typedef {} T;\n#include <size.h>\n__global__ void k(int *p) {{ *p = Size + __LINE__; }}"
size = [("size.h", "constexpr int Size = 100 * sizeof(T);")]
os.environ["PTXLOWER_FLAGS"] = "no-result-cache"
assert stored(thrice(LATE.format("short"), headers=size)) == ["203"]
assert stored(thrice(LATE.format("double"), headers=size)) == ["803"]
assert "k.cu(1): error" in thrice(LATE.format("absent"), headers=size).log
os.environ["PTXLOWER_FLAGS"] = "cache-remarks no-result-cache"
log = library.run(nvrtc.Call(LATE.format("short"), headers=size)).log
assert log.strip().endswith("hit"), log
os.environ["PTXLOWER_FLAGS"] = "no-result-cache"

# NVRTC reads a template's body only when it is used.
FAULTY = [("faulty.h", "template <class T> __device__ int f(T) {\n return absent; }")]
SOURCE = '#include "faulty.h"\n__global__ void k(int *p) {{ *p = {}; }}'
assert stored(thrice(SOURCE.format("5"), headers=FAULTY)) == ["5"]
assert "faulty.h(2): error" in thrice(SOURCE.format("f(5)"), headers=FAULTY).log

# -default-device leaves NVIDIA's libraries alone.
SOURCE = """#include <cub/block/block_reduce.cuh>
#include <cuda/std/complex>
int twice(int n) { return 2 * n; }
__global__ void k(int *p) { *p = twice(cuda::std::complex<float>(3, 4).imag()); }"""
assert stored(thrice(SOURCE, "-default-device")) == ["8"]

# A function that no kernel reaches is left out, and the banner is where CuPy reads it.
answer = thrice("__device__ int unreached() { return 1; } __global__ void k() {}")
assert "unreached" not in answer.ptx
assert re.search(r"^// Cuda compilation tools, release 13\.\d+, V13", answer.ptx, re.MULTILINE)

answer = thrice("static __global__ void k() {}", "-rdc=true", "-arch=sm_90", expressions=["k"])
assert f".entry {answer.lowered[0]}(" in answer.ptx and answer.lowered[0].encode() in answer.cubin

# The recording of a compile gives the same result again.
last = max(Path(os.environ["PTXLOWER_NVRTC_RECORD"]).iterdir())
assert library.run(nvrtc.Call(**json.loads(last.read_text()))) == answer
