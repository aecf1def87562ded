"""Large kernels are kept one by one. Each compile must equal an uncached one."""
# RUN: %python %s

import re
import tempfile
import unittest
from pathlib import Path

from project import Project

import tools

CACHE = tempfile.TemporaryDirectory()
SOURCE = """#define TWICE(X) X X
#define FILL(X) TWICE(TWICE(TWICE(TWICE(TWICE(TWICE(TWICE(X)))))))
struct Pair { int first, second; };
template <int N> __global__ void scale(volatile Pair *p) { FILL(p->first = p->second * N * 3;) }
template <int N> __global__ void say(volatile int *p) { FILL(*p = *p + N;) printf("%d", *p); }
template __global__ void scale<1>(volatile Pair *);
template __global__ void scale<2>(volatile Pair *);
template __global__ void say<1>(volatile int *);
"""


class Kernels(unittest.TestCase):
    def start(self, *flags, source=SOURCE):
        self.project = Project(Path(CACHE.name), keeps_results=True)
        self.addCleanup(self.project.scratch.cleanup)
        self.project.environment["PTXLOWER_FLAGS"] = "cache-remarks"
        # The name keeps the tests' results apart.
        self.flags = [*flags, f"{self.project.folder.name}.cu"]
        return self.build(source)

    def build(self, source):
        self.project.write(self.flags[-1], source)
        cached = self.project.compile("nvcc", *self.flags)
        self.assertEqual(cached.status, 0, cached.messages)
        self.assertEqual(
            cached.output, self.project.compile("nvcc", *self.flags, cached=False).output
        )
        return re.findall(r"(\d+ of \d+) large kernels are known", cached.messages)

    def test_an_edit_spares_the_other_kernels(self):
        self.assertEqual(self.start("-arch=sm_90"), [])
        self.assertEqual(self.build(SOURCE.replace("N * 3", "N * 5")), ["1 of 3"])
        self.assertEqual(self.build(SOURCE.replace('"%d"', '"%u"')), ["2 of 3"])
        # That shifts clang's numbers for the strings.
        added = '__global__ void added(const char **p) { *p = "text"; printf("%p", p); }\n'
        self.assertEqual(self.build(added + SOURCE), ["3 of 3"])

    def test_targets_share_the_kernels_that_are_alike(self):
        targets = [f"-gencode=arch=compute_{n},code=sm_{n}" for n in (80, 86, 90)]
        source = SOURCE.replace("*p + N", "*p + __CUDA_ARCH__")
        self.assertEqual(self.start(*targets, source=source), ["2 of 3"])

    def test_threads_and_line_numbers_change_no_instruction(self):
        def instructions(*flags):
            name = self.flags[-1]
            made = self.project.compile("nvcc", "-cubin", *flags, name, cached=False)
            listing = tools.run(["cuobjdump", "-sass", self.project.folder / "out"]).stdout
            return made.output, re.findall(r"\*/\s+(.*;)", listing)

        self.start()
        cubin, alone = instructions()
        self.assertGreater(len(alone), 3 * 256)
        self.assertEqual(instructions("--split-compile=3")[0], cubin)
        self.assertEqual(instructions("-lineinfo")[1], alone)

    def test_an_error_has_its_line(self):
        self.start()
        faulty = """__constant__ int fixed;
        __global__ void faulty(volatile int *p) {
          FILL(*p = *p + 1;)
          int *places[2] = {&fixed, &fixed};
          for (int *each : places) atomicAdd(each, 1);
        }"""
        self.project.write(self.flags[-1], SOURCE + faulty)
        failed = self.project.compile("nvcc", *self.flags)
        self.assertEqual(failed.status, 1)
        self.assertRegex(failed.messages, r"\.cu:13:\d+: error: .*constant")


unittest.main()
