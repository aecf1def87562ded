"""A program starts with nvcc's macros: their values are the same, and its own names are free."""
# RUN: %python %s

import re
import tempfile
from pathlib import Path

import tools

# These come from cuda.h and stdint.h, which clang includes for every program.
TOLERATED = re.compile(
    r"_|CU|cu[A-Z]|RESOURCE_ABI_|U?INT(\d|MAX|PTR|_FAST|_LEAST)|(PTRDIFF|SIG_ATOMIC|SIZE|WCHAR|WINT)_(MAX|MIN|WIDTH)$"
)
# ptxlower has none of the pragmas that this announces.
LEFT_OUT = {"__NVCC_DIAG_PRAGMA_SUPPORT__"}
FLAGS = ["-arch=sm_90", "--extended-lambda", "--expt-relaxed-constexpr"]


def macros(compiler, source):
    text = tools.run([compiler, *FLAGS, "-E", "-Xcompiler", "-dM", source]).stdout
    return dict(re.findall(r"^#define (\w+)\S* ?(.*)$", text, re.M))


with tempfile.TemporaryDirectory() as folder:
    source = Path(folder, "k.cu")
    source.write_text("")
    theirs, ours = macros(tools.CUDA / "bin/nvcc", source), macros("ptxlower-nvcc", source)
    taken = [name for name in ours if name not in theirs and not TOLERATED.match(name)]
    assert not taken, taken

    assert "__USE_FAST_MATH__" not in ours

    numbers = {
        name: value
        for name, value in theirs.items()
        if re.match("__(CUDA|NVCC|BIGGEST)", name) and value.isdigit() and name not in LEFT_OUT
    }
    assert "__CUDACC__" in numbers and "__BIGGEST_ALIGNMENT__" in numbers
    tests = "".join(
        f"#if {name} != {value}\n#error {name}\n#endif\n" for name, value in numbers.items()
    )
    source.write_text(f"#ifdef __CUDA_ARCH__\n{tests}#endif\n")
    tools.run(["ptxlower-nvcc", *FLAGS, "-ptx", source, "-o", Path(folder, "k.ptx")])
