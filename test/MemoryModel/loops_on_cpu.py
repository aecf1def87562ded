"""The compare-and-swap loops compute the right values, and keep their neighbours.

Each inline `ld` and `atom.cas` becomes a CPU atomic again, so that the loop
around it can run here, against LLVM's own lowering of the same operation.
"""
# RUN: %python %s

import ctypes
import random
import re

import tools

INTEGER = "xchg add sub and or xor nand min max umin umax uinc_wrap udec_wrap cmpxchg".split()
CELLS = [(op, kind, size) for kind, size in [("i8", 1), ("i16", 2)] for op in INTEGER]
CELLS += [("nand", "i32", 4), ("uinc_wrap", "i64", 8), ("fmin", "float", 4), ("fmax", "double", 8)]


def function(prefix, index, operation, kind, size):
    code = f"%r = atomicrmw {operation} ptr %p, {kind} %v monotonic, align {size}"
    if operation == "cmpxchg":
        code = f"%c = cmpxchg ptr %p, {kind} %v, {kind} 77 monotonic monotonic\n%r = extractvalue {{{kind}, i1}} %c, 0"
    return f"define void @{prefix}{index}(ptr %p, ptr %io) {{\n%v = load {kind}, ptr %io\n{code}\nstore {kind} %r, ptr %io\nret void\n}}\n"


def for_cpu(ir):
    ir = re.sub(
        r'call (i\d+) asm sideeffect "ld\..*\(ptr elementtype\(i8\) (.*)\).*',
        r"load \1, ptr \2",
        ir,
    )
    ir = re.sub(r'(%\w+) = call (i\d+) asm sideeffect "atom\S*cas.*\(ptr elementtype\(i8\) (.*)\).*',
                lambda m: f"%c{m[1][1:]} = cmpxchg ptr {m[3]} monotonic monotonic\n{m[1]} = extractvalue {{{m[2]}, i1}} %c{m[1][1:]}, 0", ir)  # fmt: skip
    assert " asm " not in ir and "atomicrmw" not in ir
    return ir


source, reference = (
    "".join(function(prefix, index, *cell) for index, cell in enumerate(CELLS))
    for prefix in ("ours", "reference")
)
lowered = tools.compile_text("driver", source, "sm_90", "-O0", "--emit=llvm", suffix=".ll").stdout
library = tools.load_on_cpu(for_cpu(lowered) + reference)

dice = random.Random(0)
for index, (operation, kind, size) in enumerate(CELLS):
    for _ in range(300):
        # No byte makes a NaN or a zero, whose order is unspecified.
        state = bytes(
            dice.choice([1, 2, 0x41, 0x81, 0xC1, 0xFE] if kind[0] == "i" else [1, 0x41, 0xC1])
            for _ in range(24)
        )
        offset = dice.randrange(0, 16, size)
        results = []
        for prefix in ("ours", "reference"):
            memory = (ctypes.c_uint64 * 3).from_buffer_copy(state)
            library[f"{prefix}{index}"](ctypes.byref(memory, offset), ctypes.byref(memory, 16))
            results.append(bytes(memory))
        assert results[0] == results[1], (operation, kind, offset, state)
