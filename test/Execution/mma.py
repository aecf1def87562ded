"""Each mma.sync builtin up to sm_90 against nvcc's inline assembly, and a product on the CPU."""
# RUN: %on-simulator %python %s

import random
import re
import struct

import gpu

import tools


def bits(format_, value):
    return int.from_bytes(struct.pack(format_, value), "little")


# The width, values whose products and sums are exact, and the encoding.
SIGNED = range(-2, 3)
TYPES = {
    "f64": (64, SIGNED, lambda x: bits("d", x)),
    "f32": (32, SIGNED, lambda x: bits("f", x)),
    "tf32": (32, SIGNED, lambda x: bits("f", x)),
    "f16": (16, SIGNED, lambda x: bits("e", x)),
    "bf16": (16, SIGNED, lambda x: bits("f", x) >> 16),
    "e5m2": (8, SIGNED, lambda x: bits("e", x) >> 8),
    "e4m3": (8, SIGNED, lambda x: (x < 0) << 7 | [0, 0x38, 0x40][abs(x)]),
    "s32": (32, range(-99, 99), lambda x: x % 2**32),
    "s8": (8, range(-128, 128), lambda x: x % 256),
    "u8": (8, range(256), int),
    "s4": (4, range(-8, 8), lambda x: x % 16),
    "u4": (4, range(16), int),
    "b1": (1, range(2), int),
}
CONSTRAINTS = {"double": "d", "float": "f"}
# Pairs of kept elements that every sparse type allows.
METADATA = "0x4e4ee44e"


def kernels(name, parameters):
    """The kernel with the builtin, and with the instruction that its name stands for."""
    arrays = re.findall(r"(\w+) (\w)\[(\d+)\]", parameters)
    form, shape, types = re.fullmatch(r"__nvvm_mma_(.*)(m\d+n8k\d+)_(.*)", name).groups()
    numbers = iter(range(99))
    operands = [
        "{" + ",".join(f"%{next(numbers)}" for _ in range(int(n))) + "}" for *_, n in arrays
    ]
    sparse = {"sp_": ".sp", "sp_ordered_metadata_": ".sp::ordered_metadata"}.get(form, "")
    constants = {"metadata": METADATA, "selector": "0", "saturate": "0", "layout": "1"}
    scalars = [constants[word] for word in re.findall(r"(\w+)(?:,|$)", parameters)]
    outputs, *inputs = [
        ",".join(f'"{"=" * (v == "d")}{CONSTRAINTS.get(t, "r")}"({v}[{i}])' for i in range(int(n)))
        for t, v, n in arrays
    ]
    opcode = f"mma{sparse}.sync.aligned.{shape}.row.col.{types.replace('_', '.')}"
    opcode += f".{form[:3]}.popc" * ("popc" in form)
    if sparse:
        operands += [f"%{next(numbers)}", "0"]
        inputs.append(f'"r"({METADATA})')
    signature = ", ".join(f"{t} *{v}" for t, v, _ in arrays)
    start = f'extern "C" __global__ void k{name}({signature}) {{ '
    start += "".join(f"{v} += threadIdx.x * {n}; " for _, v, n in arrays)
    return (
        f"{start}{name}({', '.join([*'dabc', *scalars])}); }}\n",
        f'{start}asm("{opcode} {",".join(operands)};" : {outputs} : {",".join(inputs)}); }}\n',
    )


def fragments(matrix, type_, run):
    """Lanes go four to a row. Each holds `run` neighbours from every tile of eight rows."""
    width, _, encode = TYPES[type_]
    codes = [
        encode(matrix[row + lane // 4][column + lane % 4 * run + i])
        for lane in range(32)
        for column in range(0, len(matrix[0]), 4 * run)
        for row in range(0, len(matrix), 8)
        for i in range(run)
    ]
    packed = sum(code << width * i for i, code in enumerate(codes))
    return packed.to_bytes(len(codes) * width // 8, "little")


def problem(name):
    """The operands A, B and C, and the result where this file knows the layout."""
    rng = random.Random(name)
    m, k, *types = re.search(r"m(\d+)n8k(\d+)_(\w+)_(\w+)_(\w+)_(\w+)$", name).groups()
    m, k, (d_type, a_type, b_type, c_type) = int(m), int(k), types

    def matrix(type_, rows, columns):
        return [[rng.choice(TYPES[type_][1]) for _ in range(columns)] for _ in range(rows)]

    run = max(32 // TYPES[a_type][0], 1)
    # Each quarter of the warp has a product of its own in half-precision m8n8k4.
    if "_sp_" in name or (k == 4 and a_type == "f16"):
        return [fragments(matrix(t, 16, 128), t, run) for t in types[1:]], None
    a, b, c = matrix(a_type, m, k), matrix(b_type, 8, k), matrix(c_type, m, 8)
    term = int.__xor__ if "xor" in name else int.__mul__
    d = [[c[i][j] + sum(map(term, a[i], b[j])) for j in range(8)] for i in range(m)]
    operands = [fragments(a, a_type, run), fragments(b, b_type, run), fragments(c, c_type, 2)]
    return operands, fragments(d, d_type, 2)


reference = (tools.ROOT / "docs/builtins/mma-sync.md").read_text()
builtins = dict(re.findall(r"`void (__nvvm_mma_\w+)\((.*?)\)` \|[^|]*\| sm_[789]\d and", reference))
assert len(builtins) > 100
sources = zip(*(kernels(*builtin) for builtin in builtins.items()))
ours, theirs = (
    gpu.Module(tools.compile_text(compiler, "".join(source), "sm_90").stdout)
    for compiler, source in zip(["ptxlower-nvcc", "nvcc"], sources)
)
faults = []
for name in builtins:
    operands, product = problem(name)
    got, wanted = (module.run(f"k{name}", bytes(1024), *operands)[0] for module in (ours, theirs))
    if got != wanted or not any(got):
        faults.append(f"{name} differs from nvcc")
    if product and not wanted.startswith(product):
        faults.append(f"{name}: nvcc's result is not the product")
tools.finish(faults, f"{len(builtins)} builtins")
