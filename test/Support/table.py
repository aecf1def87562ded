"""The builtin table as LLVM's own TableGen reads it, and calls made from it."""

import itertools
import json
import re
from dataclasses import dataclass

import tools

PROLOGUE = """
#define GLOBAL __attribute__((address_space(1)))
#define SHARED __attribute__((address_space(3)))
#define KERNEL extern "C" __attribute__((global)) void
template <class T, int N> using vec = T __attribute__((ext_vector_type(N)));
template <class T, int N> using gccvec = T __attribute__((vector_size(N * sizeof(T))));
"""
TOOLKIT_SMS = [75, 80, 86, 89, 90, 100]

_folder = tools.ROOT / "include/Builtins"
_records = json.loads(
    tools.run(
        [tools.LLVM_BIN / "llvm-tblgen", "--dump-json", "-I", _folder, _folder / "Builtins.td"]
    ).stdout
)


class Record:
    """A record whose fields are attributes."""

    def __init__(self, name):
        self.name = name

    def __getattr__(self, field):
        def resolve(value):
            if isinstance(value, list):
                return [resolve(item) for item in value]
            return Record(value["def"]) if isinstance(value, dict) else value

        # The attribute answers the next lookup.
        self.__dict__[field] = resolve(_records[self.name][field])
        return self.__dict__[field]


BUILTINS = [Record(name) for name in _records["!instanceof"]["Builtin"]]
ISA = [Record(name) for name in _records["!instanceof"]["ISAEntry"]]


def least_target(builtin):
    """The first that has the builtin with all of its choices."""
    choices = [choice.Least for operand in builtin.Operands for choice in operand.Choices]
    least = max([builtin.Least, *choices], key=lambda each: each.SM)
    # Clang's own driver has no family targets.
    return (
        least.Only[0].replace("f", "a")
        if least.Only
        else f"sm_{min(sm for sm in TOOLKIT_SMS if sm >= least.SM)}"
    )


def legal_values(operand):
    """None stands for a run-time value, and "" for an argument left out."""
    legal = operand.Legal
    if operand.Role == "Selector":
        choices = sorted(operand.Choices, key=lambda choice: choice.Least.SM)
        return [choice.Value for choice in choices if not choice.RemovedInPTX]
    if operand.Role == "Immediate":
        values = range(legal.Min, legal.Max + 1, legal.Step)
        return list(values) if len(values) <= 64 else [legal.Min, legal.Max]
    return ["", None] if operand.Role == "Optional" else [None]


@dataclass
class Call:
    builtin: Record
    values: tuple

    @property
    def kernel(self):
        return re.sub(
            r"\W",
            "m",
            "k"
            + self.builtin.name
            + "".join(f"_{v or 0}" + "x" * (v == "") for v in self.values if v is not None),
        )

    def source(self):
        """A kernel of one line, whose operands the optimizer knows nothing about."""
        arguments = []
        for index, (operand, value) in enumerate(zip(self.builtin.Operands, self.values)):
            if value is None:
                arguments.append(f"*({operand.Ty.Spelling} *)(in + {64 * index})")
            elif value != "":
                arguments.append(str(value))
        call = f"{self.builtin.name}({', '.join(arguments)})"
        result = self.builtin.Result.Spelling
        return f"KERNEL {self.kernel}(char *in, void *out) {{ {'' if result == 'void' else f'*({result} *)out = '}{call}; }}\n"


def combinations(builtin):
    """One call for each combination of legal constant operands."""
    choices = [legal_values(operand) for operand in builtin.Operands]
    return [Call(builtin, values) for values in itertools.product(*choices)]


def calls(builtin):
    """The first combination and the last, and then each other value of each operand.

    A builtin that the reference leaves out is a variant of one that it has, and gets only the two.
    """
    choices = [legal_values(operand) for operand in builtin.Operands]
    first, last = (tuple(choice[end] for choice in choices) for end in (0, -1))
    varied = [
        (*first[:index], value, *first[index + 1 :])
        for index, values in enumerate(choices if builtin.InReference else [])
        for value in values
    ]
    return [Call(builtin, values) for values in dict.fromkeys([first, last, *varied])]


def source(some_calls):
    return PROLOGUE + "".join(call.source() for call in some_calls)


def sample():
    """In the first tier, every eighth builtin of each family."""
    families = {}
    for builtin in BUILTINS:
        families.setdefault(builtin.Group.name, []).append(builtin)
    return [builtin for family in families.values() for builtin in tools.sample(family, 8)]


def by_target(builtins):
    groups = {}
    for builtin in builtins:
        groups.setdefault(least_target(builtin), []).append(builtin)
    return groups
