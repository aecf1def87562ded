"""Times the PTX simulator on a simple kernel, beside the same loop compiled for the CPU."""

import ctypes
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "test/Support"))
import gpu  # noqa: E402

import tools  # noqa: E402

THREADS, BLOCKS, TURNS = 256, 16, 4000
KERNEL = f""".version 8.0
.target sm_90
.address_size 64
.entry k(.param .u64 p) {{
  .reg .b64 %a; .reg .b32 %i, %x, %y; .reg .pred %p;
  ld.param.u64 %a, [p]; mov.u32 %i, 0; mov.u32 %x, 0;
L: ld.global.u32 %y, [%a]; mad.lo.u32 %x, %x, %x, %y; xor.b32 %x, %x, %i;
  add.u32 %i, %i, 1; setp.lt.u32 %p, %i, {TURNS}; @%p bra L;
  st.global.u32 [%a+4], %x; ret;
}}"""
LOOP_LENGTH = 6
NATIVE = """define i32 @k(ptr %a, i32 %turns) {
start: br label %L
L: %i = phi i32 [0, %start], [%next, %L]
  %x = phi i32 [0, %start], [%mixed, %L]
  %y = load volatile i32, ptr %a
  %square = mul i32 %x, %x
  %sum = add i32 %square, %y
  %mixed = xor i32 %sum, %i
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %turns
  br i1 %more, label %L, label %end
end: ret i32 %mixed
}"""

turns = THREADS * BLOCKS * TURNS
module, native = gpu.Module(KERNEL), tools.load_on_cpu(NATIVE)
start = time.process_time()
module.run("k", bytes(range(8)), blocks=BLOCKS, threads=THREADS)
middle = time.process_time()
native.k(ctypes.byref(ctypes.c_int(3)), turns)
simulated, compiled = middle - start, time.process_time() - middle
print(f"{turns * LOOP_LENGTH / simulated / 1e6:.0f} million thread-instructions a second")
print(f"{simulated / compiled:.0f} times as long as the loop takes on the CPU")
