"""Reads kernels from what ptxas says of them, and from their machine code."""

import re
from dataclasses import dataclass
from functools import cached_property

# What a loop may be there for, from the most telling kind to the least.
WORK = {
    "tensor operations": r"[HIDQB]G?MMA",
    "arithmetic": r"[FD](ADD|MUL|FMA)|H(ADD|MUL|FMA)2|MUFU",
    "bytes": r"(LD|ST)[GS]?\b|ATOM|RED",
}


def bytes_accessed(opcode: str) -> int:
    bits = re.search(r"\.[US]?(8|16|64|128|256)\b", opcode)
    return int(bits[1]) // 8 if bits else 4


@dataclass
class Kernel:
    code: list[tuple[int, str, str]]  # Address, opcode and operands; none without cuobjdump.
    registers: int
    local_bytes: int
    spilled_bytes: int
    warnings: list[str]

    def count(self, pattern: str) -> int:
        return sum(bool(re.match(pattern, opcode)) for _, opcode, _ in self.code)

    @cached_property
    def loops(self) -> list[list[str]]:
        """The opcodes of each innermost loop."""
        spans: list[tuple[int, int]] = []
        for end, opcode, operands in self.code:
            target = re.search(r"0x([0-9a-f]+)$", operands)
            start = int(target[1], 16) if target and opcode.startswith("BRA") else end
            # Branches come in order, so an inner loop is there before its outer one.
            if start < end and all(inner < start for inner, _ in spans):
                spans.append((start, end))
        return [[op for at, op, _ in self.code if start <= at <= end] for start, end in spans]

    def cost_of_work(self, kind: str) -> float | None:
        """Instructions for each unit of work, in the loop that does the most of it."""

        def work(loop: list[str]) -> int:
            useful = [op for op in loop if re.match(WORK[kind], op)]
            return sum(map(bytes_accessed, useful)) if kind == "bytes" else len(useful)

        hottest = max(self.loops, key=lambda loop: (work(loop), -len(loop)), default=[])
        return len(hottest) / work(hottest) if work(hottest) else None

    def occupancy(self) -> int:
        """The warps that fit in a multiprocessor's four banks of 512 registers a thread."""
        return 4 * min(16, 512 // (self.registers + -self.registers % 8))

    def generic_accesses(self) -> int:
        return self.count(r"(LD|ST|ATOM)\b")

    def load_width(self) -> float:
        """The mean bytes of a load from global memory."""
        widths = [bytes_accessed(op) for _, op, _ in self.code if re.match(r"LDG\b", op)]
        return sum(widths) / max(len(widths), 1)


def read_kernels(log: str, listing: str) -> dict[tuple[str, str], Kernel]:
    """Each by its target and name, from `ptxas -v` and `cuobjdump -sass`."""
    found = {}
    usage = re.compile(
        r"entry function '(\S+)' for '(\w+)'\n.*properties for \1\n"
        r" *(\d+) bytes stack frame, (\d+) bytes spill.*\n.*Used (\d+) registers"
    )
    losses = re.findall(r"Performance Loss: (.*) function '(\S+)'", log)
    for name, target, stack, spilled, registers in usage.findall(log):
        warnings = [text for text, function in losses if function == name]
        found[target, name] = Kernel([], int(registers), int(stack), int(spilled), warnings)
    targets = re.split(r"code for (sm_\w+)", listing)
    for target, functions in zip(targets[1::2], targets[2::2]):
        parts = re.split(r"Function : (\S+)", functions)
        for name, text in zip(parts[1::2], parts[2::2]):
            lines = re.findall(r"/\*([0-9a-f]{4,})\*/\s+(?:@\S+ )?([\w.]+) *(.*?) *;", text)
            if kernel := found.get((target, name)):
                # NOPs pad the end of a kernel.
                kernel.code = [(int(at, 16), op, rest) for at, op, rest in lines if op != "NOP"]
    return found
