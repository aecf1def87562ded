"""Builtins cost no more machine code than inline assembly does with nvcc."""
# REQUIRES: tuning
# RUN: %python %s

from pathlib import Path

import sass

import tools


def kernels(compiler, path, target):
    found, log = sass.kernels(tools.compile_text(compiler, path.read_text(), target).stdout, target)
    assert compiler == "nvcc" or not any(
        word in log for word in ("serialized", "injected", "Performance Loss")
    ), log
    return found


faults = []
for target in ("sm_90a", "sm_100a"):
    ours, theirs = (
        kernels(compiler, Path(__file__).parent / "Inputs/families.cu", target)
        for compiler in ("driver", "nvcc")
    )
    assert len(ours) == 4
    for name in ours:
        sizes = f"{target} {name}: {len(ours[name].code)} against {len(theirs[name].code)}"
        print(sizes)
        faults += [sizes] * (len(ours[name].code) > len(theirs[name].code))

for name, instruction in [
    ("tma_wgmma_gemm", "HGMMA"),
    ("attention_tile", "LDSM"),
    ("wmma_gemm", "LDSM"),
]:
    path = tools.ROOT / f"examples/{name}.cu"
    kernel = kernels("driver", path, "sm_90a")[name]
    assert (
        kernel.count(instruction)
        and not kernel.spilled_bytes
        and not kernel.count("STL")
        and "asm" not in path.read_text()
    )
tools.finish(faults, f"{len(faults)} longer")
