"""Random kernels give the same results from ptxlower's -O3, its -O0, and nvcc.

Usage: random_programs.py [first seed] [count]
"""
# RUN: %on-each-device %python %s

import multiprocessing
import random
import sys

import random_kernels as kernels

import tools

BATCH = 25
# Whether a multiply and an add fuse is up to each compiler.
BUILDS = [("nvcc", "-w"), ("driver", "-O3"), ("driver", "-O0")]


def check(seeds):
    import gpu  # In a process of its own, since a fault lasts as long as the process.

    source = kernels.PRELUDE + "".join(map(kernels.kernel, seeds))
    modules = []
    for compiler, flag in BUILDS:
        ptx = tools.compile_text(compiler, source, "sm_80", flag, "-w", "--fmad=false").stdout
        if compiler == "driver" and ASSEMBLES:
            tools.assemble(ptx, "sm_80", "-O0")
        modules.append(gpu.Module(ptx))
    faults = []
    for seed in seeds:
        output = bytes(8 * kernels.WORDS * kernels.THREADS * kernels.BLOCKS)
        noise = random.Random(seed).randbytes(1024)
        arguments = [noise, output, bytes(12), seed % 11, list(noise[:12])]
        try:
            wanted, *ours = [
                m.run(f"k{seed}", *arguments, blocks=kernels.BLOCKS, threads=kernels.THREADS)
                for m in modules
            ]
        except gpu.Failure:
            return [*faults, f"seed {seed} stops"]
        assert wanted[1] != output
        if wanted not in ours:
            # A few in 10,000 come out of nvcc's optimizer with other results than its -G gives.
            one = kernels.PRELUDE + kernels.kernel(seed)
            plain = tools.compile_text("nvcc", one, "sm_80", "-G", "-w", "--fmad=false").stdout
            wanted = gpu.Module(plain).run(
                f"k{seed}", *arguments, blocks=kernels.BLOCKS, threads=kernels.THREADS
            )
        faults += [
            f"seed {seed} differs at {flag}"
            for (_, flag), got in zip(BUILDS[1:], ours)
            if got != wanted
        ]
    return faults


first, count = map(int, sys.argv[1:] or [0, 200])
# ptxas takes most of the time, so a long run by hand leaves it out.
ASSEMBLES = not sys.argv[1:]
batches = [
    range(start, min(start + BATCH, first + count)) for start in range(first, first + count, BATCH)
]
with multiprocessing.get_context("fork").Pool(maxtasksperchild=1) as pool:
    tools.finish(sum(pool.map(check, batches, chunksize=1), []), f"{count} kernels")
