"""Reads what is to be compiled: a CUDA file, or a compile_commands.json."""

import json
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

# In both tables, the value says whether the next word may belong to the flag.
SHARED_WITH_CLANG = {"-I": True, "-D": True, "-U": True, "-isystem": True, "-include": True,
                     "-std=": False, "-O": False}  # fmt: skip
# These would write into the build, or mix the messages of several targets.
DROPPED = {"-c": False, "-MD": False, "-MMD": False, "-MP": False, "-MF": True, "-MT": True,
           "-o": True, "--output-file": True, "-t": True, "--threads": True, "--keep": False,
           "-keep": False, "--generate-dependencies-with-compile": False,
           "--dependency-output": True}  # fmt: skip


@dataclass
class Unit:
    source: Path
    folder: Path
    flags: list[str]

    @property
    def path(self) -> Path:
        return self.folder / self.source

    def shared_flags(self) -> list[str]:
        """Those that clang takes too."""
        flags: list[str] = []
        rest = iter(self.flags)
        for word in rest:
            if SHARED_WITH_CLANG.get(word):
                flags += [word, next(rest)]
            elif word.startswith("-isystem="):
                flags += word.split("=", 1)
            elif word.startswith(tuple(SHARED_WITH_CLANG)):
                flags.append(word)
        return flags


def _flags(words: list[str], folder: Path, source: Path) -> Iterator[str]:
    rest = iter(words)
    for word in rest:
        if word in ("--options-file", "-optf") or word.startswith("@"):
            name = word[1:] if word.startswith("@") else next(rest)
            yield from _flags(shlex.split((folder / name).read_text()), folder, source)
        elif word.startswith("-X") and "=" not in word:
            yield from (word, next(rest))
        elif DROPPED.get(word):
            next(rest)
        elif word.partition("=")[0] not in DROPPED and folder / word != folder / source:
            yield word


def read_units(path: Path) -> tuple[list[Unit], list[Path]]:
    """The CUDA files, and the objects that the build has made of its other files."""
    if path.suffix != ".json":
        return [Unit(Path(path.name), path.absolute().parent, [])], []
    units, others = [], []
    for entry in json.loads(path.read_text()):
        folder, source = Path(entry["directory"]), Path(entry["file"])
        words = entry.get("arguments") or shlex.split(entry["command"])
        # A launcher may stand before the compiler.
        start = next((at for at, word in enumerate(words[:3]) if word.endswith("nvcc")), None)
        flags = list(_flags(words[1 + (start or 0) :], folder, source))
        if source.suffix == ".cu" or (start is not None and {"cu", "-x=cu"} & set(flags)):
            units.append(Unit(source, folder, flags))
        elif "-o" in words[:-1] and (output := folder / words[words.index("-o") + 1]).exists():
            others.append(output)
    return units, others
