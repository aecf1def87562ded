"""After each random edit of a project, every object equals an uncached one.

The cached compiles run side by side, and some are killed first.
Usage: random_edits.py [seed] [edits]
"""
# RUN: %python %s

import contextlib
import os
import random
import re
import signal
import subprocess
import sys
import time
from collections import Counter

from project import Project

import tools

FILES = {
    "base.cuh": """#pragma once
// TEXT
#define LIMIT 7
struct Pair { int first; char second[3]; };
constexpr int width() { return 4; }
inline __host__ __device__ int both(int x) { return x + 2; }
void report(int);
""",
    "kernels.cuh": """#pragma once
#include "base.cuh"
// TEXT
template <int N> __device__ int scale(int x) { /*DEVICE*/ return x * N + 5; }
template <int N> __global__ void fill(Pair *p) { /*DEVICE*/ p->first = scale<N>(both(LIMIT)); }
template <class F> __global__ void apply(int *p, F f) { /*DEVICE*/ *p = f(*p) + width(); }
template <int N> __device__ int table[N];
template <int N> void start(Pair *p) { /*HOST*/ fill<N><<<1, 8>>>(p); report(__LINE__); }
""",
    "a.cu": """#include "kernels.cuh"
// TEXT
void a(Pair *p) {
  /*HOST*/ start<3>(p);
}
__global__ void own(int *p) { /*DEVICE*/ *p = __LINE__ + sizeof(Pair); }
""",
    "b.cu": """#include "base.cuh"
#ifndef OFF
#include "kernels.cuh"
// TEXT
void b(Pair *p) {
  constexpr int step = 6;
  /*HOST*/ apply<<<1, 1>>>(&p->first, [] __device__(int x) { return x + step; });
}
static void c(Pair *p) { /*HOST*/ start<1>(p); }
void d(Pair *p) { c(p); }
#endif
""",
}
STATEMENTS = {
    "HOST": ["report({});", "report(__LINE__);\n", "fill<{}><<<1, 1>>>(p);", "report(1 / 0);",
             "cudaMemcpyToSymbol(table<{}>, p, 4);", "report(__COUNTER__);"],
    "DEVICE": ["if (clock() == {}) __trap();", 'printf("%d", __LINE__);\n', "(void)__COUNTER__;",
               "\n#pragma unroll\nfor (int i = 0; i < {}; ++i) __syncthreads();\n"],
}  # fmt: skip
UNITS = ["a.cu", "b.cu"]
FLAGS = ["-arch=sm_90", "--extended-lambda", "-include", "stdio.h"]


def edit(dice, text):
    def replace(pattern, make):
        found = list(re.finditer(pattern, text))
        if not found:
            return text
        place = dice.choice(found)
        return text[: place.start()] + make(place) + text[place.end() :]

    number = dice.randrange(1, 10)
    return dice.choice(
        [
            lambda: replace(r"// TEXT.*", lambda _: f"// TEXT {number}"),
            lambda: replace(r"\n", lambda _: "\n// A line.\n"),
            lambda: replace(r"(?<![\w<])[1-9]\b(?! /)", lambda _: str(number)),
            *2 * [lambda: replace(r"/\*(HOST|DEVICE)\*/",
                  lambda at: at[0] + dice.choice(STATEMENTS[at[1]]).format(number))],
        ]
    )()  # fmt: skip


def interrupt(project, unit, seconds):
    with subprocess.Popen(
        [*project.command("nvcc"), *FLAGS, unit, "-MD", "-MF", "killed.d", "-o", "killed.o"],
        cwd=project.folder,
        env={**project.environment, "TMPDIR": str(project.folder)},
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    ) as compiler:
        time.sleep(seconds)
        with contextlib.suppress(ProcessLookupError):
            os.killpg(compiler.pid, signal.SIGKILL)


def check(seed, edits):
    dice = random.Random(seed)
    project = Project(keeps_results=True)
    project.environment["PTXLOWER_FLAGS"] = "cache-remarks"
    texts, hits = dict(FILES), Counter()
    for name, text in texts.items():
        project.write(name, text)
    for step in range(edits):
        for name in dice.sample(list(texts), dice.choice([1, 1, 2])):
            texts[name] = FILES[name] if dice.random() < 0.1 else edit(dice, texts[name])
            project.write(name, texts[name])
        if dice.random() < 0.3:
            interrupt(project, dice.choice(UNITS), dice.random() * 0.3)

        def build(unit):
            return project.compile("nvcc", *FLAGS, "-t2", unit, name=unit + ".o")

        for unit, cached in zip(UNITS, tools.in_parallel(build, UNITS), strict=True):
            hits.update(re.findall(r"result cache .*: hit, (.*)", cached.messages))
            plain = project.compile("nvcc", *FLAGS, unit, name=unit + ".o", cached=False)
            said = [line for line in cached.messages.splitlines() if not line.startswith("remark")]
            if (
                plain.status
                or cached._replace(messages="") != plain._replace(messages="")
                or sorted(said) != sorted(plain.messages.splitlines())
            ):
                sys.exit(
                    f"seed {seed}, edit {step}, {unit}:\n{cached.messages}{plain.messages}{texts}"
                )
    return hits


seed, edits = map(int, sys.argv[1:] or [0, 30 if tools.IS_EXHAUSTIVE else 8])
reused = check(seed, edits)
print(dict(reused))
assert len(reused) >= 2 + tools.IS_EXHAUSTIVE, "too few kinds of reuse were tried"
