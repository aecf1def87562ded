"""A wrong kernel stops the simulator with the driver's status, and a message with its line."""
# RUN: %python %s

import ctypes
import sys

import tools

START = """.version 8.0
.target sm_90
.address_size 64
.entry k(.param .u64 p) {
.reg .b64 %a; .reg .b32 %r; .reg .pred %p; .shared .align 8 .b8 tile[64]; ld.param.u64 %a, [p];
"""
WAIT = "L: mbarrier.try_wait.parity.shared.b64 %p, [tile], 0; @!%p bra L;"
CASES = {
    "ld.global.u32 %r, [%a+60];": 0,
    "ld.global.u32 %r, [%a+64];": 700,
    "st.global.u32 [%a+-4], 1;": 700,
    "st.shared.u32 [tile+64], 1;": 700,
    "ld.global.u32 %r, [%a+2];": 716,
    "ld.global.v2.u32 {%r, %r}, [%a+4];": 716,
    "cvta.shared.u64 %a, tile; ld.global.u32 %r, [%a];": 717,
    "ld.shared.u32 %r, [%a];": 717,
    "mov.u32 %r, %tid.x; setp.lt.u32 %p, %r, 32; @%p bar.sync 0; @!%p bar.sync 1;": 702,
    "mbarrier.init.shared.b64 [tile], 1; " + WAIT: 702,
    "frobnicate.u32 %r, %r;": 715,
    "add.unheard_of.u32 %r, %r, 1;": 715,
    "prefetch.global.L2 [%a];": 0,
    "prefetch.global.L2 %a;": 715,
    "trap;": 719,
    "add.u32 %r, %nowhere, 1;": 715,
}

# A fault lasts as long as the process, so each case has its own.
if sys.argv[1:]:
    import gpu

    if sys.argv[1] == "unsupported":
        sys.exit(gpu.cuda.cuGraphCreate(None, 0))
    # Wherever the host's heap is, a global address must not pass for a shared or local one.
    assert gpu.handle("cuMemAllocManaged", ctypes.c_size_t(64), 1).value >> 33
    try:
        gpu.Module(START + sys.argv[1] + "\nret; }").run("k", bytes(64), threads=64)
        print(0)
    except gpu.Failure as failure:
        print(failure)
    sys.exit()

faults = []
for line, status in CASES.items():
    result = tools.run([sys.executable, __file__, line])
    if int(result.stdout) != status or ("<module>:6:" in result.stderr) != bool(status):
        faults.append(f"{line} gives {result.stdout} {result.stderr}")
result = tools.run([sys.executable, __file__, "unsupported"], check=False)
assert result.returncode > 0 and "cuGraphCreate" in result.stderr, result
tools.finish(faults, f"{len(CASES)} kernels")
