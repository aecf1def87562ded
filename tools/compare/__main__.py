"""Compiles each CUDA file with ptxlower-nvcc and with nvcc, and reports what differs.

It starts from an empty header cache, and writes nothing into the build. The exit status
is 1 if only nvcc compiles a file, or if the host symbols would link differently.
"""

import argparse
import os
import re
import shlex
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import quality
import times
from builds import Build, Compiler
from symbols import compare_symbols
from units import Unit, read_units


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="ptxlower compare", description=__doc__)
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="FILE", help="compile_commands.json, or CUDA source")
    add("--flags", default="", help="add nvcc's flags to each file, as --flags='-arch=sm_90 -O2'")
    add("-j", "--jobs", type=int, default=1, help="compile this many files at once")
    add("--all", action="store_true", help="also list the kernels that are not behind")
    add("--rebuilds", type=int, default=0, metavar="N", help="also time N rebuilds of each file")
    add("--uncached", action="store_true", help="also build without the cache, and compare objects")
    add("--clang", metavar="COMMAND", help="also build with this clang, and its flags for CUDA")
    add("--ours", help=argparse.SUPPRESS)
    add("--nvcc", help=argparse.SUPPRESS)
    options = parser.parse_args()
    options.units, options.others = [], []
    for path in options.paths:
        try:
            path.stat()
            units, others = read_units(path)
        except (OSError, ValueError, KeyError, TypeError, StopIteration) as failure:
            parser.error(f"cannot read the compile commands of '{path}': {failure!r}")
        options.units += units
        options.others += others
    for unit in options.units:
        unit.flags += shlex.split(options.flags)
    if not options.units:
        parser.error("no CUDA file is among the compile commands")
    if options.jobs < 1 or options.rebuilds < 0:
        parser.error("--jobs must be 1 or more, and --rebuilds 0 or more")
    for program in (options.nvcc, "nm", "c++filt", "g++", *shlex.split(options.clang or "")[:1]):
        if not shutil.which(program):
            parser.error(f"it needs '{program}', which is not installed")
    return options


def choose_compilers(options: argparse.Namespace, cache: Path) -> list[Compiler]:
    # A rebuild of an unchanged file would only fetch its result.
    flags = os.environ.get("PTXLOWER_FLAGS", "") + " no-result-cache"
    compilers = [
        Compiler(
            "ptxlower", [options.ours], {"PTXLOWER_CACHE_DIR": str(cache), "PTXLOWER_FLAGS": flags}
        ),
        Compiler("nvcc", [options.nvcc]),
    ]
    if options.uncached:
        variables = {**compilers[0].variables, "PTXLOWER_CACHE_SIZE": "0"}
        compilers.append(Compiler("uncached", [options.ours], variables))
    if options.clang:
        command = [*shlex.split(options.clang), "-c", "-Xcuda-ptxas", "-v"]
        compilers.append(Compiler("clang", command, is_like_nvcc=False))
    return compilers


def report_failures(builds: dict[str, Build]) -> None:
    for name, build in builds.items():
        if not build.digest:
            error = re.search(r".*(error|fatal).*", build.log)
            print(f"{build.unit.path}: fails with {name}: {error[0] if error else ''}", flush=True)
        elif note := re.search(r"note: nvcc compiled '.*?': (.*)", build.log):
            print(f"{build.unit.path}: is handed over: {note[1]}", flush=True)


def report_kernels(built: list[dict[str, Build]], lists_all: bool) -> None:
    for builds in built:
        ours, theirs = builds["ptxlower"], builds["nvcc"]
        for name in sorted(ours.kernels.keys() ^ theirs.kernels.keys()):
            owner = "ptxlower" if name in ours.kernels else "nvcc"
            print(f"{ours.unit.path}: only {owner} has the kernel {name[:200]}")
    if not shutil.which("cuobjdump"):
        print("There is no cuobjdump, so only registers, stack frames and spills are compared.")
    for name in [name for name in ("ptxlower", "clang") if name in built[0]]:
        pairs = [pair for each in built for pair in quality.pair_kernels(each[name], each["nvcc"])]
        listed = [pair for pair in pairs if lists_all or pair.shortfalls()]
        if name == "ptxlower" and listed:
            quality.print_kernels(listed)
        quality.summarize(f"Kernels of {name}", pairs)


def compare(options: argparse.Namespace, scratch: Path) -> list[str]:
    compilers = choose_compilers(options, scratch / "cache")

    def build_with_each(unit: Unit) -> dict[str, Build]:
        builds = {each.name: each.build(unit, scratch) for each in compilers}
        report_failures(builds)
        return builds

    with ThreadPoolExecutor(options.jobs) as pool:
        tried = [each for each in pool.map(build_with_each, options.units) if each["nvcc"].digest]
    built = [each for each in tried if each["ptxlower"].digest]
    print(f"Of {len(options.units)} files, nvcc compiles {len(tried)}, and both {len(built)}")
    faults = [f"{each['nvcc'].unit.path}: only nvcc compiles it" for each in tried
              if not each["ptxlower"].digest]  # fmt: skip
    if not built:
        return faults or ["Nothing could be compared"]

    report_kernels(built, options.all)
    pairs = [(each["ptxlower"], each["nvcc"]) for each in built]
    faults += compare_symbols(pairs, options.others, Path(options.nvcc).parents[1])
    faults += [fault for each in built for fault in times.cache_faults(each)]
    size = sum(path.stat().st_size for path in scratch.glob("cache/*")) / 2**20
    seconds = {name: sum(each[name].seconds for each in built) for name in built[0]}
    times.report(f"Clean build of {len(built)} files", seconds, f"; the cache has {size:.0f} MiB")
    for each in built if options.rebuilds else []:
        faults += times.time_rebuild(compilers, each["nvcc"].unit, scratch, options.rebuilds)
    return faults


def main() -> int:
    options = parse_arguments()
    os.environ["PATH"] = os.pathsep.join([*os.get_exec_path(), str(Path(options.nvcc).parent)])
    with tempfile.TemporaryDirectory() as scratch:
        faults = compare(options, Path(scratch))
    print(*faults, f"{len(faults)} differences that would change a build", sep="\n")
    return 1 if faults else 0


sys.exit(main())
