"""Prints how many kernels of test/Headers/Suite each compiler gets right.

A kernel counts if it compiles, has the instruction that its test names, and
ptxas accepts it. Kernels that fail are dropped until the rest of a file builds.
"""

import re
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "test/Support"))
import tools  # noqa: E402

TARGET = "sm_90"
COMPILERS = {"ptxlower": "driver", "clang 22": "clang", "nvcc 13": "nvcc"}
# Without this, clang would fail on every file that uses CCCL.
FLAGS = ["-std=c++17", "-w", f"-I{tools.CUDA}/include/cccl"]


def has_feature(kernel: str, ptx: str) -> bool:
    name, wanted = re.findall(r"(\w+)\(\n// CHECK: (.*)", kernel)[0]
    pattern = "".join(
        f"(?:{part})" if index % 2 else re.escape(part)
        for index, part in enumerate(re.split(r"\{\{(.*?\]?)\}\}", wanted))
    )
    body = ptx.partition(f".entry {name}(")[2].partition(".entry")[0]
    return bool(re.search(pattern.replace(r"\ ", r"\s*"), body))


def passing(compiler: str, prologue: str, kernels: list[str]) -> list[str]:
    result = tools.compile_text(compiler, prologue + "".join(kernels), TARGET, *FLAGS, check=False)
    if not result.returncode and not tools.assemble(result.stdout, TARGET, check=False).returncode:
        return [kernel for kernel in kernels if has_feature(kernel, result.stdout)]
    if len(kernels) == 1:
        return []
    middle = len(kernels) // 2
    return passing(compiler, prologue, kernels[:middle]) + passing(
        compiler, prologue, kernels[middle:]
    )


def count(job: tuple[Path, str]) -> tuple[int, int]:
    prologue, *kernels = re.split(r"(?=// CHECK-LABEL)", job[0].read_text())
    passed = passing(job[1], prologue, kernels)
    for kernel in kernels:
        if kernel not in passed:
            print(job[1], "fails", kernel.split()[3].rstrip("("), file=sys.stderr)
    return len(kernels), len(passed)


def main() -> None:
    print("| File | Kernels | " + " | ".join(COMPILERS) + " |\n|---" + "|--:" * 4 + "|")
    totals = [0] * 4
    for path in sorted((tools.ROOT / "test/Headers/Suite").glob("*.cu")):
        counts = tools.in_parallel(count, [(path, compiler) for compiler in COMPILERS.values()])
        row = [counts[0][0], *(passed for _, passed in counts)]
        totals = [a + b for a, b in zip(totals, row)]
        print(f"| {path.stem} | " + " | ".join(map(str, row)) + " |", flush=True)
    print("| All | " + " | ".join(map(str, totals)) + " |")


if __name__ == "__main__":
    main()
