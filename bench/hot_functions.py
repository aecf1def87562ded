"""Writes hot-functions.txt in the build folder: what a warm compile runs, in the order of first use.

The linker puts these functions side by side. Scattered over all of LLVM, they cost a
small compile a sixth more time in cache misses and page faults.
"""

import os
import re
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "test/Support"))
import tools  # noqa: E402

# Valgrind names each block of code as it first translates it.
TRACE = [
    "valgrind",
    "--tool=none",
    "--demangle=no",
    "--vex-guest-chase=no",
    "--trace-flags=10000000",
    "--trace-notbelow=999999999",
]


def functions_run(start: list[str | Path]) -> list[str]:
    command = [*start, f"{tools.ROOT}/bench/inputs/small.cu", "-o", os.devnull]
    for _ in range(3):  # Fills the header cache, and lets its stamps settle.
        tools.run(command)
    log = tools.run([*TRACE, *command]).stderr
    return re.findall(r" 0x\w+ ([\w.$]+)(?:\+\d+)? \S*/ptxlower-nvcc\+0x", log)


def main() -> None:
    with tempfile.TemporaryDirectory() as cache:
        os.environ["PTXLOWER_CACHE_DIR"] = cache
        os.environ["PTXLOWER_FLAGS"] = "no-result-cache"
        starts: list[list[str | Path]] = [[tools.DRIVER, "--rtc"], [tools.STAND_IN, "-c", "-O2"]]
        runs = tools.in_parallel(functions_run, starts)
    names = dict.fromkeys(name for run in runs for name in run)
    header = "# Written by bench/hot_functions.py.\n"
    (tools.BUILD / "hot-functions.txt").write_text(header + "\n".join(names) + "\n")
    print(f"{len(names)} functions")


if __name__ == "__main__":
    main()
