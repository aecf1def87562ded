"""Reports compile times, as CPU seconds and as ratios to ours in the same run."""

import statistics
from pathlib import Path

from builds import Build, Compiler
from units import Unit


def report(title: str, seconds: dict[str, float], note: str = "") -> None:
    ours = seconds["ptxlower"]
    peers = [
        f"{name} {time:.2f} s ({time / ours:.1f}x)"
        for name, time in seconds.items()
        if name != "ptxlower"
    ]
    print(f"{title}: ptxlower {ours:.2f} s; {', '.join(peers)}{note}", flush=True)


def cache_faults(builds: dict[str, Build]) -> list[str]:
    ours = builds["ptxlower"]
    is_same = builds.get("uncached", ours).digest == ours.digest
    return [] if is_same else [f"{ours.unit.path}: the cached object differs from the uncached one"]


def time_rebuild(compilers: list[Compiler], unit: Unit, scratch: Path, rounds: int) -> list[str]:
    """Compiles the file again with a warm cache, as after an edit below its includes."""
    # A file's own layer is written when the file comes a second time.
    first = compilers[0].build(unit, scratch, reads_output=False)
    samples = [
        {each.name: each.build(unit, scratch, reads_output=False) for each in compilers}
        for _ in range(rounds)
    ]
    peers = {name: build for name, build in samples[0].items() if build.digest}
    seconds = {name: statistics.median(each[name].seconds for each in samples) for name in peers}
    note = f"; the first rebuild took {first.seconds:.2f} s"
    for name in [name for name in ("nvcc", "clang") if name in peers]:
        note += f"; {peers['ptxlower'].mebibytes / peers[name].mebibytes:.2f}x {name}'s memory"
    report(f"Rebuild of {unit.path}", seconds, note)
    samples.append({**samples[0], "ptxlower": first})
    return sorted({fault for each in samples for fault in cache_faults(each)})
