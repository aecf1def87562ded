"""Follows a kernel of table.py from its loads to one instruction, and on to its stores."""

import re

REGISTER = r"%[a-z]+\d+"


def statements(body):
    text = re.sub(r"//.*|^\s*[{}]\s*$|\.reg[^;]*;", "", body, flags=re.MULTILINE)
    return [" ".join(line.split()).lstrip("{} ") + ";" for line in text.split(";")]


def operands(statement):
    """The instruction's name, and then each operand with its braces or brackets."""
    name, _, rest = re.sub(r"^@\S+ ", "", statement).rstrip(";").partition(" ")
    return name, re.findall(r"\{.*?\}|\[.*?\]|[^,\s][^,]*", rest)


def trace(body, pattern):
    """Where the registers that the matching instruction reads and writes come from and go.

    A place is the index of a builtin's operand, or "out" for its result, with the
    offset from there if the operand is a pointer to registers.
    """
    origins = {}
    reads, writes = [], []
    for statement in statements(body):
        name, parts = operands(statement)
        if not parts:
            continue
        registers = [re.findall(REGISTER, part) for part in parts]
        offset = int((re.findall(r"\+(\d+)\]", statement) or [0])[0])
        is_argument = name.startswith("ld.") and [("in", 0)] in map(origins.get, registers[1])
        if name.startswith("ld.param"):
            origins[registers[0][0]] = [("in" if "param_0" in statement else "out", 0)]
        elif re.search(pattern, " " + statement) and "made" not in origins and not is_argument:
            origins["made"] = []
            reads = [
                place
                for part in registers
                for register in part
                for place in origins.get(register, [])
            ]
            made = registers[0] + registers[1] if ".ld.red." in name else registers[0]
            for position, register in enumerate(made if parts[0][0] != "[" else []):
                origins[register] = [("result", position)]
        elif name.startswith("ld.") and registers[1] and origins.get(registers[1][0]):
            ((base, _), *_), width = (
                origins[registers[1][0]],
                int(re.findall(r"\d+$", name)[0]) // 8,
            )
            for position, register in enumerate(registers[0]):
                at = offset + position * width
                origins[register] = [(at // 64, -1) if base == "in" else (base, at)]
        elif name.startswith("st.") and registers[0]:
            for position, register in enumerate(registers[1]):
                for base, _ in origins.get(registers[0][0], []):
                    writes += [
                        (base, (offset, position), made)
                        for kind, made in origins.get(register, [])
                        if kind == "result"
                    ]
        else:
            inputs = [
                place
                for part in registers[1:]
                for register in part
                for place in origins.get(register, [])
            ]
            for register in registers[0]:
                origins[register] = inputs
    return reads, writes
