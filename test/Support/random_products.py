"""Writes seeded kernels whose products have several uses, for compiles that may fuse them."""

import random

INPUTS, OUTPUTS, THREADS = 32, 24, 32


def kernel(seed):
    """Takes INPUTS doubles and OUTPUTS zeroed ones for each thread, and a count."""
    rng = random.Random(seed)
    real, f = rng.choice([("float", "f"), ("float", "f"), ("double", "")])
    inputs = iter(f"(({real})in[{i}])" for i in range(INPUTS))
    outputs = iter(f"out[{i}]" for i in range(OUTPUTS))
    lines = []
    for group in range(3):
        a, b, c, d = (f"{name}{group}" for name in "abcd")
        p, q = f"p{group}", f"q{group}"
        lines.append(f"{real} {', '.join(f'{name} = {next(inputs)}' for name in (a, b, c, d))};")
        lines.append(f"{real} {p} = {a} * {b}, {q} = {c} * {d};")
        # After other uses, ptxas's choice between the two would depend on the order of blocks.
        if rng.random() < 0.2:
            lines.append(f"{next(outputs)} = {p} - {q};")
        for _ in range(rng.randint(1, 4)):
            x = rng.choice([next(inputs), f"{rng.randint(1, 999) / 64}{f}"])
            out = next(outputs)
            use = rng.choice([
                *[f"{p} + {x}", f"{p} - {x}", f"{x} - {p}", f"-{p} - {x}"] * 2,
                f"{p} - {b} * {a}",
                f"{p} - floor{f}({p})",
                f"{p} >= {x} ? sqrt{f}({p} - {x}) : 0",
                f"{p} - fmax{f}({p}, {x})",
                f"{p} * {x}",
                f"fabs{f}({p}) + {x}",
                p,
            ])  # fmt: skip
            lines.append(rng.choice([
                *[f"{out} = {use};"] * 3,
                f"if (n & {rng.choice('124')}) {out} = {use};",
            ]))  # fmt: skip
    body = "\n  ".join(lines)
    return f"""
extern "C" __global__ void k{seed}(const double *__restrict__ in, double *__restrict__ out, int n) {{
  in += threadIdx.x * {INPUTS}, out += threadIdx.x * {OUTPUTS};
  {body}
}}
"""
