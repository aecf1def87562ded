"""Compares the machine code of ptxlower and nvcc, through one ptxas, kernel by kernel.

Give it CUDA files or a compile_commands.json; without either it takes bench/kernels.
It lists the kernels that are behind nvcc's in something that predicts run time.
"""

import argparse
import functools
import re
import shlex
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from kernel_times import time_program
from units import Unit, read_units

sys.path.insert(0, str(Path(__file__).parents[1] / "test/Support"))
import sass  # noqa: E402

import tools  # noqa: E402

# Each of these gives LLVM back a default that ptxlower changes.
LLVM_DEFAULTS = [
    "-mllvm -disable-lsr=false",
    "-mllvm -enable-nontrivial-unswitch=false",
    "-mllvm -simplifycfg-sink-common=true",
    "-mllvm -vectorize-slp",
]
TOLERANCE = 1.15


@dataclass
class Pair:
    name: str
    ours: sass.Kernel
    theirs: sass.Kernel

    def loop_ratio(self) -> float | None:
        """Of instructions for each unit of the first kind of work that both loops do."""
        for kind in sass.WORK:
            ours, theirs = self.ours.cost_of_work(kind), self.theirs.cost_of_work(kind)
            if ours and theirs:
                return ours / theirs
        return None

    def size_ratio(self) -> float | None:
        if self.ours.loops or self.theirs.loops:
            return None
        return len(self.ours.code) / len(self.theirs.code)

    def cost(self) -> float:
        return self.loop_ratio() or len(self.ours.code) / len(self.theirs.code)

    def shortfalls(self) -> list[str]:
        ours, theirs = self.ours, self.theirs
        is_longer = len(ours.code) > TOLERANCE * len(theirs.code) + 4
        checks = {
            "loop": (self.loop_ratio() or 0) > TOLERANCE,
            "size": bool(self.size_ratio()) and is_longer,
            "occupancy": ours.occupancy() < 0.8 * theirs.occupancy(),
            "local": ours.local_bytes > (theirs.local_bytes and theirs.local_bytes + 32),
            "generic": ours.generic_accesses() > 0 == theirs.generic_accesses(),
            "width": 0 < 1.5 * ours.load_width() < theirs.load_width(),
            "warning": len(ours.warnings) > len(theirs.warnings),
        }
        return [name for name, falls_short in checks.items() if falls_short]


@functools.cache
def assembled(ptx: str, target: str) -> dict[str, sass.Kernel] | None:
    try:
        kernels = sass.kernels(ptx, target)[0]
    except SystemExit as failure:
        # A file that calls another's functions needs a link. Any other refusal is a fault.
        if "Unresolved extern" not in str(failure):
            print(failure, file=sys.stderr)
        return None
    if not kernels:
        return {}
    names = tools.run([tools.LLVM_BIN / "llvm-cxxfilt", *kernels]).stdout.splitlines()
    # nvcc puts static functions in a namespace of its own.
    return {
        re.sub(r"_INTERNAL_\w+::", "", name): k
        for name, k in zip(names, kernels.values(), strict=True)
    }


def build(compiler: str, unit: Unit, target: str, flags: str) -> dict[str, sass.Kernel] | None:
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "out.ptx")
        command = [*tools.command(compiler, target), *shlex.split(flags), *unit.flags]
        if compiler == "nvcc":
            command += ["--expt-relaxed-constexpr", "--extended-lambda"]
        elif compiler == "clang":
            command.append(f"-isystem{tools.CUDA}/include/cccl")
        done = subprocess.run(
            [*command, unit.source, "-o", output], cwd=unit.folder, capture_output=True, check=False
        )
        return None if done.returncode else assembled(output.read_text(), target)


class Comparison:
    def __init__(self, units: list[Unit], target: str, flags: str):
        self.target, self.flags = target, flags
        built = tools.in_parallel(lambda unit: build("nvcc", unit, target, flags), units)
        self.peers = [(unit, kernels) for unit, kernels in zip(units, built) if kernels is not None]
        print(f"nvcc compiles {len(self.peers)} of {len(units)} files")

    def pairs(self, compiler: str, flags: str = "") -> list[Pair]:
        built = tools.in_parallel(
            lambda peer: build(compiler, peer[0], self.target, f"{self.flags} {flags}"), self.peers
        )
        found = []
        for (unit, theirs), ours in zip(self.peers, built):
            path = Path(unit.folder.name, unit.source)
            if ours is None:
                print(f"{compiler} does not compile {path}")
                continue
            if missing := theirs.keys() - ours.keys():
                print(f"{compiler} has other names for {len(missing)} kernels of {path}")
            found += [
                Pair(f"{path} {name}", ours[name], theirs[name]) for name in theirs if name in ours
            ]
        return found


def print_kernels(pairs: list[Pair]) -> None:
    print("Each cell has ptxlower's figure, and then nvcc's.")
    print(
        f"{'SASS':>13} {'occupancy':>9} {'local':>9} {'spilled':>9} {'generic':>7} {'load width':>10}  loop"
    )
    for pair in pairs:
        a, b = pair.ours, pair.theirs
        loop = f"{ratio:5.2f}" if (ratio := pair.loop_ratio()) else "    -"
        print(
            f"{len(a.code):6} {len(b.code):6} {a.occupancy():4} {b.occupancy():4}",
            f"{a.local_bytes:4} {b.local_bytes:4} {a.spilled_bytes:4} {b.spilled_bytes:4}",
            f"{a.generic_accesses():3} {b.generic_accesses():3} {a.load_width():5.1f} {b.load_width():4.1f}",
            f"{loop} {pair.name[:100]}",
            *(f"[{name}]" for name in pair.shortfalls()),
            *(f"\n    {warning}" for warning in a.warnings),
        )


def changes(before: list[Pair], after: list[Pair]) -> str:
    """How many kernels gain or lose a shortfall, or else 3% of their instructions."""
    earlier = {pair.name: pair for pair in before}
    signs = []
    for pair in after:
        old = earlier.get(pair.name, pair)
        growth = pair.cost() / old.cost()
        shortfalls = len(pair.shortfalls()) - len(old.shortfalls())
        signs.append(shortfalls or (growth > 1.03) - (growth < 0.97))
    return f", {sum(sign > 0 for sign in signs)} worse, {sum(sign < 0 for sign in signs)} better"


def summarize(title: str, pairs: list[Pair], more: str = "") -> None:
    loops, sizes = (
        statistics.geometric_mean(list(filter(None, map(ratio, pairs))) or [1])
        for ratio in (Pair.loop_ratio, Pair.size_ratio)
    )
    behind = sum(bool(pair.shortfalls()) for pair in pairs)
    print(
        f"{title:42} {behind:4} of {len(pairs)} behind, loops {loops:.3f}, loop-free {sizes:.3f}{more}",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path)
    parser.add_argument("--arch", default="sm_90")
    parser.add_argument("--flags", default="-std=c++17", help="for every compiler")
    parser.add_argument("--all", action="store_true", help="list the other kernels too")
    parser.add_argument("--clang", action="store_true", help="also measure unpatched clang")
    parser.add_argument(
        "--each-pass", action="store_true", help="also measure without each tuning pass"
    )
    parser.add_argument(
        "--time",
        metavar="ARGUMENTS",
        help="run each file that is a whole program on the GPU, and time its kernels",
    )
    options = parser.parse_args()
    paths = options.paths or sorted(tools.ROOT.glob("bench/kernels/*.cu"))
    comparison = Comparison(
        [unit for path in paths for unit in read_units(path)], options.arch, options.flags
    )

    pairs = comparison.pairs("driver")
    print_kernels([pair for pair in pairs if options.all or pair.shortfalls()])
    summarize("ptxlower", pairs)
    if options.clang:
        summarize("unpatched clang", comparison.pairs("clang"))
    if options.each_pass:
        registry = (tools.ROOT / "lib/Basic/PassRegistry.def").read_text()
        names = re.findall(r'^TUNING\("([\w-]+)', registry, re.MULTILINE)
        for flag in [*(f"--disable-pass={name}" for name in [*names, "all"]), *LLVM_DEFAULTS]:
            without = comparison.pairs("driver", flag)
            summarize(flag, without, changes(pairs, without))
    if options.time is not None:
        for unit, _ in comparison.peers:
            time_program(
                unit,
                [f"-arch={options.arch}", *shlex.split(options.flags)],
                shlex.split(options.time),
            )


if __name__ == "__main__":
    main()
