"""Matrix moves, match, read-only loads, mbarrier, st.async, red.async and bulk copies, by value."""
# RUN: %on-simulator %python %s

import random
import struct
from pathlib import Path

import gpu

import tools

data = random.Random(1).randbytes(512)
words, signed, halves = (struct.unpack(form, data) for form in ["128I", "128i", "256H"])
lanes = range(32)
transposed = [halves[i % 8 * 8 + i // 8] for i in range(64)]
# The number of blocks, and the words that the output starts with.
EXPECTED = {
    "store_matrices": (1, [words[4 * lane + matrix] for matrix in range(4) for lane in lanes]),
    "transpose": (1, [transposed[2 * i] | transposed[2 * i + 1] << 16 for i in lanes]),
    "match": (1, [-1] * 32 + [0] * 32 + [2] * 32),
    "read_only": (1, [*struct.unpack_from("32b", data), *halves[1:64:2], *[words[5]] * 32]),
    "store_async": (2, words[32:64] + words[:32]),
    "signed_maximum_async": (2, [max(signed[i], signed[32 + i]) for i in lanes] * 2),
    "bulk_to_peer": (2, words[32:64] + words[:32]),
    "bulk_unsigned_minimum": (2, [min(words[i], words[32 + i]) for i in lanes] * 2),
    "multicast": (2, words[64:96] * 2),
    "bulk_store_then_add": (1, [2 * word for word in words[:32]]),
}

source = (Path(__file__).parent / "Inputs/movement.cu").read_text()
faults = []
for compiler, level in [("ptxlower-nvcc", "-O3"), ("driver", "-O0"), ("nvcc", "-O3")]:
    ptx = tools.compile_text(compiler, source, "sm_90", level).stdout
    tools.assemble(ptx, "sm_90")
    module = gpu.Module(ptx)
    for name, (blocks, values) in EXPECTED.items():
        wanted = b"".join((value % 2**32).to_bytes(4, "little") for value in values)
        if module.run(name, data, bytes(512), blocks=blocks)[1] != wanted.ljust(512, b"\0"):
            faults.append(f"{name} is wrong with {compiler} {level}")
tools.finish(faults, f"{len(EXPECTED)} kernels")
