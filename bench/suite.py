"""Builds and runs a list of programs that check themselves, and sorts the failures by their cause.

Each line of the list has nvcc's arguments for one program, which must exit with 0. nvcc builds only
those that fail with ptxlower-nvcc; one that fails with it too, on any of a few schedules, is unusable.
The programs run on the simulator, with their warps in lockstep. The exit status is 1 if one is worse off than handed over.
"""

import argparse
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).parents[1] / "test/Support"))
import tools

HARMLESS = ["pass", "unusable", "handed over"]
FAULTS = ["wrong result", "crash", "fault of the cache", "too slow"]
CACHE_FAULT = re.compile(r"remark: header cache .*(repeated without it|differs from its text)")
CRASH = re.compile(
    r"crash|internal compiler error|^ptxas|^nvlink|undefined reference", re.MULTILINE
)


class Outcome(NamedTuple):
    kind: str
    detail: str = ""


def execute(
    command: list[str], folder: str, seconds: int, **variables: str
) -> tuple[int | None, str]:
    """The status is None if the time ran out."""
    # timeout also ends the tools that a compiler has started.
    result = subprocess.run(
        ["timeout", str(seconds), *command],
        cwd=folder,
        env={**os.environ, **variables},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        check=False,
    )
    return None if result.returncode == 124 else result.returncode, result.stdout


def first_error(log: str) -> str:
    lines = log.splitlines() or [""]
    return next((line for line in lines if re.search("error|fatal|ssert", line)), lines[-1])[:400]


def attempt(compiler: str, line: str, options: argparse.Namespace, schedules: int = 1) -> Outcome:
    with tempfile.TemporaryDirectory() as folder:
        command = [
            compiler,
            *shlex.split(line),
            "-cudart=none",
            *tools.SHARED_RUNTIME,
            "-o",
            f"{folder}/program",
        ]
        status, log = execute(
            command, str(options.list.parent), options.timeout, PTXLOWER_FLAGS="cache-remarks"
        )
        if status is None:
            return Outcome("too slow", "the compile")
        if status:
            return Outcome(
                "crash" if status != 1 or CRASH.search(log) else "handed over", first_error(log)
            )
        device = {} if options.gpu else {"LD_LIBRARY_PATH": str(tools.BUILD / "lib/ptxsim")}
        for seed in map(str, range(schedules)):
            status, output = execute(
                ["./program"],
                folder,
                options.timeout,
                PTXSIM_LOCKSTEP="1",
                PTXSIM_SEED=seed,
                **device,
            )
            if status != 0:
                cause = "it does not end" if status is None else first_error(output)
                return Outcome("wrong result", cause)
    remark = CACHE_FAULT.search(log)
    return Outcome("fault of the cache", remark[0]) if remark else Outcome("pass")


def judge(line: str, options: argparse.Namespace) -> Outcome:
    ours = attempt(options.ours, line, options)
    if ours.kind == "pass":
        return ours
    # A program with a race of its own may pass on one schedule by luck.
    theirs = attempt(options.nvcc, line, options, 4 if ours.kind == "wrong result" else 1)
    return ours if theirs.kind == "pass" else Outcome("unusable", theirs.detail)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("list", type=Path, help="its paths are relative to its folder")
    add("--ours", default=str(tools.STAND_IN))
    add("--nvcc", default=str(tools.CUDA / "bin/nvcc"))
    add("-j", "--jobs", type=int, default=os.cpu_count())
    add("--timeout", type=int, default=60, help="seconds for each compile and each run")
    add("--gpu", action="store_true", help="run on the GPU")
    options = parser.parse_args()
    lines = [line for line in options.list.read_text().splitlines() if line.strip()]
    counts: Counter[str] = Counter()
    with ThreadPoolExecutor(options.jobs) as pool:
        for line, outcome in zip(lines, pool.map(lambda line: judge(line, options), lines)):
            counts[outcome.kind] += 1
            if outcome.kind != "pass":
                print(f"{outcome.kind}: {line}\n    {outcome.detail}", flush=True)
    print(", ".join(f"{kind}: {counts[kind]}" for kind in HARMLESS + FAULTS))
    sys.exit(any(counts[kind] for kind in FAULTS))


if __name__ == "__main__":
    main()
