"""Assembles PTX, and reads the machine code of its kernels."""

import re
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import tools


@dataclass
class Kernel:
    code: list[tuple[int, str, str]]  # Address, opcode and operands.
    registers: int
    spilled_bytes: int

    def count(self, pattern: str) -> int:
        return sum(bool(re.match(pattern, opcode)) for _, opcode, _ in self.code)

    def loops(self) -> list[list[str]]:
        """The opcodes from the target of each backward branch to the branch."""
        found = []
        for end, opcode, operands in self.code:
            target = re.search(r"0x([0-9a-f]+)$", operands)
            if opcode.startswith("BRA") and target and int(target[1], 16) < end:
                found.append(
                    [op for address, op, _ in self.code if int(target[1], 16) <= address <= end]
                )
        return found

    def hottest_loop(self, work: str) -> tuple[int, int]:
        """Instructions and units of work in the loop that does the most, or in the kernel."""
        loops = [(len(loop), sum(bool(re.match(work, op)) for op in loop)) for loop in self.loops()]
        return max(
            (loop for loop in loops if loop[1]),
            key=lambda loop: (loop[1], -loop[0]),
            default=(len(self.code), max(self.count(work), 1)),
        )

    def memory_widths(self) -> Counter[int]:
        accesses = [op for _, op, _ in self.code if re.match(r"(LD|ST)[GSL]?(STS|M)?(\.|$)", op)]
        widths = (re.search(r"\.(?:[US](8|16)|(64|128|256))\b", op) for op in accesses)
        return Counter(int(width[1] or width[2]) if width else 32 for width in widths)


def kernels(ptx: str, target: str) -> tuple[dict[str, Kernel], str]:
    """Each kernel by name, and what ptxas printed."""
    with tempfile.TemporaryDirectory() as folder:
        cubin = Path(folder, "out.cubin")
        log = tools.assemble(ptx, target, "-v", "-o", cubin).stderr
        listing = tools.run(["cuobjdump", "-sass", cubin]).stdout
    found = {}
    for name, text in re.findall(r"Function : (\S+)(.*?)(?=Function :|\Z)", listing, re.DOTALL):
        lines = re.findall(r"/\*([0-9a-f]{4,})\*/\s+(?:@\S+ )?([\w.]+) *(.*?) *;", text)
        # NOPs pad the end of a kernel.
        code = [
            (int(address, 16), opcode, operands)
            for address, opcode, operands in lines
            if opcode != "NOP"
        ]
        usage = re.search(
            rf"properties for {re.escape(name)}\n.* (\d+) bytes spill stores.*\n.*Used (\d+) registers",
            log,
        )
        if usage:
            found[name] = Kernel(code, int(usage[2]), int(usage[1]))
    return found, log
