"""Any call of a builtin ends in PTX that ptxas accepts, or in an error at its line.

Usage: random_calls.py [CALLS [SEED]]
"""
# RUN: %python %s
# RUN: %python %s 100 199

import random
import re
import sys

import table

import tools

BATCH = 100
TARGETS = "sm_75 sm_80 sm_86 sm_89 sm_90 sm_90a sm_100 sm_100a sm_103a sm_120".split()
LEVELS = [["-O0"], ["-O1"], ["-O2"], ["-O3"], ["-O0", "-g"], ["-O3", "-g"]]
PROLOGUE = (
    table.PROLOGUE
    + """
__attribute__((constant)) int constant[256];
__attribute__((device)) int device[256];
__attribute__((shared)) int shared[256];
struct Empty {};
enum class Small : char { One = 1 };
"""
)
FIRST_LINE = PROLOGUE.count("\n") + 1
POINTERS = [
    "in",
    "in",
    "shared",
    "shared",
    "*(char **)in",
    "device",
    "constant",
    "local",
    "0",
    "(n ? in : (char *)shared)",
    "((char *)shared + 2)",
    "(device + n)",
]
NUMBERS = (
    "0 1 2 3 4 7 8 15 16 17 32 33 64 128 1024 2048 -1 4294967296 n n n true sizeof(int) 'a'".split()
)
STRANGERS = [
    "1.5",
    "2.0f",
    "nullptr",
    '"text"',
    "Empty()",
    "Small::One",
    "in",
    "local",
    "(__int128)n",
    "(short)n",
    "{}",
    "(void)0",
]


def argument(dice, operand):
    spelling = operand.Ty.Spelling
    if dice.random() < 0.02:
        return dice.choice(STRANGERS)
    if operand.Ty.IsPointer:
        return f"({spelling})(void *){dice.choice(POINTERS)}"
    if operand.Role in ("Selector", "Immediate") and dice.random() < 0.8:
        return str(dice.choice(table.legal_values(operand)))
    return (
        dice.choice(NUMBERS)
        if operand.Ty.Lanes == 1 and dice.random() < 0.7
        else f"*({spelling} *)in"
    )


def kernel(dice, index, families):
    builtin = dice.choice(dice.choice(families))
    arguments = [argument(dice, operand) for operand in builtin.Operands]
    if dice.random() < 0.04:
        arguments = dice.choice([arguments[:-1], [*arguments, "1"]])
    call = f"{builtin.name}({', '.join(arguments)})"
    if builtin.Result.Spelling != "void" and dice.random() < 0.8:
        call = f"*({builtin.Result.Spelling} *)in = {call}"
    guard = dice.choice(["", "", "if (n > 4) ", "for (int i = 0; i < n; ++i) "])
    return f"KERNEL k{index}(char *in, int n) {{ int local[256]; local[n] = n; {guard}{call}; in[n] = local[1]; }}"


def check(seed):
    """Each round removes the lines that got an error, until the rest compiles."""
    dice = random.Random(seed)
    target, flags = (
        dice.choice(TARGETS),
        [*dice.choice(LEVELS), "-nocudainc", "-w", "-ferror-limit=0", "-fno-caret-diagnostics"],
    )
    compiler = dice.choice(["plugin", "driver"])
    lines = [kernel(dice, index, FAMILIES) for index in range(BATCH)]
    context = f"seed {seed}, {compiler} {target} {' '.join(flags)}"
    while True:
        result = tools.compile_text(
            compiler, PROLOGUE + "\n".join(lines), target, *flags, check=False
        )
        if not result.returncode:
            break
        errors = re.findall(r"^(.*)error: ", result.stderr, re.MULTILINE)
        located = [re.search(r"input\.cu:(\d+):\d+: $", error) for error in errors]
        if result.returncode != 1 or result.stdout or not errors or not all(located):
            unlocated = re.sub(r".*cu:\d+:.*\n", "", result.stderr)
            return 0, [f"{context}: {unlocated[:600]}"]
        for match in located:
            lines[int(match[1]) - FIRST_LINE] = ""
    assembled = tools.assemble(result.stdout, target, "-O0", check=False)
    # -O0 is only for speed, and can run out of registers for a wide wgmma.
    if "Register allocation failed" in assembled.stderr:
        assembled = tools.assemble(result.stdout, target, check=False)
    return sum(map(bool, lines)), [
        f"{context}: {assembled.stderr[:600]}"
    ] if assembled.returncode else []


FAMILIES = {}
for builtin in table.BUILTINS:
    FAMILIES.setdefault(builtin.Group.name, []).append(builtin)
FAMILIES = list(FAMILIES.values())

calls = int(sys.argv[1]) if len(sys.argv) > 1 else 2000
first_seed = int(sys.argv[2]) if len(sys.argv) > 2 else 0
accepted, faults = zip(*tools.in_parallel(check, range(first_seed, first_seed + calls // BATCH)))
assert sum(accepted) > calls / 5 or any(faults)
tools.finish(
    sum(faults, []), f"{calls} calls, {sum(accepted)} assembled, {len(sum(faults, []))} faults"
)
