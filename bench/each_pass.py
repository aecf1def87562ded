"""Measures kernels beside nvcc's with one tuning pass off at a time, or one default of LLVM's back.

Give it a CUDA file or a compile_commands.json for each project; by default it takes bench/kernels.
"""

import argparse
import re
import sys
import tempfile
from itertools import chain, islice
from pathlib import Path

sys.path[:0] = [str(Path(__file__).parents[1] / each) for each in ("test/Support", "tools/compare")]
import quality  # noqa: E402
from builds import Build, Compiler  # noqa: E402
from units import read_units  # noqa: E402

import tools  # noqa: E402

LLVM_DEFAULTS = [
    "-mllvm -disable-lsr=false",
    "-mllvm -disable-machine-sink=false",
    "-mllvm -disable-block-placement=false",
    "-mllvm -enable-nontrivial-unswitch=false",
    "-mllvm -simplifycfg-sink-common=true",
    "-mllvm -vectorize-slp",
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path)
    parser.add_argument("--arch", default="sm_90")
    options = parser.parse_args()
    paths = options.paths or sorted(tools.ROOT.glob("bench/kernels/*.cu"))
    projects = [read_units(path)[0] for path in paths]
    units = [unit for project in projects for unit in project]

    def build(*command: str | Path) -> list[Build]:
        words = [*map(str, command), f"-arch={options.arch}", "-cubin", "-Xptxas=-v"]
        compiler = Compiler("", words, is_like_nvcc=False)
        with tempfile.TemporaryDirectory() as scratch:
            return tools.in_parallel(lambda unit: compiler.build(unit, Path(scratch)), units)

    theirs = build(tools.CUDA / "bin/nvcc", "--expt-relaxed-constexpr", "--extended-lambda")

    def pairs(flags: str) -> list[list[quality.Pair]]:
        """Those of each project."""
        builds = zip(build(tools.DRIVER, *flags.split()), theirs)
        return [
            [pair for both in islice(builds, len(project)) for pair in quality.pair_kernels(*both)]
            for project in projects
        ]

    base = pairs("")
    quality.summarize("ptxlower", list(chain(*base)))
    registry = (tools.ROOT / "lib/Basic/PassRegistry.def").read_text()
    names = re.findall(r'^TUNING\("([\w-]+)', registry, re.MULTILINE)
    for flags in [*(f"--disable-pass={name}" for name in [*names, "all"]), *LLVM_DEFAULTS]:
        without = pairs(flags)
        signs = [quality.changes(*both) for both in zip(base, without)]
        worse, better = (sum(each.count(sign) for each in signs) for sign in (1, -1))
        hurt = sum(1 in each for each in signs)
        more = f", {worse} worse, {better} better, {hurt} projects with a worse kernel"
        quality.summarize(flags, list(chain(*without)), more)


if __name__ == "__main__":
    main()
