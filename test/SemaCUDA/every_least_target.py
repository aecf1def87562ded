"""On each target, a builtin is an error at its line exactly if ptxas refuses its instruction."""
# RUN: %python %s

import re

import table

import tools

TARGETS = ["sm_75", "sm_80", "sm_86", "sm_89", "sm_90", "sm_90a", "sm_100", "sm_100a", "sm_100f",
           "sm_103a", "sm_103f", "sm_110a", "sm_110f", "sm_120", "sm_120a", "sm_120f"]  # fmt: skip
FIRST_LINE = table.PROLOGUE.count("\n") + 1
# LLVM folds the fourth component of a special register to 0, which ptxas always takes.
CALLS = {b.name: table.calls(b)[0] for b in table.BUILTINS if not b.name.endswith("id_w")}


def instructions(group):
    """The table is only trusted to know one target that has each builtin."""
    target, builtins = group
    source = table.source(CALLS[builtin.name] for builtin in builtins if builtin.name in CALLS)
    ptx = tools.compile_text("driver", source, target, "-O1", "-nocudainc").stdout
    return ptx[ptx.index("\n", ptx.index(".address_size")) :]


PTX = "".join(tools.in_parallel(instructions, table.by_target(table.BUILTINS).items()))
KERNEL_AT = {}
for number, line in enumerate(PTX.split("\n"), 1):
    KERNEL_AT[number] = (re.findall(r"\.entry (\w+)", line) or [KERNEL_AT.get(number - 1)])[0]


def refused_by_ptxas(target):
    # One sure error spares ptxas the rest of its work.
    text = f".version 9.0 .target {target} .address_size 64{PTX}.entry end() {{ add.u32 x, y, z; }}"
    log = tools.assemble(text, target, check=False).stderr
    return {
        KERNEL_AT.get(int(line))
        for line in re.findall(r"line (\d+); error +: .*(?:target|support)", log)
    }


def check(target):
    flags = [
        "-O0",
        "--emit=llvm",
        "-nocudainc",
        "-mattr=+ptx90",
        "-ferror-limit=0",
        "-fno-caret-diagnostics",
    ]
    log = tools.compile_text(
        "driver", table.source(CALLS.values()), target, *flags, check=False
    ).stderr
    errors = dict(re.findall(r"input\.cu:(\d+):\d+: error: (.*)", log))
    refused = refused_by_ptxas(target)
    assert refused and errors, target
    faults = []
    for line, (name, call) in enumerate(CALLS.items(), FIRST_LINE):
        error = errors.get(str(line))
        if bool(error) != (call.kernel in refused):
            faults.append(f"{name} on {target}: ptxas {'takes' if error else 'refuses'} it")
        elif error and not re.match(rf"'{name}' needs sm_.*; use --cuda-gpu-arch=sm_", error):
            faults.append(f"{name} on {target}: {error}")
    # No other test compiles for the families, where LLVM has its own idea of what is legal.
    if target.endswith("f"):
        special = [
            call
            for call in CALLS.values()
            if call.builtin.Least.Only and call.kernel not in refused
        ]
        tools.assemble(
            tools.compile_text("driver", table.source(special), target, "-nocudainc").stdout,
            target,
            "-O0",
        )
    return faults


tools.finish(
    sum(tools.in_parallel(check, TARGETS), []), f"{len(CALLS)} builtins on {len(TARGETS)} targets"
)
