"""Every math function of nvcc's headers gives nvcc's values on edge inputs, with and without fast math."""
# RUN: %on-each-device %python %s
# END.

import itertools
import math
import random
import re
import struct

import gpu

import tools

INF = math.inf
REALS = [0.0, -0.0, 1.0, -1.0, 0.5, -2.5, 3.0, 1e-40, -5e-324, 1e-5, 0.99, 88.8, -710.0, 1e10, 3e38, INF, -INF, math.nan]  # fmt: skip
INTEGERS = [0, 1, -1, 2, 7, 31, -150, 2**31 - 1, -(2**31)]
FORMATS = {"float": "f", "double": "d", "int": "i", "unsigned int": "I", "long int": "q",
           "long long int": "q", "unsigned long long int": "Q"}  # fmt: skip
THREADS = 96


def declarations():
    for header in ["math_functions.h", "device_functions.h", "device_double_functions.h"]:
        text = (tools.CUDA / "include/crt" / header).read_text()
        pattern = r"^.*__device_builtin__ +([a-z ]+?) +(?:__cdecl +)?(\w+)\(([^)]+)\)"
        for result, name, parameters in re.findall(pattern, text, re.MULTILINE):
            types = [re.sub(r"\s*\w+$", "", each.strip()) for each in parameters.split(",")]
            known = all(each.rstrip(" *") in FORMATS for each in types)
            real = {"float", "double"} & {result, *types}
            if known and real and result in [*FORMATS, "void"]:
                yield name, (result, types)


# The order of a Bessel function is the trip count of a loop.
def samples(name, type_):
    if type_ in ("float", "double"):
        return REALS
    if re.fullmatch("[jy]nf?", name):
        return INTEGERS[:6]
    return INTEGERS + [2**40, -(2**40)] * ("long" in type_)


def pack(type_, value):
    code = FORMATS[type_]
    if code in "IQ":
        value %= 256 ** struct.calcsize(code)
    return struct.pack(code, value).ljust(8, b"\0")


def kernel(name, result, types):
    arguments = [
        f"({type_})(out + {index + 1})" if "*" in type_ else f"*({type_} *)(in + {index})"
        for index, type_ in enumerate(types)
    ]
    assign = "" if result == "void" else f"*({result} *)out = "
    return f"""extern "C" __global__ void k_{name}(long *in, long *out) {{
      in += 4 * threadIdx.x, out += 5 * threadIdx.x; {assign}{name}({", ".join(arguments)}); }}\n"""


def agree(type_, ours, theirs):
    code = FORMATS[type_]
    a, b = (struct.unpack_from(code, each)[0] for each in (ours, theirs))
    if code not in "fd" or not (math.isfinite(a) and math.isfinite(b)) or a == b:
        return repr(a) == repr(b)
    # The two compilers fuse different multiplications inside libdevice.
    return math.isclose(a, b, rel_tol=5e-7 if code == "f" else 1e-15)


def compare(name, modules):
    result, types = FUNCTIONS[name]
    rows = list(itertools.product(*([0] if "*" in t else samples(name, t) for t in types)))
    rows = random.Random(name).sample(rows, min(len(rows), 3 * THREADS))
    data = b"".join(
        b"".join(bytes(8) if "*" in t else pack(t, v) for t, v in zip(types, row)).ljust(32, b"\0")
        for row in rows
    )
    ours, theirs = (
        module.run(f"k_{name}", data, bytes(40 * len(rows)), threads=len(rows))[1]
        for module in modules
    )
    outputs = [(0, result)] * (result != "void")
    outputs += [(i + 1, t.rstrip(" *")) for i, t in enumerate(types) if "*" in t]
    for (index, row), (slot, type_) in itertools.product(enumerate(rows), outputs):
        a, b = (each[40 * index + 8 * slot :][:8] for each in (ours, theirs))
        if not agree(type_, a, b):
            return f"{name}{row}: {a.hex()} against nvcc's {b.hex()}"
    return None


FUNCTIONS = dict(declarations())
assert len(FUNCTIONS) > 250, len(FUNCTIONS)
SOURCE = "".join(kernel(name, *signature) for name, signature in FUNCTIONS.items())
faults = []
for flags in [[], ["--use_fast_math"]]:
    texts = tools.in_parallel(
        lambda compiler, flags=flags: tools.compile_text(compiler, SOURCE, "sm_80", *flags).stdout,
        ["ptxlower-nvcc", "nvcc"],
    )
    tools.assemble(texts[0], "sm_80", "-O0")
    modules = list(map(gpu.Module, texts))
    faults += [f"{flags} {fault}" for name in FUNCTIONS if (fault := compare(name, modules))]
tools.finish(faults, f"{len(FUNCTIONS)} functions")
