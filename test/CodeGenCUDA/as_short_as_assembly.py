"""Builtins cost no more machine code than inline assembly does with nvcc."""
# REQUIRES: slow, tuning
# RUN: %python %s

from pathlib import Path

import machine_code

import tools


def kernels(compiler, path, target, *flags):
    found, log = machine_code.kernels(
        tools.compile_text(compiler, path.read_text(), target, *flags).stdout, target
    )
    assert compiler == "nvcc" or not any(
        word in log for word in ("serialized", "injected", "Performance Loss")
    ), log
    return found


faults = []
for target in ("sm_90a", "sm_100a"):
    ours, theirs = (
        kernels(compiler, Path(__file__).parent / "Inputs/families.cu", target)
        for compiler in ("ptxlower-nvcc", "nvcc")
    )
    assert len(ours) == 4
    for name in ours:
        sizes = f"{target} {name}: {len(ours[name].code)} against {len(theirs[name].code)}"
        print(sizes)
        faults += [sizes] * (len(ours[name].code) > len(theirs[name].code))

for name, instruction in [
    ("tma_wgmma_gemm", "HGMMA"),
    ("multicast_gemm", "HGMMA"),
    ("block_scaled_gemm", "UTCQMMA"),
    ("attention_tile", "LDSM"),
    ("wmma_gemm", "LDSM"),
]:
    path = tools.ROOT / f"examples/{name}.cu"
    kernel = kernels(
        "ptxlower-nvcc", path, "sm_100a" if "(sm_100a)" in path.read_text() else "sm_90a"
    )[name]
    assert (
        kernel.count(instruction)
        and not kernel.spilled_bytes
        and not kernel.count("STL")
        and "asm" not in path.read_text()
    )


def main_loop(kernel):
    """The span of the shortest backward branch over the multiplies."""
    multiplies = [at for at, opcode, _ in kernel.code if opcode.startswith("HGMMA")]
    branches = [(int(to.split()[-1], 16), at) for at, opcode, to in kernel.code if opcode == "BRA"]
    return min((end - start) // 16 + 1 for start, end in branches if start <= multiplies[0] < end)


path = tools.ROOT / "examples/multicast_gemm.cu"
assembly = tools.ROOT / "test/Execution/Inputs/builtins_for_nvcc.cuh"
ours = kernels("ptxlower-nvcc", path, "sm_90a")["multicast_gemm"]
theirs = kernels("nvcc", path, "sm_90a", "-include", assembly)["multicast_gemm"]
for what, measure in [("main loop", main_loop), ("registers", lambda kernel: kernel.registers)]:
    sizes = f"multicast_gemm, {what}: {measure(ours)} against {measure(theirs)}"
    print(sizes)
    faults += [sizes] * (measure(ours) > measure(theirs))
tools.finish(faults, f"{len(faults)} longer")
