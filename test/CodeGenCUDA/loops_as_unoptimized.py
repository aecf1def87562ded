"""Loops of the shapes that tuning passes look at compute what they do at -O0.

One thread of each kernel runs on the CPU. A barrier there notes the state of memory.
"""
# RUN: %python %s

import ctypes
import itertools
import os
import re

import tools

PRELUDE = """
__shared__ int tile[256];
extern "C" __device__ void note_barrier(int *p) { p[2] = p[2] * 31u + p[3] + tile[0] + 3u * tile[1]; }
"""
SWAP = """int x = 1;
for ({kind} i = {first}; {test}; ++i) {{
  tile[i & 1] = x;
  __syncthreads();
  if ({skip}) x += q[x & 63];
  {tail}
}}
p[0] = x;"""
NEST = """for ({kind} i = {first}; i {test} n; ++i) {{
  int ticket = atomicAdd(p + {counter}, 1) & 3;
  while (ticket--) ((volatile int *)p)[8 + (p[1] & 7)] += {value};
  {store}
}}"""
WALK = """unsigned x = 0;
#pragma unroll 1
for (int i = 0; i < 256; ++i) tile[i] = i * n;
#pragma unroll {count}
for (int i = {first}; i < 120; i += {step}) x = x * 3 + tile[i * {scale}] + {extra};
p[0] = x;"""


def variants(pattern, **choices):
    return [
        pattern.format(**dict(zip(choices, values)))
        for values in itertools.product(*choices.values())
    ]


BODIES = [
    *variants(SWAP, kind=["int"], first=[0, 1, -3], test=["i <= n", "i < n"],
              skip=["i < n", "i >= n", "i + 1 < n", "i + 2 < n", "(unsigned)i < n", "i != n"], tail=["", "p[3] = x;"]),
    *variants(NEST, kind=["int", "long"], first=[0, 2], test=["<", "<="], counter=[0, 1, 5], value=["ticket"],
              store=["q[i] = p[4];", "q[i] = i;", "p[32 + i] = 9; if (p[1] == 12) break;"]),
    *variants(WALK, count=[1, 4], first=[0, 3], step=[1, 3], scale=[1, 2], extra=["1", "i", "tile[i + 9]", "q[i]"]),
]  # fmt: skip
SOURCE = PRELUDE + "".join(
    f'extern "C" __global__ void k{index}(int *p, int *q, int n) {{\n{body}\n}}\n'
    for index, body in enumerate(BODIES)
)


def on_cpu(level):
    ir = tools.compile_text(
        "driver",
        SOURCE,
        "sm_90",
        level,
        "-rdc=true",
        "--keep-ir",
        "-fno-discard-value-names",
        "--emit=llvm",
    ).stdout
    portable = re.sub(
        r"call void @llvm.nvvm.barrier\S*\(i32 0\)", "call void @note_barrier(ptr %p)", ir
    )
    portable = re.sub("ptx_kernel|dso_local", "", portable)
    portable = re.sub(r"\] undef, align", "] zeroinitializer, align", portable)
    return ir, tools.load_on_cpu(
        re.sub(r"^declare .*llvm.nvvm.*", "", portable, flags=re.MULTILINE)
    )


def outcome(library, index, n):
    p, q = ((ctypes.c_int * 128)(*range(128)) for _ in range(2))
    library[f"k{index}"](p, q, n)
    return list(p), list(q)


(optimized, ours), (_, reference) = tools.in_parallel(on_cpu, ["-O3", "-O0"])
assert ".epil" in optimized or "PTXLOWER_FLAGS" in os.environ, "no loop was reshaped"
faults = [
    f"n = {n}:\n{body}"
    for index, body in enumerate(BODIES)
    for n in (-5, -3, -1, 0, 1, 2, 3, 8, 21)
    if outcome(ours, index, n) != outcome(reference, index, n)
]
tools.finish(faults, f"{len(BODIES)} kernels")
