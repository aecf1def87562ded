"""On each target, a builtin is an error at its line exactly if ptxas refuses its instruction."""
# RUN: %python %s

import re

import table

import tools

TARGETS = ["sm_75", "sm_80", "sm_86", "sm_89", "sm_90", "sm_90a", "sm_100", "sm_100a", "sm_100f",
           "sm_103a", "sm_103f", "sm_110a", "sm_110f", "sm_120", "sm_120a", "sm_120f"]  # fmt: skip
# Then each version of PTX from 7.4, on the latest target that it has.
SUBJECTS = [(target, 90) for target in TARGETS] + [
    *(("sm_86", version) for version in (74, 75, 76)),
    ("sm_90", 78),
    *(("sm_90a", version) for version in range(80, 86)),
    *(("sm_100a", version) for version in (86, 87)),
    ("sm_120a", 87),
    ("sm_103a", 88),
]
FIRST_LINE = table.PROLOGUE.count("\n") + 1
# LLVM folds the fourth component of a special register to 0, which ptxas always takes.
BUILTINS = [builtin for builtin in table.sample() if not builtin.name.endswith("id_w")]
FIRST = {builtin.name: table.calls(builtin)[0] for builtin in BUILTINS}
# A choice with a least target of its own gets a call too, in one builtin of each family.
LATER_CHOICES = {
    (call.builtin.Group.name, call.builtin.Least.name, choice.name): table.Call(
        call.builtin, (*call.values[:index], choice.Value, *call.values[index + 1 :])
    )
    for call in FIRST.values()
    for index, operand in enumerate(call.builtin.Operands)
    for choice in operand.Choices
    if choice.Least.SM
}
CALLS = {call.kernel: call for call in [*FIRST.values(), *LATER_CHOICES.values()]}
# ptxas takes these choices on targets for which the ISA does not define them.
ISA_IS_STRICTER = r"k__nvvm_(fence_[23]|tensormap_replace_(elemtype|swizzle_mode))_"


def instructions(group):
    """The table is only trusted to know one target that has each builtin."""
    target, builtins = group[0], set(group[1])
    source = table.source(call for call in CALLS.values() if call.builtin in builtins)
    ptx = tools.compile_text("driver", source, target, "-O1", "-nocudainc").stdout
    return ptx[ptx.index("\n", ptx.index(".address_size")) :]


PTX = "".join(tools.in_parallel(instructions, table.by_target(BUILTINS).items()))
KERNEL_AT = {}
for number, line in enumerate(PTX.split("\n"), 1):
    KERNEL_AT[number] = (re.findall(r"\.entry (\w+)", line) or [KERNEL_AT.get(number - 1)])[0]


def refused_by_ptxas(target, version=90):
    # One sure error spares ptxas the rest of its work.
    text = f".version {version / 10} .target {target} .address_size 64{PTX}.entry end() {{ add.u32 x, y, z; }}"
    log = tools.assemble(text, target, check=False).stderr
    return {
        KERNEL_AT.get(int(line))
        for line in re.findall(r"line (\d+); error +: .*(?:target|support|ISA)", log)
    }


def disagreements(calls, subject, refused):
    target, version = subject
    flags = ["-O0", "--emit=llvm", "-nocudainc", f"-mattr=+ptx{version}", "-ferror-limit=0"]
    log = tools.compile_text(
        "driver", table.source(calls), target, *flags, "-fno-caret-diagnostics", check=False
    ).stderr
    errors = dict(re.findall(r"input\.cu:(\d+):\d+: error: (.*)", log))
    faults = []
    for line, call in enumerate(calls, FIRST_LINE):
        error = errors.get(str(line))
        message = rf"'{call.builtin.name}'.* needs .*; use (the target sm_|CUDA 1|--cuda-feature=)"
        if error and not re.match(message, error):
            faults.append(f"{call.kernel} on {subject}: {error}")
        elif bool(error) != (call.kernel in refused):
            if not (error and re.match(ISA_IS_STRICTER, call.kernel)):
                faults.append(
                    f"{call.kernel} on {subject}: ptxas {'takes' if error else 'refuses'} it"
                )
    return faults


def check(subject):
    target, version = subject
    refused = refused_by_ptxas(target, version)
    assert refused, target
    # A faulty choice stops the compile before the builtins' targets are checked.
    choices = [
        call for call in LATER_CHOICES.values() if FIRST[call.builtin.name].kernel not in refused
    ]
    faults = disagreements(FIRST.values(), subject, refused)
    faults += disagreements(choices, subject, refused)
    # No other test compiles for the families, where LLVM has its own idea of what is legal.
    if target.endswith("f") and version == 90 and not faults:
        special = [
            call
            for call in FIRST.values()
            if call.builtin.Least.Only and call.kernel not in refused
        ]
        tools.assemble(
            tools.compile_text("driver", table.source(special), target, "-nocudainc").stdout,
            target,
            "-O0",
        )
    return faults


tools.finish(
    sum(tools.in_parallel(check, SUBJECTS), []), f"{len(CALLS)} calls on {len(SUBJECTS)} targets"
)
