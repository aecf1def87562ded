"""Arithmetic that ptxlower writes out itself gives the right values.

The lowered IR is target-neutral, so it runs here, on the CPU.
"""
# RUN: %python %s

import ctypes
import math
import random
from decimal import Decimal, getcontext

import tools

SOURCE = """
#define DEVICE extern "C" __attribute__((device))
DEVICE double power(double x) { return __nvvm_ex2_approx_d(x); }
DEVICE void convert(__int128 *wide, double *real) { *real = *wide; *wide = *real; }
"""

library = tools.load_on_cpu(
    tools.compile_text("driver", SOURCE, "sm_90", "-nocudainc", "--emit=llvm").stdout
)
power = ctypes.CFUNCTYPE(ctypes.c_double, ctypes.c_double)(("power", library))
assert all(power(n) == math.ldexp(1, n) for n in range(-1080, 1024))
assert power(1024) == power(1e300) == power(math.inf) == math.inf
assert power(-math.inf) == 0 and math.isnan(power(math.nan))

getcontext().prec = 40
dice = random.Random(0)
samples = [dice.uniform(-limit, min(limit, 1023)) for limit in (1, 50, 1074) for _ in range(5000)]
worst = max(abs(Decimal(power(x)) - 2 ** Decimal(x)) / Decimal(math.ulp(power(x))) for x in samples)
print(f"worst error {worst:.2f} ulp")
assert worst <= 1

ties = [(2**53 + 1 << 70) + nudge for nudge in (-1, 0, 1)]
for number in [
    0,
    -1,
    *ties,
    *(dice.randrange(-(2**bits), 2**bits) for bits in range(127) for _ in range(20)),
]:
    wide, real = (
        ctypes.create_string_buffer(number.to_bytes(16, "little", signed=True), 32),
        ctypes.c_double(),
    )
    library.convert(wide, ctypes.byref(real))
    assert real.value == float(number) == int.from_bytes(wide.raw[:16], "little", signed=True)
