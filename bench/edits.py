"""Times rebuilds after real edits, with ptxlower-nvcc and with nvcc.

It takes the compile_commands.json of a project in a git checkout, and changes that checkout while it
runs. Without --commits, it makes edits of its own, each to a file that has been built just once.
Times are CPU seconds, children included.
"""

import argparse
import os
import random
import re
import shlex
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "test/Support"))
sys.path.insert(0, str(Path(__file__).parents[1] / "tools/compare"))
from builds import Compiler
from units import Unit, read_units

import tools


@dataclass
class Cost:
    seconds: float = 0
    wall: float = 0
    mebibytes: float = 0

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(
            self.seconds + other.seconds,
            self.wall + other.wall,
            max(self.mebibytes, other.mebibytes),
        )


def report(title: str, ours: Cost, theirs: Cost) -> float:
    ratio = theirs.seconds / ours.seconds
    print(
        f"{title}: {ours.seconds:.2f} s against {theirs.seconds:.2f} s, {ratio:.1f} times as fast; "
        f"wall {ours.wall:.2f} s against {theirs.wall:.2f} s; "
        f"memory {ours.mebibytes:.0f} MiB against {theirs.mebibytes:.0f} MiB",
        flush=True,
    )
    return ratio


class Builder:
    def __init__(self, options: argparse.Namespace, scratch: Path):
        self.scratch, self.cache, self.checks = scratch, scratch / "cache", options.check
        variables = {"PTXLOWER_CACHE_DIR": str(self.cache), "PTXLOWER_FALLBACK": "0"}
        self.ours = Compiler("ptxlower", [options.ours], variables)
        self.uncached = replace(self.ours, variables={**variables, "PTXLOWER_CACHE_SIZE": "0"})
        self.nvcc = Compiler("nvcc", [options.nvcc])
        self.headers: dict[Path, list[Path]] = {}

    def time(self, compiler: Compiler, unit: Unit) -> Cost:
        rule = self.scratch / "rule.d"
        listing = replace(unit, flags=[*unit.flags, "-MMD", "-MF", str(rule)])
        start = time.monotonic()
        build = compiler.build(listing, self.scratch, reads_output=False)
        wall = time.monotonic() - start
        if not build.digest:
            sys.exit(f"{unit.path} fails with {compiler.name}:\n{build.log[-2000:]}")
        if compiler is self.ours:
            names = re.findall(r"(?:\\ |[^\s\\])+", rule.read_text().partition(":")[2])
            self.headers[unit.path] = [
                (unit.folder / name.replace("\\ ", " ")).resolve() for name in names
            ]
            if (
                self.checks
                and self.uncached.build(listing, self.scratch, False).digest != build.digest
            ):
                sys.exit(f"{unit.path}: the cached object differs from the uncached one")
        return Cost(build.seconds, wall, build.mebibytes)


def own_edits(options: argparse.Namespace) -> dict[str, tuple[str, Callable[[re.Match[str]], str]]]:
    """What each edit looks for, and what it makes of that."""
    launch = rf"(?<=[;{{}}]\n)(?:\s*//.*\n)*\s*(?=(?!#|//|\s).*(?:{options.launch}))"
    kernel = rf"(?:{options.kernel})[^;{{]*\{{"
    return {
        "A comment is reworded": (r"(?m)^\s*// \w", lambda at: at[0] + " edited "),
        "Two lines of comment are added": (launch, lambda at: at[0] + "// One.\n// Two.\n"),
        "A statement is added before a launch": (launch, lambda at: at[0] + "cudaGetLastError(); "),
        "One kernel template changes": (
            kernel,
            lambda at: at[0] + " if (threadIdx.y == 1000) __trap();",
        ),
    }


def time_own_edits(builder: Builder, units: list[Unit], options: argparse.Namespace) -> None:
    ratios: dict[str, list[float]] = {}
    for unit in units:
        shutil.rmtree(builder.cache, ignore_errors=True)
        # nvcc takes the same time after each of these edits.
        theirs = builder.time(builder.nvcc, unit)
        costs = {"Clean": builder.time(builder.ours, unit)}
        built = shutil.copytree(builder.cache, builder.scratch / f"built-{id(unit)}")
        own = [each for each in builder.headers[unit.path] if each.is_relative_to(options.checkout)]
        path = next(
            (each for each in own if re.search(options.launch, each.read_text(errors="replace"))),
            unit.path,
        )
        original = path.read_bytes()
        for title, (pattern, make) in own_edits(options).items():
            text, count = re.subn(pattern, make, original.decode("latin-1"), count=1)
            if not count:
                print(f"{path.name}: {title}: there is no place for it")
                continue
            shutil.rmtree(builder.cache)
            shutil.copytree(built, builder.cache)
            try:
                path.write_bytes(text.encode("latin-1"))
                costs[title] = builder.time(builder.ours, unit)
            finally:
                path.write_bytes(original)
        for title, cost in costs.items():
            ratios.setdefault(title, []).append(report(f"{path.name}: {title}", cost, theirs))
    for title, each in ratios.items():
        print(f"{title}: {statistics.geometric_mean(each):.1f} times as fast, as a geometric mean")


def replay(builder: Builder, units: list[Unit], options: argparse.Namespace) -> None:
    def git(*words: str) -> str:
        return tools.run(["git", "-C", options.checkout, *words]).stdout.strip()

    if git("status", "--porcelain", "--untracked-files=no"):
        sys.exit(f"{options.checkout} has changes; commit them first")
    home = git("branch", "--show-current") or git("rev-parse", "HEAD")
    commits = git("rev-list", "--reverse", *options.commits).split()
    ours, theirs = Cost(), Cost()
    by_nvcc: dict[Path, Cost] = {}
    try:
        git("checkout", "--quiet", last := commits[0] + "^")
        units = [unit for unit in units if unit.path.exists()]
        for unit in units:
            builder.time(builder.ours, unit)

        def rebuild(compiler: Compiler, unit: Unit) -> Cost:
            if compiler is builder.ours:
                return builder.time(compiler, unit)
            if not options.once or unit.path not in by_nvcc:
                by_nvcc[unit.path] = builder.time(compiler, unit)
            return by_nvcc[unit.path]

        for commit in commits:
            git("checkout", "--quiet", commit)
            names = git("diff", "--name-only", last, commit).splitlines()
            changed, last = {options.checkout / name for name in names}, commit
            stale = [unit for unit in units if changed & set(builder.headers[unit.path])]
            if stale:
                costs = [sum((rebuild(each, unit) for unit in stale), Cost())
                         for each in (builder.ours, builder.nvcc)]  # fmt: skip
                report(f"{commit[:8]}, {len(stale)} files", *costs)
                ours, theirs = ours + costs[0], theirs + costs[1]
    finally:
        git("checkout", "--quiet", home)
    if ours.seconds:
        report(f"All {len(commits)} commits", ours, theirs)
    size = sum(path.stat().st_size for path in builder.cache.iterdir()) / 2**20
    print(f"The cache has {size:.0f} MiB.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("commands", type=Path, help="a compile_commands.json, or a CUDA file")
    add("checkout", type=lambda name: Path(name).resolve(), help="the project's top folder")
    add("--commits", type=shlex.split, help="the arguments of git rev-list, as one word")
    add(
        "--once",
        action="store_true",
        help="count nvcc's first rebuild of a file for each later one",
    )
    add("--sample", type=int, help="take that many of the files, by a fixed seed")
    add("--launch", default="<<<", help="a pattern for a launch; the first file with one is edited")
    add("--kernel", default="__global__", help="a pattern for the head of the kernel to edit")
    add("--check", action="store_true", help="compare each object with an uncached one")
    add("--ours", default=str(tools.STAND_IN))
    add("--nvcc", default=str(tools.CUDA / "bin/nvcc"))
    options = parser.parse_args()
    units = read_units(options.commands)[0]
    if options.sample:
        units = random.Random(1).sample(units, options.sample)
    os.environ.pop("MAKEFLAGS", None)
    with tempfile.TemporaryDirectory() as scratch:
        (replay if options.commits else time_own_edits)(
            Builder(options, Path(scratch)), units, options
        )


if __name__ == "__main__":
    main()
