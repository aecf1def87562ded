"""Each way to name targets gives the images and macros that it gives with nvcc, or fails with both."""
# RUN: %python %s
# END.

import re
import shlex

import tools

CASES = """
-arch=sm_86
-arch sm_90a
-arch=sm_100f
-arch=compute_80
-arch=compute_90a
-arch=native
-arch=all
-arch=all-major
-arch=sm_80 -arch=sm_90
-arch=compute_80 -code=sm_86,compute_80
-arch=compute_80 -code=sm_80 -code=sm_90
-arch=sm_80 -gencode arch=compute_90,code=sm_90
-gencode=arch=compute_80,code=[sm_80,compute_80] -gencode arch=compute_75,code=sm_75
-gencode 'arch=compute_80,code="sm_80,sm_89"'
--generate-code code=sm_90,arch=compute_90
-gencode arch=compute_90,code=sm_90a
-gencode arch=compute_100f,code=sm_103 -gencode arch=compute_100f,code=sm_100
-gencode arch=compute_80,code=sm_90 -gencode arch=compute_90,code=sm_90
-gencode arch=compute_120a,code=[sm_120a,compute_120a]
-gencode arch=compute_80,code=compute_90
-gencode arch=compute_90a,code=sm_90
-gencode arch=compute_90,code=sm_80
-gencode arch=sm_90,code=sm_90
-gencode arch=compute_80
-arch=sm_80 -code=sm_86
-code=sm_86
-arch=sm_60
""".split("\n")


def summary(compiler, flags):
    result = tools.run([compiler, "--dryrun", "-c", "k.cu", *shlex.split(flags)], check=False)
    found = re.findall(r"kind=\w+,sm=\w+|__CUDA_ARCH_LIST__=[\d,]+", result.stderr)
    return "fails" if result.returncode else sorted(set(found))


def check(flags):
    ours, theirs = (summary(each, flags) for each in (tools.STAND_IN, tools.CUDA / "bin/nvcc"))
    return [] if ours == theirs else [f"{flags}: {ours}, and with nvcc {theirs}"]


tools.finish(sum(map(check, CASES), []), f"{len(CASES)} cases")
