"""Times ptxlower beside nvcc, NVRTC and unpatched clang, in one run.

Usage: speed.py [processes] [scaling] [library] [plugin]
Each time is the median of interleaved rounds, so that all see the same load.
"""

import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "test/Support"))
import nvrtc  # noqa: E402

import tools  # noqa: E402

TARGET = "sm_90"
KERNELS = {name: tools.ROOT / f"bench/inputs/{name}.cu" for name in ("small", "headers")}
Sample = tuple[float, float]  # Milliseconds, and peak MiB.


def process(words: Sequence[str | Path], environment: dict[str, str]) -> Sample:
    start = time.perf_counter()
    child = subprocess.Popen(words, env=environment)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = status
    assert status == 0, words
    return (time.perf_counter() - start) * 1000, usage.ru_maxrss / 1024


def medians(runs: dict[str, Callable[[], Sample]], rounds: int) -> dict[str, Sample]:
    # The first two rounds warm the caches.
    samples = [[run() for run in runs.values()] for _ in range(rounds + 2)][2:]
    return {
        name: (statistics.median(t for t, _ in column), statistics.median(m for _, m in column))
        for name, column in zip(runs, zip(*samples))
    }


def compile_with(
    compiler: str, source: Path, *flags: str, cache: str = "cache"
) -> Callable[[], Sample]:
    environment = {**os.environ, "PTXLOWER_CACHE_DIR": cache}
    return lambda: process(
        [*tools.command(compiler, TARGET), *flags, source, "-o", "out.ptx"], environment
    )


def whole_processes(name: str, source: Path) -> None:
    def cold() -> Sample:
        shutil.rmtree("cold", ignore_errors=True)
        return compile_with("driver", source, cache="cold")()

    cccl = f"-isystem{tools.CUDA}/include/cccl"
    runs = {
        "cold": cold,
        "nvcc": compile_with("nvcc", source),
        "clang": compile_with("clang", source, cccl),
        "warm": compile_with("driver", source),
    }
    result = medians(runs, 7)
    for label, (milliseconds, memory) in result.items():
        print(f"{name:8} {label:6} {milliseconds:8.1f} ms {memory:5.0f} MiB")
    print(f"{name}: warm is {result['nvcc'][0] / result['warm'][0]:.1f}x as fast as nvcc, in {result['warm'][1] / result['clang'][1]:.2f}x clang's memory; "
          f"cold takes {result['cold'][0] / result['clang'][0]:.2f}x clang's time\n")  # fmt: skip


def instructions(words: Sequence[str | Path]) -> int:
    log = tools.run(
        [
            "valgrind",
            "--tool=cachegrind",
            "--cache-sim=no",
            "--cachegrind-out-file=/dev/null",
            *words,
        ]
    ).stderr
    return int(re.findall(r"refs:\s+([\d,]+)", log)[0].replace(",", ""))


def plugin_overhead(name: str, source: Path) -> None:
    """A few percent drown in the noise of a timer, so this counts instructions."""
    flags = [f"-isystem{tools.CUDA}/include/cccl", str(source), "-o", os.devnull]
    plain, plugged = tools.in_parallel(
        lambda compiler: instructions([*tools.command(compiler, TARGET), *flags]),
        ["clang", "plugin"],
    )
    print(
        f"{name}: the plugin adds {plugged / plain - 1:.1%} to clang's {plain / 1e6:.0f} M instructions"
    )


def call(library: nvrtc.Library, source: Path, *options: str) -> Callable[[], Sample]:
    def run() -> Sample:
        # A new comment, so that no cache of whole results can answer.
        text = f"{source.read_text()}// {time.time_ns()}\n"
        start = time.perf_counter()
        status, log = library.compile(text, "-arch=compute_90", *options)
        milliseconds = (time.perf_counter() - start) * 1000
        assert status == 0, log
        pages = int(Path("/proc/self/statm").read_text().split()[1])
        return milliseconds, pages * os.sysconf("SC_PAGE_SIZE") / 2**20

    return run


def in_process() -> None:
    ours, theirs = nvrtc.Library(nvrtc.OURS), nvrtc.Library(nvrtc.NVIDIAS)
    for name, source in KERNELS.items():
        runs = {"ours": call(ours, source), "nvrtc": call(theirs, source, "--pch", "--no-cache")}
        cold = {label: run()[0] for label, run in runs.items()}
        warm = {label: sample[0] for label, sample in medians(runs, 100).items()}
        print(f"{name}: in process {warm['ours']:.1f} ms, NVRTC with --pch {warm['nvrtc']:.1f} ms: {warm['nvrtc'] / warm['ours']:.1f}x; "
              f"first ever {cold['ours']:.0f} ms against {cold['nvrtc']:.0f} ms", flush=True)  # fmt: skip
        first = tools.run([sys.executable, __file__, "--first", source]).stdout
        print(f"{name}: the first compile of a later process takes {first} ms")
    memory = [call(ours, KERNELS["small"])()[1] for _ in range(1100)]
    print(f"memory over 1,000 compiles: {memory[99]:.1f} MiB, then {memory[-1]:.1f} MiB\n")


def scaling() -> None:
    runs = {}
    for calls in (1000, 10000):
        kernel = "__global__ void k{}(int *p) {{ {} }}\n"
        body = " ".join(f"p[{i + 1}] = __nvvm_atom_cta_add_gen_i(p, {i});" for i in range(100))
        for shape, text in [
            ("100 a kernel", "".join(kernel.format(n, body) for n in range(calls // 100))),
            ("one kernel", kernel.format(0, body * (calls // 100))),
        ]:
            source = Path(f"{shape} {calls}.cu")
            source.write_text(text)
            runs[f"{shape} {calls}"] = compile_with("driver", source)
    result = medians(runs, 3)
    for shape in ("100 a kernel", "one kernel"):
        few, many = result[f"{shape} 1000"], result[f"{shape} 10000"]
        print(
            f"10,000 calls against 1,000, {shape}: {many[0] / few[0]:.1f}x the time ({many[0]:.0f} ms), {many[1] / few[1]:.1f}x the memory"
        )


def main() -> None:
    if sys.argv[1:2] == ["--first"]:
        print(f"{call(nvrtc.Library(nvrtc.OURS), Path(sys.argv[2]))()[0]:.0f}", end="")
        return
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        os.environ["PTXLOWER_CACHE_DIR"] = f"{scratch}/cache"
        os.environ["PTXLOWER_FLAGS"] = "no-result-cache"
        parts = sys.argv[1:] or ["processes", "scaling", "library", "plugin"]
        for name, source in KERNELS.items() if "processes" in parts else []:
            whole_processes(name, source)
        if "scaling" in parts:
            scaling()
        if "library" in parts:
            in_process()
        for name, source in KERNELS.items() if "plugin" in parts else []:
            plugin_overhead(name, source)


if __name__ == "__main__":
    main()
