"""Times kernels on the GPU, as built by ptxlower and by nvcc.

Usage: kernel_times.py [FOLDER]
As a script, it launches the kernels of bench/kernels. FOLDER keeps their PTX and
the list of launches, for timing on another machine.
"""

import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from units import Unit

sys.path.insert(0, str(Path(__file__).parents[1] / "test/Support"))
import tools  # noqa: E402

COMPILERS = {"ptxlower": "driver", "clang": "clang", "nvcc": "nvcc"}
SPECIFICATION = r"// kernel: (\w+) grid=(\S+) block=(\S+) n=(\d+)"


def microseconds(
    compiler: Path, unit: Unit, flags: list[str], arguments: list[str]
) -> Counter[str]:
    """Each kernel's time over all of its launches, if the program links and succeeds."""
    times: Counter[str] = Counter()
    libraries = next(tools.CUDA.glob("lib*/libcudart.so.13")).parent
    with tempfile.TemporaryDirectory() as folder:
        program, log = Path(folder, "program"), Path(folder, "launches")
        log.touch()
        runtime = [
            "-cudart=none",
            f"-L{libraries}",
            "-l:libcudart.so.13",
            f"-Xlinker=--enable-new-dtags,-rpath,{libraries}",
        ]
        timed = {
            **os.environ,
            "LD_PRELOAD": str(tools.BUILD / "gpu/libtime-launches.so"),
            "LAUNCH_LOG": str(log),
        }
        steps: list[tuple[list[str | Path], dict[str, str] | None]] = [
            (
                [
                    compiler,
                    *flags,
                    *unit.flags,
                    "--no-compress",
                    unit.source,
                    *runtime,
                    "-o",
                    program,
                ],
                None,
            ),
            ([program, *arguments], timed),
        ]
        for command, environment in steps:
            if subprocess.run(
                command, cwd=unit.folder, env=environment, capture_output=True, check=False
            ).returncode:
                return times
        for name, nanoseconds in map(str.split, log.read_text().splitlines()):
            times[name] += int(nanoseconds) // 1000
    return times


def time_program(unit: Unit, flags: list[str], arguments: list[str]) -> None:
    ours, theirs = (
        microseconds(compiler, unit, flags, arguments)
        for compiler in (tools.STAND_IN, tools.CUDA / "bin/nvcc")
    )
    if not ours or not theirs:
        print(f"{unit.folder / unit.source} did not run as a program with both compilers")
    for name in sorted(ours.keys() & theirs.keys()):
        print(f"{ours[name]:10} us against {theirs[name]:10} us  {unit.source} {name}")


def write_launches(folder: Path) -> None:
    launches = []
    for source in sorted(tools.ROOT.glob("bench/kernels/*.cu")):
        text = source.read_text()
        for name, compiler in COMPILERS.items():
            ptx = tools.compile_text(compiler, text, "sm_90", "-std=c++17").stdout
            (folder / f"{source.stem}.{name}.ptx").write_text(ptx)
        for kernel, grid, block, size in re.findall(SPECIFICATION, text):
            shape = " ".join(n for sizes in (grid, block) for n in f"{sizes},1".split(",")[:2])
            launches += [
                f"{source.stem}.{name}.ptx {kernel} {shape} {size}\n" for name in COMPILERS
            ]
    (folder / "launches.txt").write_text("".join(launches))


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(sys.argv[1] if sys.argv[1:] else scratch)
        folder.mkdir(exist_ok=True)
        write_launches(folder)
        timed = tools.run([tools.BUILD / "gpu/time-kernels", folder], check=False)
        print(timed.stdout + timed.stderr)


if __name__ == "__main__":
    main()
