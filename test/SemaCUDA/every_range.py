"""At both edges of each range, and just outside them, the table agrees with ptxas."""
# RUN: %python %s
# END.

import re

import table

import tools

# ptxas takes more than the ISA defines here, and what it then does is unspecified.
ISA_IS_STRICTER = (
    r"mbarrier|cp_async|bar_|barrier|tcgen05_(ld|st|dealloc)|shfl|nanosleep|lop3|st_bulk"
)


def compiled(builtin, index, value):
    """Also gives the operand's value as the PTX would have it."""
    values = list(table.calls(builtin)[0].values)
    values[index] = value
    source = table.source([table.Call(builtin, tuple(values))])
    return tools.compile_text(
        "driver", source, table.least_target(builtin), "-nocudainc", check=False
    )


def check(subject):
    builtin, index, legal = subject
    target = table.least_target(builtin)
    name = f"{builtin.name}: {builtin.Operands[index].Name}"
    inside = {edge: compiled(builtin, index, edge) for edge in (legal.Min, legal.Max // legal.Step * legal.Step)}  # fmt: skip
    faults = [
        f"{name} {edge} is refused"
        for edge, result in inside.items()
        if result.returncode or tools.assemble(result.stdout, target, check=False).returncode
    ]
    outside = [legal.Min - legal.Step, legal.Max + legal.Step]
    outside += [3 * legal.Step] * legal.IsPowerOfTwo
    for value in outside if legal.Max < 2**31 - 1 else []:
        if not compiled(builtin, index, value).returncode:
            faults.append(f"{name} {value} is accepted")
        # The lines that differ between the edges hold the operand.
        low, high = (result.stdout.split("\n") for result in inside.values())
        forced = "\n".join(
            line if line == other else re.sub(rf"\b{legal.Max}\b", str(value), line)
            for line, other in zip(high, low)
        )
        is_immediate = not re.search(rf"mov\.b32\s+%r\d+, {value};", forced)
        accepted = not tools.assemble(forced, target, check=False).returncode
        if accepted and is_immediate and not re.search(ISA_IS_STRICTER, builtin.name):
            faults.append(f"{name} {value} is refused, and ptxas takes it")
    return faults


# One builtin stands for all of a family that have the same range under the same name.
SUBJECTS = {
    (builtin.Group.name, operand.Name, operand.Legal.name): (builtin, index, operand.Legal)
    for builtin in table.BUILTINS
    for index, operand in enumerate(builtin.Operands)
    if operand.Legal.Step and operand.Legal.Min < operand.Legal.Max
}
assert len(SUBJECTS) > 10
tools.finish(sum(tools.in_parallel(check, SUBJECTS.values()), []), f"{len(SUBJECTS)} ranges")
