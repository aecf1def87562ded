"""Clang leaves each builtin as a plain call, and only the passes remove it."""
# RUN: %python %s

import re

import table

import tools

faults = []
for target, builtins in table.by_target(table.BUILTINS).items():
    source = table.source(table.calls(builtin)[0] for builtin in builtins)
    flags = ["-nocudainc", "-emit-llvm", "-O0"]
    before = tools.compile_text(
        "plugin", source, target, *flags, "-Xclang", "-disable-llvm-passes"
    ).stdout
    after = tools.compile_text("plugin", source, target, *flags).stdout
    assert not re.search(r"atomicrmw|cmpxchg|@llvm\.nvvm|invariant\.load", before)
    called_before, called_after = (
        set(re.findall(r"call .*@(\w+)\(", ir)) for ir in (before, after)
    )
    faults += [
        builtin.name for builtin in builtins if builtin.name not in called_before - called_after
    ]
tools.finish(faults, f"{len(table.BUILTINS)} builtins")
