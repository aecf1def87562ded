"""Each function of the toolkit's headers that takes and gives values has nvcc's result on edge inputs.

On the device they are given at run time and as constants, with and without fast math. The host's
functions get them at run time.
"""
# RUN: %on-each-device %python %s
# END.

import ctypes
import itertools
import math
import random
import re
import struct
import tempfile
from pathlib import Path
from typing import NamedTuple

import gpu
from toolkit_api import INCLUDES, declarations, split_parameters

import tools

INF = math.inf
SLOT, ROWS, CONSTANT_ROWS = 16, 128, 12
# fmt: off
REALS = [0.0, -0.0, 1.0, -1.0, 0.5, -2.5, 3.0, 1e-40, -5e-324, 1e-5, 0.99, 88.8, -710.0, 65520.0, 1e10, 3e38, INF, -INF, math.nan]
INTEGERS = [0, 1, -1, 2, 7, 31, 32, -150, 0x80FF7F01, 0x7FFF8000, 2**24 + 1, 2**31 - 1, -(2**31), 2**53 + 1, -(2**63)]
HALVES = [0, 0x8000, 1, 0x83FF, 0x3C00, 0xBC00, 0x3F80, 0x3555, 0x4248, 0xC500, 0x7BFF, 0x7C00, 0x7F7F, 0x7F80, 0xFF80, 0x7FFF]
# The code of struct for one element, and how many there are. E is a bfloat16.
LAYOUTS = {
    "float": "f", "double": "d", "float2": "ff", "double2": "dd", "bool": "?", "char4": "bbbb", "uchar4": "BBBB",
    "short2": "hh", "ushort2": "HH", "char": "b", "signed char": "b", "unsigned char": "B", "short": "h", "unsigned short": "H",
    "int": "i", "unsigned int": "I", "long": "q", "unsigned long": "Q", "long long": "q", "unsigned long long": "Q",
    "__half": "e", "half": "e", "__half_raw": "e", "__half2": "ee", "__half2_raw": "ee", "__nv_bfloat16": "E",
    "__nv_bfloat16_raw": "E", "__nv_bfloat162": "EE", "__nv_bfloat162_raw": "EE", "__nv_fp8_storage_t": "B",
    "__nv_fp8x2_storage_t": "H", "cudaRoundMode": "I", "__nv_saturation_t": "I", "__nv_fp8_interpretation_t": "I",
}
# fmt: on
CHOICES = {"cudaRoundMode": 4, "__nv_saturation_t": 2, "__nv_fp8_interpretation_t": 2, "bool": 2}
# Their results are not those of their arguments, or their arguments are no plain values.
EXCLUDED = re.compile(
    r"_*cuda[A-Z].*|__internal.*|.*_impl|__nvvm.*|__.*mma_.*|.*mbarrier.*|.*pipeline.*|.*clock.*|__pm\d|__prof_trigger"
    r"|nanf?|.*printf|__assert.*|__cluster.*|__barrier.*|__syncthreads.*|__activemask|_*(all|any|ballot)|__[a-z]\d*[aA]tomic.*"
)
PROLOGUE = (
    INCLUDES
    + """template <class T> __host__ __device__ T from(unsigned long long low, unsigned long long high) {
  unsigned long long bits[] = {low, high};
  T value;
  memcpy((void *)&value, bits, sizeof value);
  return value;
}
"""
)
FIRST_LINE = PROLOGUE.count("\n") + 1


def bare(type_):
    return re.sub(r"\b(const|volatile|enum|struct)\b|\*", "", type_).strip()


class Function(NamedTuple):
    name: str
    result: str
    types: tuple

    def samples(self, index):
        type_ = bare(self.types[index])
        codes = LAYOUTS[type_]
        if "_sync" in self.name and index == 0:
            return [pack("I", -1)]
        if self.name.startswith("__shfl") and index == 3:
            return [pack("i", 8), pack("i", 32)]
        values = {"f": REALS, "d": REALS, "e": HALVES, "E": HALVES}.get(codes[0], INTEGERS)
        # The order of a Bessel function is the trip count of a loop.
        if re.fullmatch("[jy]nf?", self.name) and codes == "i":
            values = INTEGERS[:6]
        if re.fullmatch("r?normf?", self.name) and codes == "i":
            values = [1, 2]
        if type_ in CHOICES:
            values = range(CHOICES[type_])
        return [
            b"".join(pack(code, values[(i + 5 * j) % len(values)]) for j, code in enumerate(codes))
            for i in range(len(values))
        ]

    def rows(self, count):
        dice = random.Random(self.name + str(count))
        lists = [self.samples(index) for index in range(len(self.types))]
        rows = [[dice.choice(each) for each in lists] for _ in range(count)]
        # Each edge value comes at least once.
        for index, each in enumerate(lists * (count == ROWS)):
            for row, value in zip(rows[index % len(lists) * 20 :], each):
                row[index % len(lists)] = value
        return [b"".join(value.ljust(SLOT, b"\0") for value in [b"", *row]) for row in rows]

    def call(self, slots, row=None):
        """The result goes to the first of the slots, and each argument has one after that."""
        arguments = []
        for index, type_ in enumerate(self.types, 1):
            place = f"({bare(type_)} *)({slots} + {SLOT * index})"
            if "*" in type_:
                arguments.append(f"({type_}){place}")
            else:
                arguments.append(literal(bare(type_), row[SLOT * index :]) if row else f"*{place}")
        assign = "" if self.result == "void" else f"*({bare(self.result)} *)({slots}) = "
        return f"{assign}{self.name}({', '.join(arguments)});"

    @property
    def stride(self):
        return SLOT * (1 + len(self.types))


def pack(code, value):
    if code in "fd":
        return struct.pack(code, value)
    return (value % 2**64).to_bytes(8, "little")[: struct.calcsize(code.lower())]


def literal(type_, data):
    code = LAYOUTS[type_]
    if code in ("f", "d"):
        (value,) = struct.unpack_from(code, data)
        return f"({type_})" + value.hex().replace("inf", "INFINITY").replace("nan", "NAN")
    low, high = struct.unpack_from("QQ", data)
    is_integer = len(code) == 1 and code not in "eE"
    return f"({type_}){low}ull" if is_integer else f"from<{type_}>({low}ull, {high}ull)"


def device_source(index, function):
    constants = "".join(
        function.call(f"p + {function.stride * number}", row)
        for number, row in enumerate(function.rows(CONSTANT_ROWS))
    )
    return (
        f'extern "C" __global__ void run{index}(char *p) {{ p += {function.stride} * threadIdx.x; {function.call("p")} }}'
        f'extern "C" __global__ void fold{index}(char *p) {{ {constants} }}'
    )


def host_source(index, function):
    loop = f"for (int i = 0; i < {ROWS}; ++i, p += {function.stride})"
    return f'extern "C" void run{index}(char *p) {{ {loop} {function.call("p")} }}'


def build(lines, compile_):
    """Returns what nvcc and ptxlower-nvcc make of the lines that nvcc takes, and their numbers."""
    kept = dict(enumerate(lines))
    while True:
        text = PROLOGUE + "\n".join(kept.get(index, "") for index in range(len(lines)))
        result = compile_("nvcc", text, "-w", "-Xcudafe", "--error_limit=10000")
        refused = {
            int(n) - FIRST_LINE for n in re.findall(r"input\.cu[:(](\d+)\S*: error", result.stderr)
        }
        if not refused:
            break
        kept = {index: line for index, line in kept.items() if index not in refused}
    ours = compile_("ptxlower-nvcc", text, "-w")
    assert not result.returncode and not ours.returncode, result.stderr[:3000] + ours.stderr[:9000]
    return ours.stdout, result.stdout, kept


def element(code, data):
    return (
        struct.unpack_from("f", b"\0\0" + data)[0]
        if code == "E"
        else struct.unpack_from(code, data)[0]
    )


def agree(function, code, a, b, may_flush):
    if code not in "fdeE" or not (math.isfinite(a) and math.isfinite(b)):
        return repr(a) == repr(b)
    # Either of two zeros is a right answer. nvcc flushes only some of the denormals that it folds.
    if a == b == 0 and re.fullmatch("f?(min|max)f?", function.name):
        return True
    if may_flush and code == "f" and max(abs(a), abs(b)) < 2**-126:
        return True
    # The two compilers fuse different multiplications inside libdevice.
    is_exact = re.search(r"_r[nzud]$|2(?!f?$)|atomic|^sqrt", function.name)
    tolerance = 0 if is_exact else {"f": 5e-7, "d": 1e-15}.get(code, 0)
    return repr(a) == repr(b) or (a != b and math.isclose(a, b, rel_tol=tolerance))


def difference(function, data, ours, theirs, may_flush=False):
    for start in range(0, len(data), function.stride):
        for slot, type_ in enumerate([function.result, *function.types]):
            at = start + SLOT * slot
            for code in LAYOUTS.get(bare(type_), ""):
                a, b = (element(code, each[at : at + 8]) for each in (ours, theirs))
                if not agree(function, code, a, b, may_flush):
                    arguments = [
                        element(LAYOUTS[bare(each)][0], data[start + SLOT * index :])
                        for index, each in enumerate(function.types, 1)
                    ]
                    return f"{function.name}{function.types} of {arguments}: {a}, but nvcc has {b}"
                at += struct.calcsize(code.lower())
    return None


def check_device(flags):
    def compile_(compiler, text, *more):
        return tools.compile_text(compiler, text, "sm_90", "-DNDEBUG", *flags, *more, check=False)

    *texts, kept = build(list(itertools.starmap(device_source, enumerate(DEVICE))), compile_)
    tools.assemble(texts[0], "sm_90", "-O0")
    modules = list(map(gpu.Module, texts))
    faults = []
    for index, (kernel, count, threads) in itertools.product(
        kept, [("run", ROWS, ROWS), ("fold", CONSTANT_ROWS, 1)]
    ):
        data = b"".join(DEVICE[index].rows(count))
        ours, theirs = (each.run(f"{kernel}{index}", data, threads=threads)[0] for each in modules)
        if fault := difference(DEVICE[index], data, ours, theirs, flags and kernel == "fold"):
            faults.append(f"{kernel} {flags} {fault}")
    return faults, len(kept)


def check_host(folder):
    def compile_(compiler, text, *more):
        Path(folder, "input.cu").write_text(text)
        library = f"{folder}/{compiler}.so"
        words = [
            "-O2",
            "-DNDEBUG",
            "-shared",
            "-Xcompiler=-fPIC",
            *more,
            f"{folder}/input.cu",
            "-o",
            library,
        ]
        result = tools.run([tools.command(compiler, "sm_90")[0], *words], check=False)
        result.stdout = library
        return result

    *paths, kept = build(list(itertools.starmap(host_source, enumerate(HOST))), compile_)
    libraries = list(map(ctypes.CDLL, paths))
    faults = []
    for index in kept:
        data = b"".join(HOST[index].rows(ROWS))
        buffers = [ctypes.create_string_buffer(data) for _ in libraries]
        for library, buffer in zip(libraries, buffers):
            library[f"run{index}"](buffer)
        if fault := difference(HOST[index], data, *(each.raw for each in buffers)):
            faults.append(f"host {fault}")
    return faults, len(kept)


SIDES = {"__device__": [], "__host__": []}
for side, namespaces, name, result, parameters in declarations("sm_90"):
    types = tuple(split_parameters(parameters))
    is_plain = all(bare(each) in LAYOUTS and each.count("*") < 2 for each in types)
    gives_value = (bare(result) in LAYOUTS and "*" not in result) or (
        result == "void" and "*" in parameters
    )
    if types and is_plain and gives_value and not namespaces and not EXCLUDED.fullmatch(name):
        SIDES[side].append(Function(name, result, types))
assert len(SIDES["__device__"]) > 1000
DEVICE = tools.sample(SIDES["__device__"], 16)
HOST = tools.sample([each for each in SIDES["__host__"] if each in SIDES["__device__"]], 16)

with tempfile.TemporaryDirectory() as scratch:
    results = [*tools.in_parallel(check_device, [[], ["--use_fast_math"]]), check_host(scratch)]
tools.finish(
    [fault for faults, _ in results for fault in faults],
    f"{results[0][1]} functions on the device, and {results[-1][1]} on the host",
)
