"""Generated preambles give the same output, messages and dependencies, cached or not.

Usage: random_preambles.py [first seed] [count]
"""
# REQUIRES: slow
# RUN: %python %s

import difflib
import random
import re
import sys
import tempfile
from pathlib import Path

from project import Project

import tools

MACROS = ["ALPHA", "BETA", "GAMMA"]
HEADERS = ["a.h", "b.h", "sub/c.h", "inc/d.h", "sys/e.h", "sys/f.h"]
LIBRARIES = ["<cstdio>", "<stdint.h>", "<cassert>", "<array>", "<cuda.h>", "<cstring>", "<tuple>"]
FLAGS = [
    *(["-Wall"], ["-Wall", "-Wextra"], ["-O0"], ["-O2"], ["-O2", "-g"], ["-gline-tables-only"]),
    *(["-DALPHA=7"], ["-DBETA"], ["-DUNUSED=1"], ["-UGAMMA"], ["-DGAMMA=1", "-DGAMMA=2"]),
    *(["-include", "b.h"], ["-fgpu-rdc"], ["-Inone"], ["-MP"], ["-Werror=unused-variable"]),
]
# Declarations for a header, and what a source that has them does afterwards. An
# @ stands for a unique name, and a $ for a macro.
PARTS = [
    ("static const int @ = __COUNTER__;", "out[0] += @;"),
    ("#ifdef $\nstatic const int @ = $ + 0;\n#else\nstatic const int @ = -1;\n#endif", "out[0] += @;"),
    ("inline __device__ int @() { int idle; return 3; }", "out[1] += @();"),
    ("template <class T> __device__ int @(T x) { T idle = 1; return x < 1u; }", "out[1] += @(out[2]);"),
    ("static __device__ int @() { return 4; }", ""),
    ("static __device__ int @_f() { return 4; }\ntemplate <class T> __device__ int @() { return @_f(); }", ""),
    ("__shared__ int @[8];", "@[*out] = 1; __syncthreads(); out[3] += @[1];"),
    ("static __device__ int @ = 5;\ninline void @_set(int *v) { cudaMemcpyToSymbol(@, v, 4); }", "out[4] += @;"),
    ("__global__ void @(int *p) { printf(\"@ %d\", __LINE__); *p = 1; }", ""),
    ("template <int N> __global__ void @(int *p) { *p = N; }\ninline void @_go() { @<2><<<1, 1>>>(nullptr); }", ""),
    ("int @_f();\nstatic int @ = @_f();\nint @_copy = @;", ""),
    ("class @ { int never; public: virtual ~@(); };\n@::~@() {}", ""),
    ("inline __device__ int @() { return printf(__builtin_FILE()); }", "@();"),
    ("[[deprecated]] inline __device__ int @() { return 1; }", "out[5] += @();"),
    ("namespace { struct { int x; } @_v; }\ntemplate <class T> int @(T t) { return t.x; }\nint @_get() { return @(@_v); }", ""),
    ("#warning from @", ""),
    ("#pragma GCC diagnostic push\n#pragma GCC diagnostic ignored \"-Wunused\"", ""),
    ("#include <string>\ninline std::string @(int n) { return std::to_string(n) + 'x'; }", "} auto @_v = @(1); __global__ void @_k(int *out) {"),
    ("#undef $", ""),
    ("#define $ 21", ""),
    (
        "struct @_s {};\ntemplate <class T> __device__ int @_pick(T) { return 111; }\n"
        "template <class T> __device__ int @_call(T t) { return @_pick(t); }\n"
        "inline __device__ int @() { return @_call(@_s()); }",
        "out[6] += @(); } __device__ int @_pick(@_s) { return 222; } __global__ void @_k(int *out) {",
    ),
]  # fmt: skip
# These fail to compile, or cannot be cached.
RARE_PARTS = [
    ("static auto @ = [](int x) { return x + 1; };\nint @_call(int x) { return @(x); }", ""),
    ("#pragma GCC visibility push(hidden)", ""),
    ("#pragma pack(1)", ""),
    ("#pragma GCC diagnostic pop", ""),
    ("int @_host();\ninline __host__ __device__ int @() { return @_host(); }", "out[0] += @();"),
    ("__device__ int atomicOr(@_missing *);", ""),
    ("struct @ {};\n__device__ int atomicAnd(@ *, @);", "atomicAnd(1.5, out);"),
    ("inline __device__ int @() { __shared__ int s; return __ldg(&s); }", "out[0] += @();"),
]


class Generator:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.uses = []
        # The later directives may stand inside a conditional, or after code.
        self.wrapped_from = seed % 3
        self.opening = ["", "#ifndef BETA", "#ifdef NEVER\n#else", "typedef int First;"][seed % 4]

    def part(self):
        name = f"n{len(self.uses)}"
        text, use = self.random.choice(RARE_PARTS if self.random.random() < 0.05 else PARTS)
        self.uses.append(f"#ifdef HAS_{name}\n{use}\n#endif".replace("@", name))
        text = text.replace("@", name).replace("$", self.random.choice(MACROS))
        return f"#ifndef HAS_{name}\n#define HAS_{name}\n{text}\n#endif"

    def include(self, headers, folder=""):
        if not headers or self.random.random() < 0.3:
            return f"#include {self.random.choice(LIBRARIES)}"
        header = self.random.choice(headers)
        if header.startswith(("inc/", "sys/")):
            return "#include " + self.random.choice(['"{}"', "<{}>"]).format(header[4:])
        return f'#include "{"../" if folder else ""}{header}"'

    def directive(self, headers):
        macro, include = self.random.choice(MACROS), self.include(headers)
        warning = self.random.choice(["unused-variable", "sign-compare", "deprecated-declarations"])
        ignore = f'#pragma GCC diagnostic ignored "-W{warning}"'
        return self.random.choice([
            *[include] * 6,
            f"{include} // Why.",
            f"  #  define {macro} {self.random.randrange(9)} /* Why. */",
            f"#undef {macro}",
            f"#ifndef {macro}\n#define {macro} 11\n#else\n#undef {macro}\n#define {macro} 12\n#endif",
            f"#if defined({macro}) || __has_include(\"late.h\")\n{include}\n#endif",
            f'#pragma push_macro("{macro}")',
            f'#pragma pop_macro("{macro}")',
            f"#pragma GCC diagnostic push\n{ignore}\n{include}\n#pragma GCC diagnostic pop",
            ignore,
            "#pragma once",
            "\n/* A\n comment. */",
        ])  # fmt: skip

    def header(self, name):
        later = HEADERS[HEADERS.index(name) + 1 :]
        lines = [self.include(later, "/" in name) for _ in range(self.random.randrange(3))]
        lines += [self.part() for _ in range(self.random.randrange(4))]
        guard = re.sub(r"\W", "_", name).upper()
        form = self.random.choice(
            ["#pragma once\n{}\n", f"#ifndef {guard}\n#define {guard}\n{{}}\n#endif\n", "{}\n"]
        )
        return form.format("\n".join(lines))

    def source(self, directives):
        values = [f"#ifdef {macro}\nout[7] += {macro} + 0.5;\n#endif" for macro in MACROS]
        return "\n".join([
            *directives[: self.wrapped_from],
            self.opening,
            *directives[self.wrapped_from :],
            "struct Padded { char c; int i; };",
            "static auto last = [](int x) { return x + 2; };",
            "int callLast(int x) { return last(x); }",
            "__global__ void k(int *out) { int idle; out[8] = __COUNTER__ + sizeof(Padded);",
            *values,
            *self.uses,
            "}\n#endif\n" if self.opening.startswith("#") else "}\n",
        ])  # fmt: skip


def difference(wanted, got):
    lines = [str(outcome).split("\\n") for outcome in (wanted, got)]
    return "\n".join(line[:200] for line in list(difflib.unified_diff(*lines, n=2))[:30])


def check(seed):
    """Two sources with a common start, before and after a change to a header or a flag."""
    generator, project = Generator(seed), Project(CACHE)
    choice = generator.random.choice
    route = choice(["driver", "driver", "device", "host", "object"])
    for header in HEADERS:
        project.write(header, generator.header(header))
    common = [generator.directive(HEADERS) for _ in range(generator.random.randrange(1, 5))]
    flags = ["-Iinc", "-isystem", "sys", *choice(FLAGS), *choice(FLAGS), *choice(FLAGS)]
    for step, source in enumerate(["one.cu", "two.cu", "two.cu"]):
        if step < 2:
            own = [generator.directive(HEADERS) for _ in range(generator.random.randrange(3))]
            project.write(source, generator.source(["// Moved.\n" * step, *common, *own]))
        elif generator.random.random() < 0.3:
            flags += choice(FLAGS)
        else:
            changed = choice(HEADERS)
            project.write(choice([changed, changed, "late.h", "e.h"]), generator.header(changed))
        # With debug info, ptxas can write the name of clang's temporary file into the object.
        if route == "object" and {"-g", "-gline-tables-only"} & set(flags):
            route = "host"
        wanted = project.compile(route, *flags, source, cached=False)
        for _ in range(3):
            if (got := project.compile(route, *flags, source)) != wanted:
                return f"seed {seed}, step {step}, {route} {flags}:\n{difference(wanted, got)}"
    return None


first, count = map(int, sys.argv[1:] or [0, 16 if tools.IS_EXHAUSTIVE else 6])
with tempfile.TemporaryDirectory() as folder:
    CACHE = Path(folder)
    faults = list(filter(None, tools.in_parallel(check, range(first, first + count))))
    statistics = Project(CACHE).statistics()
hits, compiles = map(int, re.findall(r"Hits: +(\d+) of (\d+)", statistics)[0])
tools.finish(faults + ["too few hits to tell"] * (hits < compiles / 4), statistics)
