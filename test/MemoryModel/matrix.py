"""Operation x type x ordering x scope x state space, on four targets.

Each cell must assemble, and have exactly the fence, ordering, scope and state
space that the memory model gives it. A cell has a loop only if PTX lacks the
instruction, by the list here, which is written from the ISA.
"""
# RUN: %python %s

import itertools
import re

import tools

INTEGER_OPERATIONS = "xchg add sub and or xor nand min max umin umax uinc_wrap udec_wrap".split()
BYTES = {"i8": 1, "i16": 2, "i32": 4, "i64": 8, "i128": 16, "ptr": 8, "half": 2, "bfloat": 2, "float": 4, "double": 8,
         "<2 x half>": 4, "<2 x bfloat>": 4, "<2 x float>": 8, "<4 x float>": 16}  # fmt: skip
SCOPES = {"singlethread": "cta", "block": "cta", "cluster": "cluster", "device": "gpu", "": "sys"}
SPACES = {0: "", 1: ".global", 3: ".shared", 7: ".shared::cluster"}
ORDERINGS = ["monotonic", "acquire", "release", "acq_rel", "seq_cst"]


def operations(kind):
    if kind[0] == "i":
        return ["load", "store", "cmpxchg", "cmpxchg weak", *INTEGER_OPERATIONS]
    if kind == "ptr":
        return ["load", "store", "cmpxchg", "xchg"]
    return ["fadd", "fsub", "fmin", "fmax"] + ([] if kind[0] == "<" else ["load", "store", "xchg"])


def native(operation, kind, sm, space):
    """The opcode of the one instruction that does this, or None."""
    bits = BYTES[kind] * 8
    if operation in ("load", "store"):
        return f"b{bits}"
    if operation.startswith("cmpxchg"):
        return f"cas.b{bits}" if bits > 8 else None
    if operation == "xchg":
        return f"exch.b{bits}" if bits > 16 else None
    if operation in ("fadd", "fsub"):
        if "bfloat" in kind and sm < 90:
            return None
        if "x float" in kind:
            return f"add.v{kind[1]}.f32" if sm >= 90 and space <= 1 else None
        pair = "x2" if kind[0] == "<" else ""
        return {"float": "add.f32", "double": "add.f64"}.get(
            kind
        ) or f"add.noftz.{'bf16' if 'bfloat' in kind else 'f16'}{pair}"
    if "wrap" in operation:
        return f"{operation[1:4]}.u32" if bits == 32 else None
    opcodes = {
        "add": "add.u",
        "sub": "add.u",
        "and": "and.b",
        "or": "or.b",
        "xor": "xor.b",
        "min": "min.s",
        "max": "max.s",
        "umin": "min.u",
        "umax": "max.u",
    }
    return opcodes[operation] + str(bits) if operation in opcodes and bits in (32, 64) else None


def function(index, operation, kind, ordering, scope, space):
    how = f'syncscope("{scope}") {ordering}' if scope else ordering
    address, align = f"ptr addrspace({space}) %p", f"align {BYTES[kind]}"
    if operation == "load":
        code = f"%r = load atomic {kind}, {address} {how}, {align}"
    elif operation == "store":
        code = f"store atomic {kind} %v, {address} {how}, {align}\n %r = freeze {kind} %v"
    elif operation.startswith("cmpxchg"):
        failure = {"release": "monotonic", "acq_rel": "acquire"}.get(ordering, ordering)
        code = f"%c = {operation} {address}, {kind} %v, {kind} %w {how} {failure}, {align}\n %r = extractvalue {{{kind}, i1}} %c, 0"
    else:
        code = f"%r = atomicrmw {operation} {address}, {kind} %v {how}, {align}"
    return f"define {kind} @cell{index}({address}, {kind} %v, {kind} %w) {{\n {code}\n ret {kind} %r\n}}\n"


def expectation(sm, operation, kind, ordering, scope, space):
    scope = "gpu" if scope == "cluster" and sm < 90 else SCOPES[scope]
    sequence = []
    if ordering == "seq_cst":
        sequence.append(f"fence.sc.{scope}")
        ordering = "monotonic" if operation == "store" else "acquire"
    qualifiers = f"{ordering.replace('monotonic', 'relaxed')}.{scope}"
    opcode = native(operation, kind, sm, space)
    word = 32 if kind == "i8" else BYTES[kind] * 8
    loop = [
        f"ld.relaxed.{scope}{SPACES[space]}.b{word}",
        f"atom.{qualifiers}{SPACES[space]}.cas.b{word}",
    ]
    if not opcode:
        return sequence + loop
    if ".v" in opcode:
        # Only global memory has these, so a generic address is tested.
        return sequence + [f"atom.{qualifiers}.global.{opcode}"] + (loop if space == 0 else [])
    return sequence + [
        f"{dict(load='ld', store='st').get(operation, 'atom')}.{qualifiers}{SPACES[space]}.{opcode}"
    ]


def cells(sm):
    for kind in BYTES:
        for operation, ordering, scope, space in itertools.product(
            operations(kind), ORDERINGS, SCOPES, SPACES
        ):
            exists = ordering not in {
                "load": ("release", "acq_rel"),
                "store": ("acquire", "acq_rel"),
            }.get(operation, ())
            if exists and (
                sm >= 90 or (space != 7 and (BYTES[kind] < 16 or operation in ("load", "store")))
            ):
                yield operation, kind, ordering, scope, space


def check(job):
    sm, batch = job
    text = "".join(function(index, *cell) for index, cell in enumerate(batch))
    ptx = tools.compile_text("driver", text, f"sm_{sm}", "-O1", suffix=".ll").stdout
    # Without kernels, ptxas checks every instruction and generates nothing.
    tools.assemble(ptx, f"sm_{sm}")
    bodies = tools.functions(ptx)
    faults = []
    for index, cell in enumerate(batch):
        found = [
            op
            for op in tools.opcodes(bodies[f"cell{index}"])
            if re.match(r"atom|fence|membar|(ld|st)\.(?!param)", op)
        ]
        wanted = expectation(sm, *cell)
        loops = "bra" in bodies[f"cell{index}"]
        if (
            sorted(found) != sorted(wanted)
            or found[0] != wanted[0]
            and "fence" in wanted[0]
            or loops != (len([w for w in wanted if "fence" not in w]) > 1)
        ):
            faults.append(f"sm_{sm} {cell}: {found}, not {wanted}")
    return faults


jobs = [(sm, list(cells(sm))) for sm in (90, 100, 75, 80)]
tools.finish(
    sum(tools.in_parallel(check, jobs), []), f"{sum(len(batch) for _, batch in jobs)} cells"
)
