"""With the generated header, clang without the plugin takes, checks and completes each builtin."""
# REQUIRES: slow
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

from pathlib import Path

import table

import tools

HEADER = tools.BUILD / "include/ptxlower/builtins.cuh"
CLANG = [*tools.CLANG, "--cuda-host-only", "-fsyntax-only", "-include", HEADER]

Path("all.cu").write_text(table.source(table.calls(builtin)[0] for builtin in table.BUILTINS))
tools.run([*CLANG, "all.cu"])
tools.run([*CLANG, f"-fplugin={tools.PLUGIN}", "all.cu"])
tools.run([*CLANG, *tools.ROOT.glob("examples/*_gemm.cu")])

Path("bad.cu").write_text("""__global__ void k(unsigned *p) {
  __nvvm_lop3_b32(1, 2, 3, 256);
  __nvvm_fence(1, 1);
  __nvvm_bar_arrive(0, 33);
  __nvvm_bfind_u32(p);
  __nvvm_multimem_st_w
}
""")
log = tools.run([*CLANG, "bad.cu"], check=False).stderr
for message in [
    "table must be 0 to 255",
    "order must be 2 (acquire",
    "thread_count must be a multiple of 32",
    "no matching function for call to '__nvvm_bfind_u32'",
]:
    assert message in log, log

flags = ["-Xclang", "-code-completion-at=bad.cu:6:23", "-Xclang", "-code-completion-brief-comments"]
offers = tools.run([*CLANG, *flags, "bad.cu"], check=False).stdout
assert (
    "__nvvm_multimem_st_weak_b32(<#void *address#>, <#unsigned int value#>) : address: global"
    in offers
), offers
