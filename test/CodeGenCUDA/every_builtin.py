"""Each builtin, with every legal constant, is its instruction on its operands, and ptxas accepts it."""
# RUN: %python %s

import re

import dataflow
import expected
import table

import tools


def misplaced_operands(call, body):
    """Each operand reaches the instruction in the ISA's order, and each result its place."""
    if call.builtin.name.endswith("id_w"):
        return None  # LLVM folds it to 0.
    reads, writes = dataflow.trace(body, expected.pattern(call))
    inputs, outputs = expected.operand_order(call)
    reads = list(dict.fromkeys(reads))
    if reads != sorted(
        reads, key=lambda place: (place[0] in inputs and inputs.index(place[0]), place[1])
    ):
        return f"reads {reads}"
    if list(dict.fromkeys(index for index, _ in reads)) != inputs:
        return f"reads {reads}, not {inputs}"
    if {index for index, _, _ in writes} != outputs:
        return f"writes {writes}, not {outputs}"
    for output in outputs:
        made = [position for index, _, position in sorted(w for w in writes if w[0] == output)]
        if made != sorted(made):
            return f"writes {writes}"
    return None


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
    for call in calls if level == "-O2" and not faults else []:
        if fault := misplaced_operands(call, bodies[call.kernel]):
            faults.append(f"{target} {call.kernel} {fault}")
    return len(calls), faults


groups = [
    *table.by_target(table.sample()).items(),
    ("sm_90", [b for b in table.sample() if b.Least.SM < 90]),
]
jobs = [
    (compiler, target, level, builtins[first : first + 250])
    for target, builtins in groups
    for first in range(0, len(builtins), 250)
    for compiler, level in [("plugin", "-O0"), ("driver", "-O2")]
]
counts, faults = zip(*tools.in_parallel(check, jobs))
assert len(table.BUILTINS) >= 378
tools.finish(sum(faults, []), f"{len(table.sample())} builtins, {sum(counts)} calls")
