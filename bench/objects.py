"""Times whole objects, host and device through ptxas, beside nvcc and unpatched clang.

Give it CUDA files or a compile_commands.json; without either it takes bench/inputs.
It builds all files from an empty header cache, and then each again with a warm one,
as after an edit below its includes. Times are CPU seconds, children included.
"""

import argparse
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from units import Unit, read_units

sys.path.insert(0, str(Path(__file__).parents[1] / "test/Support"))
import tools  # noqa: E402


@dataclass
class Run:
    seconds: float
    mebibytes: float
    output: bytes | None  # None after a failure.


class Bench:
    def __init__(self, options: argparse.Namespace, scratch: Path):
        self.scratch = scratch
        both = shlex.split(options.flags)
        clang: list[str | Path] = [
            *tools.CLANG,
            f"--cuda-gpu-arch={options.arch}",
            *both,
            *shlex.split(options.clang_flags),
        ]
        nvcc = [f"-arch={options.arch}", *both, *shlex.split(options.nvcc_flags)]
        self.commands: dict[str, list[str | Path]] = {
            "ptxlower": [tools.STAND_IN, *nvcc],
            "uncached": [tools.STAND_IN, *nvcc],
            "nvcc": [tools.CUDA / "bin/nvcc", *nvcc],
            "clang": [*clang, f"-isystem{tools.CUDA}/include/cccl"],
        }
        for name in options.without:
            del self.commands[name]

    def compile(self, compiler: str, unit: Unit) -> Run:
        output = self.scratch / "out.o"
        output.unlink(missing_ok=True)
        # The command line stays the same, since clang derives some names from it.
        environment = {**os.environ, "PTXLOWER_CACHE_DIR": str(self.scratch / "cache")}
        if compiler == "uncached":
            environment["PTXLOWER_CACHE_SIZE"] = "0"
        child = subprocess.Popen(
            [*self.commands[compiler], *unit.flags, "-c", unit.source, "-o", output],
            cwd=unit.folder,
            env=environment,
            stderr=subprocess.DEVNULL,
        )
        _, child.returncode, usage = os.wait4(child.pid, 0)
        return Run(
            usage.ru_utime + usage.ru_stime,
            usage.ru_maxrss / 1024,
            None if child.returncode else output.read_bytes(),
        )

    def compile_with_each(self, unit: Unit) -> dict[str, Run]:
        return {compiler: self.compile(compiler, unit) for compiler in self.commands}

    def cache_size(self) -> float:
        return sum(path.stat().st_size for path in self.scratch.glob("cache/*")) / 2**20


def report(title: str, seconds: dict[str, float], note: str = "") -> None:
    ours = seconds["ptxlower"]
    peers = [
        f"{name} {time:.2f} s ({time / ours:.1f}x)"
        for name, time in seconds.items()
        if name != "ptxlower"
    ]
    print(f"{title}: ptxlower {ours:.2f} s; {', '.join(peers)}{note}", flush=True)


def differs(runs: dict[str, Run]) -> bool:
    return "uncached" in runs and runs["ptxlower"].output != runs["uncached"].output


def clean_build(bench: Bench, units: list[Unit], faults: list[str]) -> list[Unit]:
    """Returns the units that ptxlower and nvcc compile. Only those count."""
    built = []
    totals = dict.fromkeys(bench.commands, 0.0)
    for unit in units:
        runs = bench.compile_with_each(unit)
        name = unit.folder / unit.source
        if differs(runs):
            faults.append(f"{name}: the cached object differs in the clean build")
        if failed := [compiler for compiler, run in runs.items() if run.output is None]:
            print(f"{name}: fails with {', '.join(failed)}")
            if failed != ["clang"]:
                continue
        built.append(unit)
        for compiler, run in runs.items():
            totals[compiler] += run.seconds
    if built:
        report(
            f"Clean build of {len(built)} files",
            totals,
            f"; the cache has {bench.cache_size():.0f} MiB",
        )
    return built


def rebuild(bench: Bench, unit: Unit, rounds: int, faults: list[str]) -> None:
    # A file's own layer is written when the file comes a second time.
    first = bench.compile("ptxlower", unit)
    samples = [bench.compile_with_each(unit) for _ in range(rounds)]
    name = unit.folder / unit.source
    if any(map(differs, [*samples, {**samples[0], "ptxlower": first}])):
        faults.append(f"{name}: the cached object differs in the rebuild")
    seconds = {
        compiler: statistics.median(sample[compiler].seconds for sample in samples)
        for compiler, run in samples[0].items()
        if run.output is not None
    }
    note = f"; the first rebuild took {first.seconds:.2f} s"
    if "clang" in seconds:
        note += f"; {samples[0]['ptxlower'].mebibytes / samples[0]['clang'].mebibytes:.2f}x clang's memory"
    report(f"Rebuild of {name}", seconds, note)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "paths", nargs="*", type=Path, default=sorted(tools.ROOT.glob("bench/inputs/*_program.cu"))
    )
    parser.add_argument("--arch", default="sm_90")
    parser.add_argument(
        "--flags", default="-O2", help="for all compilers, as --flags='-O3 -Iinclude'"
    )
    parser.add_argument("--nvcc-flags", default="")
    parser.add_argument("--clang-flags", default="")
    parser.add_argument("--rounds", type=int, default=5, help="of each rebuild; 0 for none")
    parser.add_argument(
        "--without", action="append", default=[], choices=["uncached", "nvcc", "clang"]
    )
    options = parser.parse_args()
    units = [unit for path in options.paths for unit in read_units(path)]
    faults: list[str] = []
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options, Path(scratch))
        built = clean_build(bench, units, faults)
        for unit in built if options.rounds else []:
            rebuild(bench, unit, options.rounds, faults)
    tools.finish(faults, f"{len(built)} of {len(units)} files built, {len(faults)} differences")


if __name__ == "__main__":
    main()
