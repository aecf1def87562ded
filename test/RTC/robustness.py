"""Many threads, bad source, and another LLVM in the process."""
# RUN: %python %s

import ctypes
import os
import signal
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nvrtc

import tools

COMPILATION, INTERNAL_ERROR = 6, 11
ctypes.CDLL(str(tools.LLVM_BIN / "../lib/libLLVM.so"), ctypes.RTLD_GLOBAL)
library = nvrtc.Library(nvrtc.OURS)


def check(number):
    if number % 5 == 1:
        status, log = library.compile("\n__global__ void k() { __nvvm_bar_sync(99); }")
        assert status == COMPILATION and "k.cu(2): error: '__nvvm_bar_sync'" in log, log
    elif number % 20 == 2:
        status, log = library.compile("#pragma clang __debug parser_crash\n")
        assert status == INTERNAL_ERROR and "internal compiler error" in log, log
    else:
        status, ptx = library.compile(
            "__global__ void k(float *p) { *p = sinf(*p); *(int *)(p + 1) = N; }",
            f"-DN={7000 + number}",
        )
        assert status == 0 and str(7000 + number) in ptx, ptx


with ThreadPoolExecutor(8) as pool:
    list(pool.map(check, range(120)))

os.environ["PTXLOWER_FALLBACK"] = "1"
answer = library.run(nvrtc.Call("__global__ void k() {}", ["-dlto"]))
assert answer.lto_ir and "LTO IR" in answer.log and "did this compile" in answer.log
# The second time, the cause comes from the cache.
for _ in range(2):
    answer = library.run(nvrtc.Call("__global__ void k(void **p) { *p = k; }", []))
    assert ".entry" in answer.ptx and "k.cu:1: assigning to" in answer.log, answer.log
os.environ["PTXLOWER_FALLBACK"] = "0"
# ptxas starts early, and yet gives the cubin that it makes of a file. None is left behind.
answer = library.run(
    nvrtc.Call("__global__ void k(int *p) { ++*p; }", ["-arch=sm_90", "-lineinfo"])
)
with tempfile.NamedTemporaryFile() as cubin:
    tools.assemble(answer.ptx, "sm_90", "-m64", "--generate-line-info", "-o", cubin.name)
    assert answer.cubin == cubin.read()
LONG = '__global__ void k() { asm("not ptx;"); ' + 'asm volatile("pmevent 1;");' * 9000 + "}"
for source, words in [(LONG, "ptxas failed"), ("not C++", "k.cu(1): error")]:
    status, log = library.compile(source, "-arch=sm_90")
    assert status == COMPILATION and words in log, log
assert not Path(f"/proc/self/task/{os.getpid()}/children").read_text()

# The host may ignore its children, and have no folder to write to.
for folder in tempfile.gettempdir(), "/proc/none":
    os.environ["TMPDIR"] = folder
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    call = nvrtc.Call("__global__ void k(int *p) { ++*p; }", ["-arch=sm_90", "-lineinfo"])
    assert library.run(call) == answer
    status, log = library.compile(LONG, "-arch=sm_90")
    assert status == COMPILATION and "ptxas failed" in log, log

status, log = library.compile("#include <absent.h>")
assert 'k.cu(1): catastrophic error: could not open source file "absent.h"' in log
