"""Times kernels on the GPU, as built by ptxlower and by nvcc.

It launches the kernels of bench/kernels, or runs whole programs.
"""

import argparse
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

sys.path[:0] = [str(Path(__file__).parents[1] / each) for each in ("test/Support", "tools/compare")]
from units import Unit, read_units  # noqa: E402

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
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", help="keeps the PTX and launches for another machine")
    parser.add_argument("--programs", type=Path, help="a CUDA file, or a compile_commands.json")
    parser.add_argument("--flags", default="-arch=sm_90", help="for compiling the programs")
    parser.add_argument("--arguments", default="", help="for running them")
    options = parser.parse_args()
    if options.programs:
        for unit in read_units(options.programs)[0]:
            time_program(unit, shlex.split(options.flags), shlex.split(options.arguments))
        return
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(options.folder or scratch)
        folder.mkdir(exist_ok=True)
        write_launches(folder)
        timed = tools.run([tools.BUILD / "gpu/time-kernels", folder], check=False)
        print(timed.stdout + timed.stderr)


if __name__ == "__main__":
    main()
