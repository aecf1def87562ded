"""The same flags give the same machine code through ptxlower-nvcc, the command and NVRTC."""
# RUN: %python %s

import random
import re
import tempfile
from pathlib import Path

import nvrtc

import tools

SOURCE = """#include <cuda_fp16.h>
extern "C" __global__ void k(float *a, const float *b, __half *h, int n) {
  float kept[40];
#pragma unroll
  for (int i = 0; i < 40; ++i)
    kept[i] = b[i * n];
  h[0] = h[1] * h[2] + h[3];
  a[0] = sqrtf(b[1]) / b[2] + sinf(b[3]) * SCALE;
#pragma unroll
  for (int i = 0; i < 40; ++i)
    a[i * n] += kept[39 - i] * b[i];
}"""
CHOICES = [
    ["--use_fast_math"],
    *([f"--{name}=true", f"--{name}=false"] for name in ("ftz", "prec-div", "prec-sqrt", "fmad")),
    ["--maxrregcount=24", "--maxrregcount=32"],
    ["-lineinfo", "-G"],
    ["-rdc=true"],
    ["--restrict"],
    ["-Ofc=max", "-Ofc=min"],
    ["-std=c++14", "-std=c++20"],
    ["--ptxas-options=-dlcm=cg", "--ptxas-options=-dscm=cs"],
]
library = nvrtc.Library(nvrtc.OURS)


def instructions(cubin):
    return re.findall(r"\*/\s+(.*;)", tools.run(["cuobjdump", "-sass", cubin]).stdout)


def check(seed):
    dice = random.Random(seed)
    flags = [dice.choice(each) for each in CHOICES if dice.random() < 0.35]
    flags += ["-arch=sm_90", f"-DSCALE={dice.randrange(2, 9)}"]
    dice.shuffle(flags)
    with tempfile.TemporaryDirectory() as folder:
        source, cubin = Path(folder, "k.cu"), Path(folder, "k.cubin")
        source.write_text(SOURCE)
        cubin.write_bytes(library.run(nvrtc.Call(SOURCE, flags)).cubin)
        wanted = instructions(cubin)
        assert len(wanted) > 100
        for command in tools.STAND_IN, tools.DRIVER:
            tools.run([command, "-cubin", *flags, source, "-o", cubin])
            if instructions(cubin) != wanted:
                return f"{command.name} differs from NVRTC under {flags}"
    return None


seeds = tools.sample(range(40), 5)
tools.finish(list(filter(None, tools.in_parallel(check, seeds))), f"{len(seeds)} sets of flags")
