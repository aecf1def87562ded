"""Wherever nvcc can express an atomic, the instruction sequence is nvcc's."""
# REQUIRES: slow
# RUN: %python %s

import itertools
import re

import tools

ORDERS = [
    f"__NV_ATOMIC_{name}" for name in "RELAXED CONSUME ACQUIRE RELEASE ACQ_REL SEQ_CST".split()
]
SCOPES = [f"__NV_THREAD_SCOPE_{name}" for name in "THREAD BLOCK CLUSTER DEVICE SYSTEM".split()]
WORDS = ["int", "unsigned", "unsigned long long"]
POINTERS = {"generic": "*({0} **)in", "global": "({0} *)in", "shared": "({0} *)shared"}


def statements(sm):
    wide = ["__int128"] if sm >= 90 else []
    scopes = [scope for scope in SCOPES if sm >= 90 or "CLUSTER" not in scope]
    for order, scope in itertools.product(ORDERS, scopes):
        yield "int", f"__nv_atomic_thread_fence({order}, {scope})"
        for kind in ["char", "short", *WORDS, "float", "double", "__int128"]:
            if not order.endswith(("RELEASE", "ACQ_REL")):
                yield kind, f"__nv_atomic_load(p, out, {order}, {scope})"
            if order.endswith(("RELAXED", "RELEASE", "SEQ_CST")):
                yield kind, f"__nv_atomic_store(p, out, {order}, {scope})"
        for kind in [*WORDS, *wide]:
            yield kind, f"*out = __nv_atomic_exchange_n(p, *out, {order}, {scope})"
        for kind in ["unsigned short", *WORDS, *wide]:
            yield (
                kind,
                f"__nv_atomic_compare_exchange_n(p, out, out[1], false, {order}, {ORDERS[0]}, {scope})",
            )
        for names, kinds in [
            ("add sub", [*WORDS, "float", "double"]),
            ("and or xor", WORDS),
            ("min max", [*WORDS, "long long"]),
        ]:
            for name, kind in itertools.product(names.split(), kinds):
                yield kind, f"*out = __nv_atomic_fetch_{name}(p, *out, {order}, {scope})"
    for suffix in ["", "_block", "_system"]:
        for name in "Add Exch Min Max And Or Xor".split():
            for kind in WORDS:
                yield kind, f"*out = atomic{name}{suffix}(p, *out)"
        for kind, name in [
            ("float", "Add"),
            ("double", "Add"),
            ("unsigned", "Inc"),
            ("unsigned", "Dec"),
            ("int", "Sub"),
        ]:
            yield kind, f"*out = atomic{name}{suffix}(p, *out)"
        for kind in [*WORDS, *wide]:
            yield kind, f"*out = atomicCAS{suffix}(p, *out, out[1])"


def sequence(body):
    """Each synchronizing instruction as a set of qualifiers, and each backward branch."""
    steps = []
    for opcode in tools.opcodes(body):
        words = set(opcode.split("."))
        if words & {"atom", "red", "fence", "membar", "relaxed", "acquire", "release"}:
            if not words & {"relaxed", "acquire", "release", "acq_rel", "sc"}:
                words.add("relaxed")
            if not words & {"cta", "cluster", "sys"}:
                words.add("gpu")
            if not words & {"min", "max"}:
                words = {re.sub(r"^[su](\d+)$", r"b\1", word) for word in words}
            # nvcc's builtins leave the state space to ptxas.
            steps.append(sorted(words - {"global", "shared"}))
    labels = [(match[1], match.end()) for match in re.finditer(r"^(\$\w+):", body, re.MULTILINE)]
    return steps + ["loop" for label, end in labels if f"{label};" in body[end:]]


def check(sm):
    cells = [(space, *statement) for statement in statements(sm) for space in POINTERS]
    source = "__shared__ __int128 shared[1];\n" + "".join(
        f'extern "C" __global__ void cell{index}(void *in, {kind} *out) {{ {kind} *p = {POINTERS[space].format(kind)}; {code}; }}\n'
        for index, (space, kind, code) in enumerate(cells)
    )
    ours, theirs = (
        tools.functions(tools.compile_text(compiler, source, f"sm_{sm}", "-w").stdout)
        for compiler in ("ptxlower-nvcc", "nvcc")
    )
    pairs = [
        (cell, sequence(ours[f"cell{index}"]), sequence(theirs[f"cell{index}"]))
        for index, cell in enumerate(cells)
    ]
    return len(cells), [
        f"sm_{sm} {cell}: {mine}, not {nvcc}"
        for cell, mine, nvcc in pairs
        if mine != nvcc or not mine
    ]


counts, faults = zip(*tools.in_parallel(check, [75, 80, 90, 100]))
tools.finish(sum(faults, []), f"{sum(counts)} cells compared")
