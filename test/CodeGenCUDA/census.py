"""Each instruction of the PTX ISA comes from its example, or from a builtin."""
# RUN: %python %s

import re

import table

import tools

KERNEL = """
extern "C" __global__ void k{0}(int i, int j, unsigned u, unsigned v, float x, float y, int *p,
    long *barrier, cudaTextureObject_t texture, cudaSurfaceObject_t surface, void *out) {{
  {1};
}}
"""
PROLOGUE = """
#include <alloca.h>
#include <cstdio>
struct Sink {
  void *place;
  template <class T> __device__ void operator,(T value) { *(T *)place = value; }
};
"""
MNEMONICS = sorted(entry.Mnemonic for entry in table.ISA)


def mnemonics(body):
    """For each instruction, the longest mnemonic that it starts with."""
    return {
        max(
            (m for m in MNEMONICS if re.match(rf"{re.escape(m)}\b", opcode)),
            key=len,
            default=opcode,
        )
        for opcode in set(tools.opcodes(body))
    }


def statement(example):
    is_statement = re.match(r"(if|switch|while|return|__prof_trigger)\b", example)
    return example if is_statement else f"Sink{{out}}, ({example})"


examples = [entry for entry in table.ISA if entry.Example]
source = PROLOGUE + "".join(
    KERNEL.format(index, statement(entry.Example)) for index, entry in enumerate(examples)
)
ptx = tools.compile_text("driver", source, "sm_90", "-w").stdout
tools.assemble(ptx, "sm_90")
bodies = tools.functions(ptx)
faults = [
    f"'{entry.Example}' gives no {entry.Mnemonic}"
    for index, entry in enumerate(examples)
    if entry.Mnemonic not in mnemonics(bodies[f"k{index}"])
]

reached = mnemonics(ptx)
for target, builtins in table.by_target(b for b in table.BUILTINS if b.InReference).items():
    source = table.source(table.calls(builtin)[0] for builtin in builtins)
    text = tools.compile_text("driver", source, target, "-nocudainc").stdout
    reached |= mnemonics(text)
faults += [f"nothing gives {name}" for name in MNEMONICS if name not in reached]
faults += [f"the census lacks {name}" for name in reached if name not in MNEMONICS]
assert len(set(MNEMONICS)) == len(MNEMONICS) > 190
tools.finish(faults, f"{len(MNEMONICS)} instructions")
