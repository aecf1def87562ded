"""The PTX that a builtin's name promises, written from the ISA and not from the table."""

import re

ATOM_TYPES = {"i": 32, "ui": 32, "us": 16, "l": 64, "ll": 64, "ul": 64, "ull": 64, "f": 32, "d": 64}
LOAD_BITS = {"c": 8, "sc": 8, "uc": 8, "s": 16, "us": 16, "h": 16} | {
    k: v for k, v in ATOM_TYPES.items() if k != "us"
}
LAYOUTS = ["row.row", "row.col", "col.row", "col.col"]


def atom(scope, operation, kind):
    bits = ATOM_TYPES[kind]
    if kind in "fd":
        letter = "f"
    elif operation in ("min", "max"):
        letter = "u" if kind[0] == "u" else "s"
    else:
        letter = "u" if operation in ("add", "sub", "inc", "dec") else "b"
    operation = {"sub": "add", "xchg": "exch"}.get(operation, operation)
    return rf"atom\.relaxed\.{scope or 'gpu'}\.{operation}\.{letter}{bits}"


def load(instruction, kind, lanes):
    """Any split into registers is right, if it has the full width."""
    bits = LOAD_BITS[kind] * int(lanes or 1)
    forms = [rf"[bu]{bits}", rf"v2\.[bu]{bits // 2}", rf"v4\.[bu]{bits // 4}"]
    return {"ldg": r"ld\.global\.nc", "ldu": r"ldu\.global"}[
        instruction
    ] + rf"\.({'|'.join(forms)})"


def wmma(family, shape, rest, constants):
    inputs = {
        "hmma": "f16",
        "dmma": "f64",
        "mma_bf16": "bf16",
        "mma_tf32": "tf32",
        "bmma": "b1",
    }.get(family)
    sums = {"imma": "s32", "bmma": "s32", "dmma": "f64"}.get(family, "f32")
    if match := re.fullmatch(r"(ld|st)_([abc])_?(\w*)", rest):
        access, matrix, kind = match.groups()
        kind = kind.replace("i32", "s32") or (sums if matrix == "c" else inputs)
        action = f"load.{matrix}" if access == "ld" else "store.d"
        return re.escape(
            f"wmma.{action}.sync.aligned.{['row', 'col'][constants[0]]}.{shape}.{kind}"
        )
    kind = rest.removeprefix("mma_")
    operation = "." + kind[:-3].replace("_", ".") if family == "bmma" else ""
    types = (
        f"{kind[:3]}.{kind[3:]}"
        if family == "hmma"
        else f"{sums}.{inputs or kind}.{inputs or kind}.{sums}"
    )
    saturate = ".satfinite" if constants[1:] == [1] else ""
    return re.escape(
        f"wmma.mma{operation}.sync.aligned.{LAYOUTS[constants[0]]}.{shape}.{types}{saturate}"
    )


def dotted(words):
    return re.escape(words.replace("_", ".").replace("nan", "NaN"))


RULES = [
    (r"__nvvm_atom_(?:(cta|sys)_)?([a-z]+)_gen_(\w+)", atom),
    (
        r"__nvvm_atom_(?:(cta|sys)_)?add_global_f(\d)",
        lambda scope, n: rf"atom\.relaxed\.{scope or 'gpu'}\.global\.add\.v{n}\.f32",
    ),
    (r"__nvvm_(ld[gu])_([a-z]+)(\d?)", load),
    (r"__nvvm_match_all_sync_i(\d+)p", lambda bits: rf"match\.all\.sync\.b{bits}"),
    (r"__nvvm_ex2_approx_d", lambda: r"fma\.rn\.f64"),
    (
        r"__nvvm_(?:f(abs)|(ex2_approx))(_ftz)?_([fd])",
        lambda a, b, ftz, kind: dotted(f"{a or b}{ftz or ''}_f{ATOM_TYPES[kind]}"),
    ),
    (r"__nvvm_ff2f16x2_(\w+)", lambda rest: dotted(f"cvt_{rest}_f16x2_f32")),
    (r"__nvvm_f?((?:abs|min|max|ex2)_\w*f16(?:x2)?)", dotted),
    (r"__nvvm_(fma_\w+)", dotted),
    (
        r"__nvvm_read_ptx_sreg_(\w+)_([xyzw])",
        lambda name, axis: rf"%{name}\.{axis}" + r"|st\.global\.b32.*, 0" * (axis == "w"),
    ),
    (
        r"__nvvm_(?:read_ptx_sreg_(cluster_n?ctarank)|(is_explicit_cluster))",
        lambda a, b: f"%{a or b}",
    ),
    (
        r"__nvvm_(isspacep|mapa|getctarank)_shared_cluster",
        lambda name: rf"{name}\.shared::cluster(\.u64)?",
    ),
    (r"__nvvm_(mapa|getctarank)", lambda name: rf"{name}\.u64"),
    (r"__nvvm_(barrier_cluster_\w+|fence_sc_cluster)", dotted),
    (r"__nvvm_read_ptx_sreg_gridid64", lambda: r"mov\.u64 \S+ %gridid"),
    (r"__nvvm_read_ptx_sreg_(\w+)", lambda name: f"%{name}"),
    (r"__nvvm_bar_sync_cnt", lambda: r"bar\.sync\s+%r\d+, %r\d+;"),
    (r"__syncthreads", lambda: r"bar\.sync\s+0"),
    (r"__nvvm_bar_sync", lambda: r"bar\.sync\s+%r\d+"),
    (
        r"__nvvm_barrier_sync(_cnt)?",
        lambda count: r"barrier\.sync\s+%r\d+" + (r", %r\d+;" if count else ";"),
    ),
    (r"__nvvm_bar0_(and|or|popc)", lambda op: rf"bar\.red\.{op}\.(pred|u32)\s+%\w+, 0"),
]


def narrow_mma(sparse, kind, shape, types, size, scale, constants):
    scaling = f".block_scale.scale_vec::{size}" if size else ""
    opcode = f"mma{'.sp::ordered_metadata' * bool(sparse)}.sync.aligned.{shape}.row.col"
    selectors = r", %r\d+, \{{{}, {}\}}, %r\d+, \{{{}, {}\}};"
    return (
        re.escape(f"{opcode}.kind::{kind}{scaling}.")
        + dotted(f"{types}_{scale}" if size else types)
        + (" .*" + selectors.format(*constants[-4:]) if size else " ")
    )


def mma(name, constants):
    form, shape, types = re.fullmatch(r"__nvvm_mma_(\w*?)_?(m\d+n\d+k\d+)_(\w+)", name).groups()
    layout = LAYOUTS[constants[0]] if shape == "m8n8k4" and "f16" in types else "row.col"
    saturate = ".satfinite" if re.search("_[su][48]", types) and constants[-1] else ""
    sparse = {"sp": ".sp", "sp_ordered_metadata": ".sp::ordered_metadata"}.get(form, "")
    return re.escape(f"mma{sparse}.sync.aligned.{shape}.{layout}{saturate}.") + dotted(
        types + ("_" + form) * ("popc" in form)
    )


def wgmma(sparse, shape, n, sums, inputs, form, constants):
    """With the number of registers, and the constants in their order."""
    metadata = rf"%r\d+, {constants.pop(0)}, " if sparse else ""
    registers = int(n) // (4 if sums == "f16" else 2)
    suffix = r"\.and\.popc" if "b1" in inputs else r"\.satfinite" * (sums == "s32" and constants[0])
    a = r"%rd\d+" if form == "ss" else r"\{(%r\d+,? ?){4}\}"
    trailing = "" if sums == "s32" else "".join(f", {value}" for value in constants)
    return rf"wgmma\.mma_async{dotted(sparse)}\.sync\.aligned\.{shape}\.{sums}{dotted(inputs)}{suffix} \{{(%r\d+,? ?){{{registers}}}\}}, {a}, %rd\d+, {metadata}%p\d+{trailing};"


def numbered(words, first=0):
    return dict(enumerate(words.split(), first))


# The qualifiers that each value of a constant operand stands for.
SELECTED = {
    "order": {0: "relaxed", 2: "acquire", 3: "release", 4: "acq_rel", 5: "sc"},
    "scope": numbered("cta cluster gpu sys", 1),
    "cta_group": numbered("cta_group::1 cta_group::2", 1),
    "pack": {1: "16b"},
    "l1": numbered("L1::evict_normal L1::evict_unchanged L1::evict_first L1::evict_last L1::no_allocate", 1),
    "l2": numbered("L2::evict_normal L2::evict_first L2::evict_last", 1),
    "prefetch": {size: f"L2::{size}B" for size in (64, 128, 256)},
    "primary": numbered(r"evict_unchanged\.L2 evict_normal\.L2 evict_first\.L2 evict_last\.L2"),
    "secondary": {0: r"evict_unchanged\.b64", 2: r"evict_first\.b64"},
    "comparison": numbered("eq ne lt le gt ge"),
    "property": numbered("finite infinite number notanumber normal subnormal"),
    "saturation": {1: "sat"},
    "then": numbered("add (min|sat) max", 1),
    "scale": numbered("shr7 shr15", 1),
    "outside": numbered("zero clamp trap"),
    "reduction": numbered("min max"),
    "magnitude": {1: "abs"},
    "nan": {1: "NaN"},
    "collector": numbered(r"a::fill a::use a::lastuse ashift ashift\.collector::a::lastuse", 1),
    "buffer": numbered("b0 b1 b2 b3"),
    "keeping": numbered("discard fill use lastuse"),
}  # fmt: skip
IMMEDIATES = ("pending", "registers", "offset", "table", "dimension", "code", "shift")
# These words of a name tell of operands, or of qualifiers that a constant selects.
UNSPOKEN = r"_(count|scoped|ss|ts|timed|scaled|masked|collector)(?![a-z])"


def spelled_out(name, operands):
    """One instruction has every word of the name, and those that the constants select."""
    first, *words = re.sub(UNSPOKEN, "", name).removeprefix("__nvvm_").split("_")
    words += [
        SELECTED[operand][value]
        for operand, value in operands.items()
        if value in SELECTED.get(operand, {})
    ]
    immediates = "".join(
        rf"(?=.*\s{operands[name]}[,;])" for name in IMMEDIATES if name in operands
    )
    wanted = name + "".join(words)
    absent = "".join(
        rf"(?!\S*{word})"
        for word in ("multicast", "cache_hint", "trans", "im2col", "L1::", "ashift")
        if word not in wanted
    )
    return (
        rf"\s{first}"
        + "".join(rf"(?=\S*[._:]{word}(?![a-z0-9]))" for word in words)
        + immediates
        + absent
    )


def pattern(call):
    """A regular expression that the call's kernel must match."""
    name = call.builtin.name
    if match := re.fullmatch(
        r"__([hibd]?mma(?:_[bt]f\d+)?)_(m\d+n\d+k\d+)_((?:ld|st|mma)_\w+)", name
    ):
        return wmma(*match.groups(), [value for value in call.values if value is not None]) + r"\s"
    if match := re.fullmatch(r"__nvvm_cp_async_(c[ag])_shared_global_(\d+)", name):
        return rf"cp\.async\.{match[1]}\.shared\.global .*\], {match[2]}" + (
            ";" if call.values[2] == "" else r", %r\d+;"
        )
    if match := re.fullmatch(r"__nvvm_cp_async_(c[ag])_shared_global_(\d+)_(\w+)", name):
        hint = match[3] == "cache_hint"
        fetch = f".L2::{call.values[-1]}B" if call.values[-1] else ""
        opcode = f"cp.async.{match[1]}.shared.global{'.L2::cache_hint' * hint}{fetch}"
        return re.escape(opcode) + rf" .*\], {match[2]}, %r\d+" + r", %rd\d+" * hint + ";"
    for form, rule in RULES:
        if match := re.fullmatch(form, name):
            return rule(*match.groups()) + r"(?<!\.)(?![\w.])"
    constants = {
        operand.Name: value
        for operand, value in zip(call.builtin.Operands, call.values)
        if value is not None
    }
    if match := re.fullmatch(
        r"__nvvm_mma_(sp_\w+_)?((?:mx)?f[48]\w*)_(m16n8k\d+)_(\w+?)(?:_(\dX)_(\w+))?", name
    ):
        return narrow_mma(*match.groups(), list(constants.values()))
    if name.startswith("__nvvm_mma_"):
        return mma(name, list(constants.values()))
    if match := re.fullmatch(r"__nvvm_wgmma(_sp|)_(m64n(\d+)k\d+)_(\w+?)(_\w+)_([sr]s)", name):
        return wgmma(*match.groups(), list(constants.values()))
    return spelled_out(name, constants)


# Operands come in the builtin's order, but for these: the ISA has the first before the second.
EARLIER_IN_ISA = {
    "__nvvm_match_all": [("value", "mask")],
    "__nvvm_cp_async_bulk_tensor": [("barrier", "offset")],
    "__nvvm_tcgen05_mma": [
        ("metadata", "instruction"),
        ("scale_a", "accumulate"),
        ("scale_b", "accumulate"),
        ("disabled", "accumulate"),
    ],
}


def operand_order(call):
    """The indices of the operands that the instruction reads, in its order, and of those it writes."""
    inputs, outputs = [], set() if call.builtin.Result.Spelling == "void" else {"out"}
    for index, (operand, value) in enumerate(zip(call.builtin.Operands, call.values)):
        effect = operand.Access.name if operand.Role == "Fragment" else "Read"
        if value is None and effect != "Write":
            inputs.append(index)
        if effect != "Read":
            outputs.add(index)
    names = [operand.Name for operand in call.builtin.Operands]
    for prefix, pairs in EARLIER_IN_ISA.items():
        for first, second in pairs if call.builtin.name.startswith(prefix) else []:
            later = [index for index in inputs if names[index].startswith(second)]
            if first in names and later:
                inputs.remove(names.index(first))
                inputs.insert(inputs.index(later[0]), names.index(first))
    return inputs, outputs
