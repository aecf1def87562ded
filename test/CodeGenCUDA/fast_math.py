"""nvcc's switches for fast math select nvcc's instructions, with the driver and the plugin."""
# RUN: %python %s

import re

import tools

# Those that nvcc replaces under fast math, in each spelling, and some that it does not.
NAMES = "sin cos tan tanh exp exp10 exp2 log log2 log10 sqrt rsqrt".split()
CALLS = [
    *(f"{name}f(x)" for name in NAMES),
    *(f"std::{name}(x)" for name in ("sin", "exp", "log")),
    *(
        "powf(x, y)",
        "std::pow(x, y)",
        "x / y",
        "1 / x",
        "fdividef(x, y)",
        "x * y + p[2]",
        "(sincosf(x, p + 2, &y), y)",
    ),
]
SOURCE = "#include <cmath>\n" + "".join(
    f'extern "C" __global__ void k{index}(float *p) {{ float x = p[0], y = p[1]; *p = {call}; }}\n'
    for index, call in enumerate(CALLS)
)
ARITHMETIC = [call for call in CALLS if call.startswith(("x ", "1 ", "sqrtf"))]
CASES = [
    (["use_fast_math"], CALLS),
    (["prec-div=true", "use_fast_math", "ftz=false"], ARITHMETIC),
    (["use_fast_math", "prec-sqrt=true", "fmad=false"], ARITHMETIC),
    (["prec-div=false", "prec-sqrt=false"], ARITHMETIC),
    (["ftz=true"], ARITHMETIC),
]


def instructions(compiler, switches):
    prefix = "-fplugin-arg-ptxlower-" if compiler == "plugin" else "--"
    ptx = tools.compile_text(
        compiler, SOURCE, "sm_90", *(prefix + switch for switch in switches)
    ).stdout
    tools.assemble(ptx, "sm_90")
    # Whether a multiply has .rn says only whether ptxas may fuse it.
    return {
        name: sorted(
            re.sub(r"^(mul|add)\.rn", r"\1", op)
            for op in tools.opcodes(body)
            if re.match(r"(?!ld|st|mov).*\.f32", op)
        )
        for name, body in tools.functions(ptx).items()
    }


def check(case):
    switches, calls = case
    wanted = instructions("nvcc", switches)
    return [
        f"{compiler} {switches} {call}: {got[name]}, but nvcc has {wanted[name]}"
        for compiler in ("ptxlower-nvcc", "plugin")
        for got in [instructions(compiler, switches)]
        for call in calls
        for name in [f"k{CALLS.index(call)}"]
        if got[name] != wanted[name]
    ]


tools.finish(sum(tools.in_parallel(check, CASES), []), f"{len(CALLS)} calls")
