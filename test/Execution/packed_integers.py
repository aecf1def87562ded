"""Every SIMD intrinsic gives nvcc's result, for all pairs of edge values in each lane."""
# RUN: %on-each-device %python %s

import itertools
import random
import re
import struct

import gpu

import tools

header = next(tools.LLVM_BIN.glob("../lib/clang/*/include/__clang_cuda_device_functions.h"))
found = dict(re.findall(r"unsigned int (__v[a-z]+[24])\(([^)]*)\)", header.read_text()))
calls = [f"{name}({'a, b' if ',' in parameters else 'a'})" for name, parameters in found.items()]
assert len(calls) > 80
SOURCE = f"""extern "C" __global__ void k(const uint2 *in, unsigned *out) {{
  unsigned i = blockIdx.x * 32 + threadIdx.x, a = in[i].x, b = in[i].y;
  out += i * {len(calls)};
  {"".join(f"*out++ = {call};" for call in calls)}
}}"""

dice = random.Random(0)
pairs = []
for bits in (8, 16):
    top = 1 << bits - 1
    edges = list(
        itertools.product([0, 1, 2, top - 1, top, top + 1, 2 * top - 2, 2 * top - 1], repeat=2)
    )
    for _ in range(4):
        lanes = [dice.sample(edges, len(edges)) for _ in range(32 // bits)]
        pairs += [
            [sum(lane[side] << i * bits for i, lane in enumerate(word)) for side in (0, 1)]
            for word in zip(*lanes)
        ]
pairs += [[dice.getrandbits(32), dice.getrandbits(32)] for _ in range(256)]


def results(compiler):
    ptx = tools.compile_text(compiler, SOURCE, "sm_80").stdout
    tools.assemble(ptx, "sm_80")
    inputs = b"".join(struct.pack("2I", *pair) for pair in pairs)
    output = gpu.Module(ptx).run(
        "k", inputs, bytes(4 * len(calls) * len(pairs)), blocks=len(pairs) // 32
    )[1]
    return [value for (value,) in struct.iter_unpack("I", output)]


faults = {
    call: f"{call} of {a:#x}, {b:#x} is {ours:#x}, and {theirs:#x} with nvcc"
    for ((a, b), call), ours, theirs in zip(
        itertools.product(pairs, calls), results("ptxlower-nvcc"), results("nvcc")
    )
    if ours != theirs
}
tools.finish(list(faults.values()), f"{len(calls)} intrinsics")
