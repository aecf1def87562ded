"""Replays what clients sent to NVRTC, against ptxlower's library and NVIDIA's with --pch.

Each argument is a folder that PTXLOWER_NVRTC_RECORD filled, and stands for one client.
Without arguments, it records CuPy on the simulator.
"""

import argparse
import dataclasses
import json
import re
import statistics
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "test/Support"))
import cupy_client  # noqa: E402
import nvrtc  # noqa: E402

REPLACED = re.compile(r"--?(arch|gpu-architecture|std)\b|--?pch$")


def record_cupy(folder: Path) -> Path:
    cupy_client.run(nvrtc.OURS, PTXLOWER_NVRTC_RECORD=str(folder))
    return folder


def variant(call: nvrtc.Call, *options: str) -> nvrtc.Call:
    """The call with other options and a new comment, and without the caches of whole results."""
    return dataclasses.replace(
        call,
        source=f"{call.source}\n// {time.time_ns()}\n",
        options=[
            *(word for word in call.options if not REPLACED.match(word)),
            *options,
            "--no-cache",
        ],
    )


def timed(library: nvrtc.Library, call: nvrtc.Call) -> tuple[float, int]:
    start = time.perf_counter()
    status = library.run(call).status
    return time.perf_counter() - start, status


def replay(calls: list[nvrtc.Call], options: list[str], rounds: int) -> list[tuple[float, float]]:
    """The seconds of each call with both libraries, in the best of the rounds after two."""
    ours, theirs = nvrtc.Library(nvrtc.OURS), nvrtc.Library(nvrtc.NVIDIAS)
    times: list[list[tuple[float, float]]] = [[] for _ in calls]
    with tempfile.TemporaryDirectory() as folder:
        for _ in range(2 + rounds):
            for call, each in zip(calls, times):
                mine, status = timed(ours, variant(call, *options))
                peer, wanted = timed(
                    theirs, variant(call, *options, "--pch", f"--pch-dir={folder}")
                )
                if status and not wanted:
                    sys.exit(ours.run(variant(call, *options)).log)
                each.append((mine, peer))
    return [(min(a for a, _ in each[2:]), min(b for _, b in each[2:])) for each in times]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--calls", type=int, default=20, help="the most to take from each client")
    parser.add_argument("--rounds", type=int, default=2)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        clients = {
            folder.name: [
                nvrtc.Call(**json.loads(path.read_text())) for path in sorted(folder.glob("*.json"))
            ]
            for folder in options.folders or [record_cupy(Path(scratch, "CuPy"))]
        }
    print("Client           Calls  ptxlower ms  NVRTC ms  Times as fast: mean  least")
    for standard in ("c++17", "c++20"):
        for target in ("compute_90", "sm_90"):
            print(standard, target)
            means = []
            for name, calls in clients.items():
                sample = calls[:: -(-len(calls) // options.calls)]
                times = replay(sample, [f"-std={standard}", f"-arch={target}"], options.rounds)
                mine, peer = (statistics.geometric_mean(column) for column in zip(*times))
                means.append(peer / mine)
                print(
                    f"  {name:14} {len(sample):5} {mine * 1000:12.1f} {peer * 1000:9.1f}",
                    f"{peer / mine:20.2f} {min(b / a for a, b in times):6.2f}",
                    flush=True,
                )
            print(f"  {'All':43} {statistics.geometric_mean(means):20.2f}")


if __name__ == "__main__":
    main()
