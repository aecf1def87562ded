"""Compiles a file with one compiler, and reads what came of it."""

import hashlib
import os
import re
import shutil
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import sass
from units import Unit


@dataclass
class Build:
    unit: Unit
    log: str
    seconds: float  # Of CPU time, children included.
    mebibytes: float
    digest: bytes | None = None  # None after a failure.
    kernels: dict[str, sass.Kernel] = field(default_factory=dict)
    symbols: dict[str, str] = field(default_factory=dict)


def output_of(*words: str | Path, text: str = "") -> str:
    return subprocess.run(words, input=text, capture_output=True, text=True, check=False).stdout


def demangle(names: list[str]) -> list[str]:
    return output_of("c++filt", "--no-recurse-limit", text="\n".join(names)).splitlines()


def read_symbols(path: Path | str, *flags: str) -> dict[str, str]:
    """The letter that nm gives each global symbol."""
    listing = output_of("nm", "--portability", "--extern-only", *flags, path)
    return dict(re.findall(r"^([^@\s]+)\S* (\w)\b", listing, re.MULTILINE))


def _read_kernels(path: Path, log: str) -> dict[str, sass.Kernel]:
    listing = output_of("cuobjdump", "-sass", path) if shutil.which("cuobjdump") else ""
    found = sass.read_kernels(log, listing)
    # Each compiler has its own way to make the name of a static kernel unique.
    names = [re.sub(r"^__nv_static_.*?_(?=_Z)|(__|\.)intern__\w+$", "", name) for _, name in found]
    # In a template argument, nvcc's name of a static function shows no parameters.
    plain = [re.sub(r"&\((\w+)\([^()]*\)\)", r"&\1", name) for name in demangle(names)]
    return {
        target + " " + re.sub(r"_INTERNAL_\w+::", "", name): kernel
        for ((target, _), kernel), name in zip(found.items(), plain, strict=True)
    }


@dataclass
class Compiler:
    name: str
    command: list[str]
    variables: dict[str, str] = field(default_factory=dict)
    is_like_nvcc: bool = True

    def build(self, unit: Unit, scratch: Path, reads_output: bool = True) -> Build:
        # Each compiler writes to the same path, since some names derive from the command line.
        output = scratch / f"{id(unit)}.o"
        flags = [*unit.flags, "-c", "-Xptxas=-v"] if self.is_like_nvcc else unit.shared_flags()
        with tempfile.TemporaryFile("w+", errors="replace") as log:
            child = subprocess.Popen(
                [*self.command, *flags, unit.source, "-o", output],
                cwd=unit.folder,
                env={**os.environ, **self.variables},
                stdout=log,
                stderr=log,
            )
            _, child.returncode, usage = os.wait4(child.pid, 0)
            log.seek(0)
            done = Build(unit, log.read(), usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
        if not child.returncode:
            done.digest = hashlib.sha256(output.read_bytes()).digest()
            if reads_output:
                done.kernels, done.symbols = _read_kernels(output, done.log), read_symbols(output)
            output.unlink()
        return done
