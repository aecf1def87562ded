"""Each instruction that CCCL's cuda::ptx wraps is also what some builtin compiles to.

Two are the same if they have the same qualifiers, and operands of the same shapes and widths.
"""
# REQUIRES: slow
# RUN: %python %s

import re

import dataflow
import table

import tools

WRAPPERS = tools.CUDA / "include/cccl/cuda/__ptx/instructions"
# Qualifiers that the ISA says an instruction has when they are left out.
DEFAULTS = {
    "barrier.cluster.arrive": {"release"},
    "barrier.cluster.wait": {"acquire"},
    "mbarrier.arrive": {"release", "cta"},
    "mbarrier.t": {"acquire", "cta"},
    "tcgen05.mma.cta_group": {"collector::a::discard"},
}
# Clang's own builtins for what the table has no need of.
FROM_CLANG = [
    "__nvvm_exit()",
    "__builtin_trap()",
    "*p = __nvvm_prmt(p[1], p[2], p[3])",
    "__nvvm_cp_async_mbarrier_arrive(p)",
    "__nvvm_cp_async_mbarrier_arrive_noinc(p)",
    "*p = __nvvm_mbarrier_arrive_noComplete_shared((SHARED long *)p, p[1])",
    *(f"*p = __nvvm_read_ptx_sreg_{name}()" for name in [
        *(f"{name}_{axis}" for name in ("tid", "ntid", "ctaid", "nctaid") for axis in "xyz"),
        *(f"lanemask_{test}" for test in ("eq", "le", "lt", "ge", "gt")),
        "laneid", "warpid", "nwarpid", "smid", "nsmid", "clock", "clock64", "globaltimer",
    ]),
    *(f"*p = __nvvm_shfl_sync_{mode}_i32(p[1], p[2], p[3], p[4])" for mode in ("idx", "up", "down", "bfly")),
]  # fmt: skip
WIDTHS = {"h": 16, "rs": 16, "r": 32, "f": 32, "l": 64, "d": 64, "rd": 64, "rq": 128, "p": 1}


def shape(operand):
    """Registers become their widths, constants n, and an address keeps only its brackets."""
    operand = re.sub(r"\[[^,\]]+", "[", operand.replace(" ", ""))
    return re.sub(
        r"%(r[sdq]?|[hfldp])\d+|(?<![\w%])\d+",
        lambda match: str(WIDTHS[match[1]]) if match[1] else "n",
        operand,
    )


def form(statement):
    opcode, operands = dataflow.operands(statement)
    words = set(re.sub(r"\.shared::cta\b", ".shared", opcode).split("."))
    for start, defaults in DEFAULTS.items():
        words -= defaults if opcode.startswith(start) else set()
    if opcode.startswith("getctarank"):
        return "getctarank", "shared::cluster" in words  # The type is the width of the address.
    if opcode.startswith("mov"):
        return "mov", re.sub(r"\D", "", opcode), operands[-1]
    shapes = tuple(map(shape, operands))
    if "b8" in words:  # A register of any width can hold a byte.
        shapes = tuple(each.replace("32", "16") for each in shapes)
    return frozenset(words), shapes


def wrapped():
    """The one instruction that each asm statement is there for."""
    text = "".join(path.read_text() for path in WRAPPERS.rglob("*.h"))
    for strings, rest in re.findall(r'\basm(?: volatile)?\s*\(\s*((?:"[^"]*"\s*)+)([^;]*);', text):
        constraints = re.findall(r'"[=+]?(\w)"', rest)
        code = "".join(re.findall(r'"([^"]*)"', strings)).replace("\\n", "\n").replace("\\t", " ")
        code = re.sub(
            r"(?<!%)%(\d+)",
            lambda match, kinds=constraints: f"%{kinds[int(match[1])]}0".replace("%n", ""),
            code,
        )
        code = re.sub(r"\b(P_OUT|PRED_\w+)", "%p0", re.sub(r"B128_\w+", "%rq0", code))
        # Clang's shuffles do not return whether the source lane exists.
        code = code.replace("|p", "").replace("%%", "%")
        yield from (
            statement
            for statement in dataflow.statements(code)
            if not re.match(r";|setp|selp|mov\.b128", statement)
        )


def compiled(job):
    target, source = job
    ptx = tools.compile_text("driver", source, target, "-O1", "-nocudainc").stdout
    tools.assemble(ptx, target, "-O0")
    lines = {re.sub(r"(%[a-z]+)\d+\b(?<!clock64)", r"\g<1>0", line) for line in ptx.split("\n")}
    return {form(" ".join(line.split())) for line in lines if re.match(r"\s+[a-z].*;", line)}


CLANGS = table.PROLOGUE + "".join(
    f"KERNEL k{index}(long *p) {{ {call}; }}\n" for index, call in enumerate(FROM_CLANG)
)
# CCCL wraps none of these, and they have many combinations.
candidates = [
    b
    for b in table.BUILTINS
    if not re.search(r"mma_(\w+_)?m\d+n|_mma_(ws_)?sp_|_red_(gl|sh)", b.name)
]
jobs = [
    (
        target,
        table.source(
            call for builtin in builtins[first : first + 50] for call in table.combinations(builtin)
        ),
    )
    for target, builtins in table.by_target(candidates).items()
    for first in range(0, len(builtins), 50)
]
ours = set().union(*tools.in_parallel(compiled, [*jobs, ("sm_90", CLANGS)]))
theirs = {form(statement): statement for statement in wrapped()}
assert len(theirs) > 1500
tools.finish([theirs[each] for each in theirs if each not in ours], f"{len(theirs)} forms")
