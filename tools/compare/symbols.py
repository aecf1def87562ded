"""Finds the host symbols that would make a link of our objects differ from one of nvcc's."""

import re
from pathlib import Path

from builds import Build, demangle, output_of, read_symbols

RUNTIME_LIBRARIES = ["libc.so.6", "libm.so.6", "libstdc++.so.6", "libgcc_s.so.1", "libgomp.so.1"]
# What ties a file's host code to its own device code, or is made by the linker.
PRIVATE = re.compile(
    r"__cuda|__fatbinwrap|__device_stub_|__nv_|_INTERNAL_|_GLOBAL_|__dso_handle|DW\.ref|__clang_"
)
NEEDED, WEAK = "U", "WVu"


def _defined(symbols: dict[str, str], but: str = "") -> set[str]:
    return {name for name, kind in symbols.items() if kind not in NEEDED + "wv" + but}


def _needed(symbols: dict[str, str]) -> set[str]:
    return {name for name, kind in symbols.items() if kind == NEEDED}


def compare_symbols(pairs: list[tuple[Build, Build]], others: list[Path], cuda: Path) -> list[str]:
    """A weak definition counts only if a file needs it, since each compiler inlines its own way."""
    rest = [read_symbols(path) for path in others]
    libraries = [output_of("g++", f"-print-file-name={name}").strip() for name in RUNTIME_LIBRARIES]
    libraries += map(str, cuda.glob("**/libcudart.so.*"))
    available = set[str]().union(
        *(_defined(read_symbols(path, "--dynamic")) for path in libraries),
        *(_defined(symbols) for symbols in rest + [ours.symbols for ours, _ in pairs]),
    )
    wanted = set[str]().union(*map(_needed, rest + [ours.symbols for ours, _ in pairs]))
    known = set[str]().union(*(_needed(theirs.symbols) for _, theirs in pairs))
    faults = []
    for ours, theirs in pairs:
        lacking = _defined(theirs.symbols) - _defined(ours.symbols)
        differences = {
            "only nvcc defines": lacking & (_defined(theirs.symbols, WEAK) | (wanted - available)),
            "only ptxlower defines": _defined(ours.symbols, WEAK) - _defined(theirs.symbols),
            "only ptxlower needs": _needed(ours.symbols) - known - available,
        }
        for what, names in differences.items():
            public = sorted(name for name in names if not PRIVATE.search(name))
            faults += [f"{ours.unit.path}: {what} {name}" for name in demangle(public)]
    return faults
