"""Random kernels give the same results through ptxlower-nvcc as through nvcc.

Usage: random_programs.py [first seed] [count]
"""
# RUN: %on-each-device %python %s

import multiprocessing
import random
import struct
import sys

import random_kernels as kernels
import random_products as products

import tools

BATCH = 25


def load(compiler, source, *flags):
    import gpu  # In a process of its own, since a fault lasts as long as the process.

    ptx = tools.compile_text(compiler, source, "sm_80", "-w", *flags).stdout
    if compiler != "nvcc" and ASSEMBLES:
        tools.assemble(ptx, "sm_80", *["-O0"] * ("-G" not in flags))
    return gpu.Module(ptx)


def check_kernels(seeds):
    """Their arithmetic has any shape, and which of it fuses depends on each optimizer's choices."""
    source = kernels.PRELUDE + "".join(map(kernels.kernel, seeds))
    theirs = load("nvcc", source, "--fmad=false")
    ours = {flag: load("ptxlower-nvcc", source, flag, "--fmad=false") for flag in ("-O3", "-G")}
    for seed in seeds:
        output = bytes(8 * kernels.WORDS * kernels.THREADS * kernels.BLOCKS)
        noise = random.Random(seed).randbytes(1024)
        arguments = [f"k{seed}", noise, output, bytes(12), seed % 11, list(noise[:12])]
        shape = {"blocks": kernels.BLOCKS, "threads": kernels.THREADS}
        wanted = theirs.run(*arguments, **shape)
        got = {flag: module.run(*arguments, **shape) for flag, module in ours.items()}
        assert wanted[1] != output
        if wanted not in got.values():
            # A few in 10,000 come out of nvcc's optimizer with other results than its -G gives.
            print(f"nvcc -G decides seed {seed}")
            one = kernels.PRELUDE + kernels.kernel(seed)
            wanted = load("nvcc", one, "-G", "--fmad=false").run(*arguments, **shape)
        yield from (f"seed {seed} differs at {flag}" for flag in got if got[flag] != wanted)


def check_products(seeds):
    """Contraction is on, and every bit must agree."""
    source = "".join(map(products.kernel, seeds))
    modules = [load(compiler, source) for compiler in ("nvcc", "ptxlower-nvcc")]
    for seed in seeds:
        rng, count = random.Random(seed), products.INPUTS * products.THREADS
        numbers = struct.pack(f"{count}d", *(rng.uniform(-4, 4) for _ in range(count)))
        output = bytes(8 * products.OUTPUTS * products.THREADS)
        wanted, got = (module.run(f"k{seed}", numbers, output, 7)[1] for module in modules)
        assert wanted != output
        if got != wanted:
            yield f"the products of seed {seed} differ"


def check(seeds):
    import gpu

    try:
        return [*check_kernels(seeds), *check_products(seeds)]
    except gpu.Failure:
        return [f"a kernel of {seeds} stops"]


first, count = map(int, sys.argv[1:] or [0, 200 if tools.IS_EXHAUSTIVE else 50])
# ptxas takes most of the time, so a long run by hand leaves it out.
ASSEMBLES = not sys.argv[1:]
batches = [
    range(start, min(start + BATCH, first + count)) for start in range(first, first + count, BATCH)
]
with multiprocessing.get_context("fork").Pool(maxtasksperchild=1) as pool:
    tools.finish(sum(pool.map(check, batches, chunksize=1), []), f"{count} seeds")
