"""The execution tests notice faults that are put into their PTX."""
# RUN: %python %s

import os
import re
import shutil
import tempfile
from pathlib import Path

import tools

os.environ["LD_LIBRARY_PATH"] = str(tools.BUILD / "lib/ptxsim")
# The test, the text that it runs, and what replaces that text.
FAULTS = [
    # Operands swapped.
    ("atomics", r"(atom\S*\.cas\S*\s+\S+ \S+) (\S+), (\S+);", r"\1 \3, \2;"),
    ("attention", r"(div\S*\.f32\s+\S+) (\S+), (\S+);", r"\1 \3, \2;"),
    ("attention", r"(mma\.sync[^;]*\},\s*\{)([^,{]+), ([^,}]+)(\},\s*\{[^}]*\};)", r"\1\3, \2\4"),
    ("tma-gemm", r"(cp\.async\.bulk\.tensor[^;]*\{)(\S+), (\S+)\}", r"\1\3, \2}"),
    ("halves", r"(cvt\.rn\.f16x2\.f32\s+\S+) (\S+), (\S+);", r"\1 \3, \2;"),
    # Signedness and modifiers changed.
    ("atomics", r"\.max\.u32", ".max.s32"),
    ("atomics", r"\.min\.s64", ".min.u64"),
    ("histogram", r"(ld\.global\.nc)\.[bu]8", r"\1.s8"),
    ("wmma", r"\.s32\.s8\.s8\.s32", ".s32.u8.u8.s32"),
    ("attention", r"\.trans\.", "."),
    ("barrier-reductions", r"\.red\.and", ".red.or"),
    # Barriers and waits dropped.
    ("histogram", r"bar\.sync\s+0;", ""),
    ("cluster", r"barrier\.cluster\.\S+;", ""),
    ("zero-fill", r"cp\.async\.wait_all;", ""),
    ("tma-gemm", r"wgmma\.wait_group\S*\s+0;", ""),
    ("tma-gemm", r"mbarrier\.try_wait\S*\s+(\S+),[^;]*;", r"mov.pred \1, 1;"),
    # Offsets moved.
    ("histogram", r"(atom\S*shared\S*\s+\S+ \[[^]+]+)\]", r"\1+4]"),
    ("histogram", r"(ld\.global\.nc\S+\s+\S+ \[[^]+]+)\]", r"\1+1]"),
    ("wmma-gemm", r"(wmma\.load\.a[^;]*\[[^]+]+)\]", r"\1+32]"),
    ("attention", r"(ldmatrix[^;]*\[[^]+]+)\]", r"\1+16]"),
]


def check(fault):
    test, pattern, replacement = fault
    with tempfile.TemporaryDirectory() as folder:
        changes = 0
        for original in tools.BUILD.glob("gpu/sm_*.ptx"):
            for path in Path(shutil.copytree(original, Path(folder, original.name))).glob("*.ptx"):
                text, count = re.subn(pattern, replacement, path.read_text())
                path.write_text(text)
                changes += count
        result = tools.run([tools.BUILD / "gpu/execution-tests", test, folder], check=False)
    if not changes:
        return [f"{pattern} matches nothing"]
    # PTX that no longer loads shows nothing about the test.
    if result.returncode != 1 or re.search("INVALID_PTX|ILLEGAL_INSTRUCTION", result.stderr):
        return [f"{test} misses {pattern}: {result.stderr}"]
    return []


tools.finish(sum(tools.in_parallel(check, FAULTS), []), f"{len(FAULTS)} faults")
