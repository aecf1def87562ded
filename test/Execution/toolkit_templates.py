"""The toolkit's templates for textures and surfaces, and cooperative groups, give nvcc's values.

One array serves every shape of texture, which only the simulator allows.
"""
# RUN: %python %s
# END.

import itertools
import os
import re
import tempfile
from pathlib import Path

import tools

TEXELS = ["float4", "float", "int2", "uchar4", "short", "signed char", "unsigned", "ushort2"]
# By a parameter's type, or else by its name.
ARGUMENTS = {
    "float": "0.25f + lane % 5 * 0.75f * (1 + @ % 2)",
    "float2": "float2{0, 1}",
    "float4": "float4{0, 1, 2, 3}",
    "bool*": "&resident",
    "cudaSurfaceBoundaryMode": "lane % 2 ? cudaBoundaryModeClamp : cudaBoundaryModeZero",
    "cudaTextureObject_t": "texture",
    "cudaSurfaceObject_t": "surface",
    "T*": "&value",
    "T": "value",
    "comp": "1",
}
GROUP_CALLS = [
    "g.thread_rank() + 100 * g.size()",
    "g.meta_group_rank() + 100 * g.meta_group_size()",
    "g.shfl(x, 2) + g.shfl_up(x, 1) + g.shfl_down(x, 3)",
    "g.any(x > 50) + 2 * g.all(x > 0) + 4 * g.ballot(x & 2)",
    "g.match_any(x % 3)",
    *(
        f"cg::{call}(g, {value}, cg::{operation}<{type_}>())"
        for call in ["reduce", "inclusive_scan", "exclusive_scan"]
        for type_, value in [("int", "x"), ("long long", "-3ll * x"), ("float", "1.f * x")]
        for operation in ["plus", "less", "greater", "bit_xor"]
        if (type_, operation) != ("float", "bit_xor")
    ),
    "cg::invoke_one_broadcast(g, [] { return 7; })",
]
GROUPS = [
    "cg::tiled_partition<32>(block)",
    "cg::tiled_partition<8>(block)",
    "cg::labeled_partition(cg::tiled_partition<32>(block), x % 3)",
    "cg::binary_partition(cg::tiled_partition<32>(block), x & 4)",
    "cg::coalesced_threads()",
]
PROGRAM = """#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cstdio>
namespace cg = cooperative_groups;
using Kernel = void(cudaTextureObject_t texture, cudaSurfaceObject_t surface, char *out);
template <class T> void run(const char *name, Kernel *kernel) {
  constexpr int Bytes = 4 * 4 * 12 * sizeof(T);
  cudaResourceDesc image{cudaResourceTypeArray};
  cudaChannelFormatDesc format = cudaCreateChannelDesc<T>();
  cudaMalloc3DArray(&image.res.array.array, &format, {4, 4, 12});
  unsigned char *out;
  cudaMallocManaged(&out, 2048 + Bytes);
  for (int i = 0; i < Bytes; ++i) out[i] = i % 4 == 3 ? i % 61 + 130 * (i / 4 % 2) : i * 37;
  cudaMemcpyToArray(image.res.array.array, 0, 0, out, Bytes, cudaMemcpyDefault);
  cudaTextureDesc sampling{};
  cudaTextureObject_t texture;
  cudaSurfaceObject_t surface;
  cudaCreateTextureObject(&texture, &image, &sampling, nullptr);
  cudaCreateSurfaceObject(&surface, &image);
  kernel<<<1, 64>>>(texture, surface, (char *)out);
  if (cudaMemcpyFromArray(out + 2048, image.res.array.array, 0, 0, Bytes, cudaMemcpyDefault)) exit(1);
  unsigned long long digest = 0;
  for (int i = 0; i < 2048 + Bytes; ++i) digest = digest * 1000003 + out[i];
  printf("%s: %llx\\n", name, digest);
}
"""


def templates():
    for header in "texture_indirect_functions.h", "surface_indirect_functions.h":
        text = (tools.CUDA / "include" / header).read_text()
        text = re.sub(r"typename __nv_\w+_trait<T>::type", "void", text)
        yield from re.findall(
            r"template <\w+ T>\s*static __device__\s+(\w+)\s+(\w+)\((.*)\)\s*\{", text
        )


def argument(function, position, parameter):
    type_, name = re.match(r"\s*(.*?)\s*(\w+)\s*(=|$)", parameter).groups()[:2]
    if function.startswith("surf") and name == "x":
        return "lane % 6 * sizeof(T)"
    text = ARGUMENTS.get(type_.replace(" ", "")) or ARGUMENTS.get(name) or "(lane / (@ + 1)) % 3"
    return text.replace("@", str(position))


def image_cases():
    for (result, name, parameters), texel in itertools.product(templates(), TEXELS):
        if "gather" in name and not texel.endswith("4"):
            continue
        arguments = ", ".join(argument(name, *each) for each in enumerate(parameters.split(",")))
        call = f"{name}({arguments})" if result == "void" else f"value = {name}<T>({arguments})"
        # Only one lane writes, so that no two race.
        body = f"""T value = ((T *)out)[2 * lane]; bool resident = false; __syncthreads();
          if ({"lane == 9" if "write" in name else "true"}) {call};
          *(T *)(out + 32 * lane) = value; out[32 * lane + 16] = resident;"""
        yield f"{name}<{texel}>({parameters})", texel, body


def group_cases():
    for group, call in itertools.product(GROUPS, GROUP_CALLS):
        body = f"""auto block = cg::this_thread_block(); int x = lane * 37 % 101; auto g = {group};
          *(double *)(out + 32 * lane) = {call};"""
        yield f"{call} of {group}", "int", body


def output(compiler):
    with tempfile.TemporaryDirectory() as folder:
        source, program = Path(folder, "k.cu"), f"{folder}/program"
        source.write_text(SOURCE)
        flags = [
            "-w",
            "-gencode=arch=compute_90,code=compute_90",
            "-cudart=none",
            *tools.SHARED_RUNTIME,
        ]
        tools.run([compiler, *flags, source, "-o", program])
        return tools.run([program]).stdout.splitlines()


assert len(list(templates())) > 80
CASES = tools.sample([*image_cases(), *group_cases()], 23)
SOURCE = PROGRAM + "".join(
    f"""__global__ void k{index}(cudaTextureObject_t texture, cudaSurfaceObject_t surface, char *out) {{
      using T = {texel}; int lane = threadIdx.x; {body} }}
    int result{index} = (run<{texel}>("{name}", k{index}), 0);\n"""
    for index, (name, texel, body) in enumerate(CASES)
) + "int main() {}\n"  # fmt: skip
os.environ.update(LD_LIBRARY_PATH=str(tools.BUILD / "lib/ptxsim"), PTXSIM_LOCKSTEP="1")
ours, theirs = tools.in_parallel(output, [tools.STAND_IN, tools.CUDA / "bin/nvcc"])
assert len(ours) == len(theirs) == len(CASES)
assert len({line.rpartition(" ")[2] for line in ours}) > len(CASES) / 5
tools.finish([a for a, b in zip(ours, theirs) if a != b], f"{len(CASES)} kernels")
