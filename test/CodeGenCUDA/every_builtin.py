"""Every builtin, with every legal constant, is its instruction, and ptxas accepts it."""
# RUN: %python %s

import re

import expected
import table

import tools


def check(job):
    compiler, target, level, builtins = job
    calls = [call for builtin in builtins for call in table.calls(builtin)]
    ptx = tools.compile_text(compiler, table.source(calls), target, level, "-nocudainc").stdout
    tools.assemble(ptx, target, "-O0")
    bodies = tools.functions(ptx)
    faults = [
        f"{target} {level} {call.kernel}: no /{expected.pattern(call)}/"
        for call in calls
        if not re.search(expected.pattern(call), bodies[call.kernel])
    ]
    return len(calls), faults


groups = [
    *table.by_target(table.BUILTINS).items(),
    ("sm_90", [b for b in table.BUILTINS if b.Least.SM < 90]),
]
jobs = [
    (compiler, target, level, builtins[first : first + 250])
    for target, builtins in groups
    for first in range(0, len(builtins), 250)
    for compiler, level in [("plugin", "-O0"), ("driver", "-O2")]
]
counts, faults = zip(*tools.in_parallel(check, jobs))
assert len(table.BUILTINS) >= 378
tools.finish(sum(faults, []), f"{len(table.BUILTINS)} builtins, {sum(counts)} calls")
