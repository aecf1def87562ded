"""Every target of the toolkit's ptxas, with nvcc's macros for it."""
# RUN: %python %s

import re

import tools

SOURCE = """
#ifndef __CUDA_ARCH_SPECIFIC__
#define __CUDA_ARCH_SPECIFIC__ 0
#endif
#ifndef __CUDA_ARCH_FAMILY_SPECIFIC__
#define __CUDA_ARCH_FAMILY_SPECIFIC__ 0
#endif
static_assert(__CUDA_ARCH__ == %d && __CUDA_ARCH_SPECIFIC__ == %d && __CUDA_ARCH_FAMILY_SPECIFIC__ == %d, "");
__global__ void k(int *p) { atomicAdd(p, __shfl_sync(~0u, *p, 1) + __nvvm_bar0_popc(*p)); __syncwarp(); }
"""


def check(target):
    number = int(re.search(r"\d+", target)[0]) * 10
    source = SOURCE % (number, number * target.endswith("a"), number * target.endswith(("a", "f")))
    # Clang's own driver refuses the family targets.
    for compiler in ["driver"] if target.endswith("f") else ["driver", "plugin"]:
        ptx = tools.compile_text(
            compiler, source, target, *["--no-cache"] * (compiler == "driver")
        ).stdout
        assert f".target {target}\n" in ptx
        tools.assemble(ptx, target)


known = set(re.findall(r"'(sm_\d+[af]?)'", tools.run([tools.CUDA / "bin/ptxas", "--help"]).stdout))
assert {"sm_75", "sm_88", "sm_110f", "sm_121a"} <= known
tools.in_parallel(check, tools.sample(sorted(known), 5))
