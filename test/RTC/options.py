"""Each option that nvrtc.h documents has the same visible effect in both libraries."""
# REQUIRES: slow
# RUN: rm -rf %t && mkdir %t && cd %t && PTXLOWER_FALLBACK=1 %python %s

import re
from pathlib import Path

import nvrtc

import tools

HEADER = (tools.CUDA / "include/nvrtc.h").read_text()
MANUAL = (tools.ROOT / "docs/options.md").read_text()
SHORT = dict(re.findall(r"- \\c (--[\w-]+)[^(]*?\(\\c (-[\w-]+)", HEADER))
MATH = "__global__ void k(float *p) { p[0] = sqrtf(p[1]) / p[2]; p[3] = p[4] * p[5] + p[6]; }"
EXTERN = "__device__ int f(); __global__ void k(int *p) { *p = f(); }"
UNUSED = "__global__ void k() { int unused; 1; }"
ROUNDING = r"(?:sqrt|div)\.(?:rn|approx|full)(?:\.ftz)?|fma"

Path("folder").mkdir()
Path("folder/one.h").write_text("#define ONE 1\n")


def finds(pattern, field="ptx"):
    return lambda answer: sorted(set(re.findall(pattern, getattr(answer, field))))


def has(field):
    return lambda answer: bool(getattr(answer, field))


def holds(condition):
    return f"#if !({condition})\n#error\n#endif\n{MATH}"


# The options, the source, and what to compare beside the status.
CASES = [
    *(
        ([f"--gpu-architecture={name}"], MATH, finds(r"\.target \w+"), has("cubin"))
        for name in re.findall(r"- \\c ((?:sm|compute)_\w+)", HEADER)
    ),
    (["--gpu-architecture=sm_90a"], holds("__CUDA_ARCH__ == 900 && __CUDA_ARCH_LIST__ == 900")),
    ([], holds("__CUDACC__ == 1 && __CUDACC_RTC__ == 1")),
    (["--device-int128"], holds("__CUDACC_RTC_INT128__ == 1")),
    ([], holds("!defined(__CUDACC_RTC_INT128__) && !defined(__SIZEOF_INT128__)")),
    (["--minimal"], holds("__CUDACC_RTC_MINIMAL__ == 1")),
    (["--no-source-include"], '#include "folder/one.h"'),
    (["--restrict"], "__global__ void k(int *p, int *q) { *p = *q; }", finds(r"ld\.global\.nc")),
    *(([f"--Ofast-compile={level}"], MATH, finds("fma")) for level in ("0", "max")),
    *(
        ([f"--diag-{kind}=177"], "__global__ void k() { int unused; }", finds("warning:? ", "log"))
        for kind in ("error", "suppress")
    ),
    (["--diag-warn=177"], "__global__ void k() { int unused; }", has("log")),
    ([], "__device__ int f(int n, ...) { va_list a; va_start(a, n); return va_arg(a, int); }"),
    ([], "__device__ bool isnormal(float x) { return x; } struct max_align_t {};"),
    ([], "namespace std { __device__ inline bool isnan(float x) { return x != x; } }"),
    (["--device-c"], EXTERN, finds(r"\.extern \.func")),
    (["--device-c"], "static __global__ void k() {}", finds(r"\.entry")),
    (["--device-w"], holds("!defined(__CUDACC_RDC__)")),
    (["--relocatable-device-code=true"], holds("defined(__CUDACC_RDC__)")),
    (["--extensible-whole-program"], holds("defined(__CUDACC_EWP__)")),
    (["--device-debug"], holds("defined(__CUDACC_DEBUG__)"), finds(r"\.target.*debug|\.loc\b")),
    (["--device-debug", "--dopt=on"], MATH, finds(r"\.loc\b|__local_depot")),
    (["--generate-line-info"], MATH, finds(r"\.target.*|\.loc\b")),
    (["--ptxas-options=-v", "-arch=sm_90"], MATH, finds(r"Used \d+ registers", "log")),
    (["--ptxas-options=--no-such-flag", "-arch=sm_90"], MATH),
    *(([f"--maxrregcount={count}", "-arch=sm_90"], MATH, has("cubin")) for count in (0, 32, "x")),
    *(
        ([f"--{name}={value}"], MATH, finds(ROUNDING))
        for name in ("ftz", "prec-sqrt", "prec-div", "fmad")
        for value in ("true", "false", "maybe")
    ),
    (["--use_fast_math"], MATH, finds(ROUNDING)),
    (["--dlink-time-opt"], MATH, has("lto_ir"), has("ptx")),
    (["--dlink-time-opt", "--gen-opt-lto"], MATH, has("lto_ir")),
    (["--dlink-time-opt"], "syntax error", finds(r"k\.cu\(1\): error", "log")),
    (["--optix-ir"], MATH, has("optix_ir"), has("ptx")),
    (["--define-macro=A", "--define-macro=B=2"], holds("A == 1 && B == 2")),
    (["--define-macro=A", "--undefine-macro=A"], holds("!defined(A)")),
    (["--include-path=folder"], "#include <one.h>\n" + holds("ONE")),
    (["--pre-include=folder/one.h"], holds("ONE")),
    *(([f"--std=c++{year}"], holds(f"__cplusplus / 100 == 20{year}")) for year in (11, 14, 17, 20)),
    (["--std=c++03"], MATH),
    *(
        ([f"--{name}={value}"], f"__global__ void k(int a) {{ {use}; }}")
        for name, use in (
            ("builtin-move-forward", "a = std::move(a)"),
            ("builtin-initializer-list", "std::initializer_list<int> b = {a}"),
        )
        for value in ("true", "false")
    ),
    ([], UNUSED, finds(r"k\.cu\(1\): warning", "log")),
    (["--disable-warnings"], UNUSED, has("log")),
    ([], "__device__ int x = ;", finds(r"int x = ;\n *\^|1 error detected.*", "log")),
    (
        ["--device-as-default-execution-space"],
        "int n; int f(); __device__ int f() { return n; } __global__ void k() { n = f() + 1; }",
        finds(r"\.global[^\n]* n;"),
    ),
    (["--device-int128"], "__global__ void k(__int128 *p) { ++*p; }"),
    (["--device-float128", "-arch=compute_100"], "__global__ void k(__float128 *p) { *p = p[1]; }"),
    (["--device-stack-protector=true"], MATH, finds(r"\.entry")),
    (["--time=-"], MATH, finds("File name, phase name, metric, unit", "log")),
    (["--time=absent/times.csv"], MATH),
    (["--fdevice-syntax-only"], MATH, finds(r"\.target|sqrt")),
    (["--fdevice-syntax-only"], "int x = ;"),
    (["--fdevice-time-trace=trace"], MATH, finds(r"\.entry")),
]
NVIDIAS_OPTIONS = ("--dlink-time-opt", "--optix-ir", "--device-float128", "--device-stack-protector",
                   "--fdevice-time-trace")  # fmt: skip
# These change nothing here, and the manual must say so.
IGNORED = """--extra-device-vectorization --modify-stack-limit=false --jump-table-density=50
    --no-cache --frandom-seed=1 --pch --create-pch=made.pch --use-pch=made.pch --pch-dir=folder
    --pch-verbose=true --pch-messages=false --instantiate-templates-in-pch=true
    --optimization-info=inline --display-error-number --no-display-error-number
    --brief-diagnostics=true --split-compile=2""".split()
CASES += [([word], f"#include <folder/one.h>\n{MATH}", finds(r"\.entry")) for word in IGNORED]


def shortened(word):
    name, equals, value = word.partition("=")
    return SHORT.get(name, name) + equals + value


libraries = [nvrtc.Library(nvrtc.OURS), nvrtc.Library(nvrtc.NVIDIAS)]
faults = []
for words, source, *looks in CASES:
    for spelt in dict.fromkeys([tuple(words), tuple(map(shortened, words))]):
        answers = [each.run(nvrtc.Call(source, [*spelt, "-I."])) for each in libraries]
        ours, theirs = ([each.status, *(look(each) for look in looks)] for each in answers)
        is_handed_over = answers[0].status == 0 and "did this compile" in answers[0].log
        if is_handed_over and not any(word.startswith(NVIDIAS_OPTIONS) for word in words):
            faults.append(f"{spelt} was handed over: {answers[0].log}")
        if ours != theirs:
            faults.append(f"{spelt}: {ours}, but NVRTC has {theirs}\n{answers[0].log}")

tried = {word.partition("=")[0] for words, *_ in CASES for word in words}
documented = set(re.findall(r"- \\c (--[\w-]+)", HEADER))
assert len(documented) > 50
faults += [f"no case has {name}" for name in documented - tried]
faults += [
    f"the manual lacks {word}" for word in IGNORED if f"`{word.partition('=')[0]}" not in MANUAL
]
program = (Path(__file__).parent / "Inputs/api.c").read_text()
faults += [
    f"api.c never calls {name}"
    for name in re.findall(r"^(?:nvrtcResult|const char) \*?(nvrtc\w+)\(", HEADER, re.MULTILINE)
    # This one is a template of the header.
    if f"{name}(" not in program and name != "nvrtcGetTypeName"
]
tools.finish(faults, f"{len(CASES)} cases")
