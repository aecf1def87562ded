"""Each header compiles alone and with all the others, for host and device."""
# REQUIRES: slow
# RUN: %python %s

import tools

HEADERS = """mma.h cuda_fp16.h cuda_bf16.h cuda_fp8.h cuda_pipeline.h cuda_awbarrier.h
cooperative_groups.h cooperative_groups/reduce.h cooperative_groups/scan.h
cooperative_groups/memcpy_async.h cuda/atomic cuda/barrier cuda/pipeline cuda/semaphore
cuda/annotated_ptr cuda/ptx cub/cub.cuh thrust/sort.h""".split()


def check(job):
    headers, standard = job
    includes = [flag for header in headers for flag in ("-include", header)]
    plugin = [f"-fplugin={tools.PLUGIN}", "--cuda-gpu-arch=sm_90", f"-std={standard}", "-Werror"]
    result = tools.run(
        [*tools.CLANG, *plugin, "-fsyntax-only", *includes, "/dev/null"], check=False
    )
    return [f"{headers} {standard}: {result.stderr[:1000]}"] if result.returncode else []


jobs = [
    (headers, standard) for headers in [HEADERS, *zip(HEADERS)] for standard in ("c++17", "c++20")
]
tools.finish(sum(tools.in_parallel(check, jobs), []), f"{len(jobs)} compiles")
