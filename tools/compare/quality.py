"""Compares machine code kernel by kernel, in the measures that predict run time."""

import statistics
from dataclasses import dataclass

import sass
from builds import Build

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
        if self.ours.loops or self.theirs.loops or not self.theirs.code:
            return None
        return len(self.ours.code) / len(self.theirs.code)

    def cost(self) -> float:
        return self.loop_ratio() or len(self.ours.code) / max(len(self.theirs.code), 1)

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


def pair_kernels(ours: Build, theirs: Build) -> list[Pair]:
    return [
        Pair(f"{ours.unit.path} {name}", ours.kernels[name], kernel)
        for name, kernel in theirs.kernels.items()
        if name in ours.kernels
    ]


def print_kernels(pairs: list[Pair]) -> None:
    print("Each cell has ptxlower's figure, and then nvcc's.")
    print(
        f"{'SASS':>13} {'registers':>9} {'occupancy':>9} {'local':>9} {'spilled':>9} {'generic':>7} {'load width':>10}  loop"
    )
    for pair in pairs:
        a, b = pair.ours, pair.theirs
        loop = f"{ratio:5.2f}" if (ratio := pair.loop_ratio()) else "    -"
        print(
            f"{len(a.code):6} {len(b.code):6} {a.registers:4} {b.registers:4}",
            f"{a.occupancy():4} {b.occupancy():4}",
            f"{a.local_bytes:4} {b.local_bytes:4} {a.spilled_bytes:4} {b.spilled_bytes:4}",
            f"{a.generic_accesses():3} {b.generic_accesses():3} {a.load_width():5.1f} {b.load_width():4.1f}",
            f"{loop} {pair.name[:200]}",
            *(f"[{name}]" for name in pair.shortfalls()),
            *(f"\n    {warning}" for warning in a.warnings),
        )


def changes(before: list[Pair], after: list[Pair]) -> list[int]:
    """1 for a kernel that gains a shortfall, or else 3% of its instructions; -1 for the reverse."""
    earlier = {pair.name: pair for pair in before}
    signs = []
    for pair in after:
        old = earlier.get(pair.name, pair)
        growth = pair.cost() / old.cost()
        shortfalls = len(pair.shortfalls()) - len(old.shortfalls())
        signs.append((shortfalls > 0) - (shortfalls < 0) or (growth > 1.03) - (growth < 0.97))
    return signs


def summarize(title: str, pairs: list[Pair], more: str = "") -> None:
    ratios = [list(filter(None, map(each, pairs))) for each in (Pair.loop_ratio, Pair.size_ratio)]
    loops, sizes = (f"{statistics.geometric_mean(each):.3f}" if each else "-" for each in ratios)
    behind = sum(bool(pair.shortfalls()) for pair in pairs)
    figures = f"{behind:4} of {len(pairs)} behind, loops {loops}, loop-free {sizes}"
    print(f"{title:42} {figures}{more}", flush=True)
