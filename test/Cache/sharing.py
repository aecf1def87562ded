"""Which compiles hit, which share a layer, and when one is written."""
# REQUIRES: slow
# RUN: %python %s

import tempfile
import unittest
from pathlib import Path

from project import Project

import tools

KERNEL = "__global__ void k(int *p) { int idle; *p = 1; }\n"
CACHE = tempfile.TemporaryDirectory()


class Sharing(unittest.TestCase):
    def setUp(self):
        self.project = Project(Path(CACHE.name))
        self.addCleanup(self.project.scratch.cleanup)
        self.write = self.project.write
        self.write("none.cu", KERNEL)
        self.remark("none.cu")

    def remark(self, *words):
        return self.project.remarks("device", *words)[0]

    def test_prelude_ignores_what_it_does_not_consult(self):
        self.write("include/mine.h", "")
        for flags in (
            ["-DTILE_WIDTH=1"],
            ["-DTILE_WIDTH=2", "-Iinclude", "-Wall", "-UNDEBUG"],
            ["-I.", "-o", "x"],
        ):
            self.assertEqual(self.remark(*flags, "none.cu"), "hit")
        self.assertEqual(
            self.remark("-DNDEBUG", "none.cu"),
            "miss, other macros: this compile is with '#define NDEBUG 1'",
        )
        self.write("include/limits.h", "#include_next <limits.h>\n")
        self.assertEqual(self.remark("-Iinclude", "none.cu"), "miss, other include folders")

    def test_files_share_their_longest_common_prefix(self):
        self.write("a/one.cu", "#include <array>\n#include <tuple>\n#include <list>\n" + KERNEL)
        self.write(
            "b/two.cu",
            "#include <cuda_runtime.h>\n#include <array>\n#include <tuple>\n#include <map>\n"
            + KERNEL,
        )
        self.write("three.cu", "#include <array>\n#include <tuple> // Why.\n" + KERNEL)
        before = len(self.project.layers())
        self.assertEqual(
            self.remark("a/one.cu"), "miss, headers not seen before; parsing starts at a/one.cu:1"
        )
        self.assertEqual(len(self.project.layers()), before)
        self.assertEqual(
            self.remark("b/two.cu"), "miss, headers precompiled now; parsing starts at b/two.cu:4"
        )
        self.assertEqual(self.remark("three.cu"), "hit")
        self.assertEqual(len(self.project.layers()), before + 1)

    def test_a_header_that_is_being_edited_keeps_its_includes_cached(self):
        self.write("k.cu", '#include "kernel.cuh"\n')
        for edit in range(4):
            self.write("kernel.cuh", "#pragma once\n#include <deque>\n" + KERNEL + "\n" * edit)
            remark = self.remark("k.cu")
        self.assertEqual(remark, "miss, headers not seen before; parsing starts at k.cu:1")
        self.write("other.cu", "#include <deque>\n" + KERNEL)
        self.assertEqual(self.remark("other.cu"), "hit")

    def test_ordinary_code_hits_on_both_sides(self):
        self.write("unguarded.h", "static int unused() { return WIDTH; }\n")
        self.write("forced.h", "#pragma once\n#include <vector>\n")
        self.write(
            "k.cu",
            '#pragma once\n#include <array>\n#define WIDTH 4\n#include "unguarded.h"\n' + KERNEL,
        )
        for flags in (
            ["-std=c++20", "-Wall", "-include", "forced.h", "-O2", "--cuda-gpu-arch=sm_80"],
            ["-std=c++23", "-fgpu-rdc", "-g", "-O2"],
        ):
            uncached = self.project.compile("object", *flags, "k.cu", cached=False)
            self.assertEqual(uncached.status, 0)
            for _ in range(3):
                self.assertEqual(self.project.compile("object", *flags, "k.cu"), uncached)
            self.assertEqual(set(self.project.remarks("object", *flags, "k.cu")), {"hit"})

    def test_behind_ccache(self):
        words = ["ccache", *tools.CLANG, f"-fplugin={tools.PLUGIN}", "--cuda-gpu-arch=sm_90"]
        for edit in range(2):
            self.write("none.cu", KERNEL + f"int edit = {edit};\n")
            result = self.project.run(
                *words, "-fplugin-arg-ptxlower-cache-remarks", "-c", "none.cu", CCACHE_DIR="ccache"
            )
        self.assertEqual(result.stderr.count("): hit"), 2)


unittest.main()
