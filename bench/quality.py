"""Compares the machine code of ptxlower, unpatched clang and nvcc, through one ptxas.

Usage: quality.py [--save FOLDER]
--save keeps the PTX and a launch list, for timing on another machine.
"""

import re
import statistics
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "test/Support"))
import sass  # noqa: E402

import tools  # noqa: E402

TARGET = "sm_90"
COMPILERS = {"ptxlower": "driver", "clang": "clang", "nvcc": "nvcc"}
SPECIFICATION = r"// kernel: (\w+) work=(\S+) grid=(\S+) block=(\S+) n=(\d+)"


def build(job: tuple[Path, str, Path]) -> dict[str, sass.Kernel]:
    source, name, folder = job
    ptx = tools.compile_text(COMPILERS[name], source.read_text(), TARGET, "-std=c++17").stdout
    (folder / f"{source.stem}.{name}.ptx").write_text(ptx)
    return sass.kernels(ptx, TARGET)[0]


def row(kernel: str, compiler: str, code: sass.Kernel, work: str) -> str:
    instructions, units = code.hottest_loop(work)
    widths = " ".join(f"{count}x{bits}" for bits, count in sorted(code.memory_widths().items()))
    return (
        f"{kernel:18} {compiler:9} {len(code.code):6} {instructions:5} {instructions / units:9.2f} "
        f"{code.registers:5} {code.spilled_bytes:6} {code.count('MEMBAR|FENCE'):6}  {widths}"
    )


def summarize(title: str, ratios: dict[str, float]) -> None:
    worst = max(ratios, key=lambda kernel: ratios[kernel])
    print(
        f"{title}: geometric mean {statistics.geometric_mean(ratios.values()):.3f}, worst {ratios[worst]:.3f} ({worst})"
    )


def compare(folder: Path) -> None:
    print(
        f"{'kernel':18} {'compiler':9}   SASS  loop  per work  regs spills fences  loads and stores by bits"
    )
    totals: dict[str, dict[str, float]] = {name: {} for name in COMPILERS}
    loops: dict[str, dict[str, float]] = {name: {} for name in COMPILERS}
    launches = []
    for source in sorted((tools.ROOT / "bench/kernels").glob("*.cu")):
        built = dict(
            zip(COMPILERS, tools.in_parallel(build, [(source, name, folder) for name in COMPILERS]))
        )
        for kernel, work, grid, block, size in re.findall(SPECIFICATION, source.read_text()):
            for name in COMPILERS:
                code = built[name][kernel]
                print(row(kernel, name, code, work))
                instructions, units = code.hottest_loop(work)
                totals[name][kernel], loops[name][kernel] = len(code.code), instructions / units
                shape = [(dimensions + ",1").split(",")[:2] for dimensions in (grid, block)]
                launches.append(
                    " ".join([f"{source.stem}.{name}.ptx", kernel, *shape[0], *shape[1], size])
                )
    (folder / "launches.txt").write_text("\n".join(launches) + "\n")

    print()
    for ours, peer in [("ptxlower", "nvcc"), ("clang", "nvcc"), ("ptxlower", "clang")]:
        for title, figures in [("SASS", totals), ("loop per work", loops)]:
            summarize(
                f"{ours} / {peer}, {title}",
                {kernel: value / figures[peer][kernel] for kernel, value in figures[ours].items()},
            )


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(sys.argv[2] if sys.argv[1:2] == ["--save"] else scratch)
        folder.mkdir(exist_ok=True)
        compare(folder)
        timed = tools.run([tools.BUILD / "gpu/time-kernels", folder], check=False)
        print(timed.stdout + timed.stderr)


if __name__ == "__main__":
    main()
