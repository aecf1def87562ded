"""Reads what a benchmark is to compile: a CUDA file, or a compile_commands.json."""

import json
import shlex
from dataclasses import dataclass
from pathlib import Path

# Flags that nvcc and clang share, and whether the value may be the next word.
SHARED_FLAGS = {"-I": True, "-D": True, "-U": True, "-isystem": True, "-include": True,
                "-std=": False, "-O": False}  # fmt: skip


@dataclass
class Unit:
    source: Path
    folder: Path
    flags: list[str]


def shared_flags(words: list[str], folder: Path) -> list[str]:
    flags: list[str] = []
    rest = iter(words)
    for word in rest:
        if word == "--options-file" or word.startswith("@"):
            name = word[1:] if word.startswith("@") else next(rest)
            flags += shared_flags(shlex.split((folder / name).read_text()), folder)
        elif SHARED_FLAGS.get(word):
            flags += [word, next(rest)]
        elif word.startswith("-isystem="):
            flags += word.split("=", 1)
        elif word.startswith(tuple(SHARED_FLAGS)):
            flags.append(word)
    return flags


def read_units(path: Path) -> list[Unit]:
    if path.suffix != ".json":
        return [Unit(Path(path.name), path.parent, [])]
    return [
        Unit(Path(entry["file"]), folder, shared_flags(words, folder))
        for entry in json.loads(path.read_text())
        if entry["file"].endswith(".cu")
        for folder in [Path(entry["directory"])]
        for words in [entry.get("arguments") or shlex.split(entry["command"])]
    ]
