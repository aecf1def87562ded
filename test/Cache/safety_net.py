"""A fault that the cache does not know of costs time, and never changes a result."""
# RUN: %python %s

import os
import signal
import tempfile
import unittest
from pathlib import Path

from project import Project

CACHE = tempfile.TemporaryDirectory()
FAULTY = "did not give what their text gives"
# Clang remembers that the concept failed, but not through a precompiled header.
CONCEPT = "template <class T> concept sized = sizeof(T) > 0;\nstruct Late;\nstatic_assert(!sized<Late>);\n"
TARGET = "inline __device__ int target() { return 111; }\n"


class SafetyNet(unittest.TestCase):
    ROUTE = "device"

    def setUp(self):
        self.project = Project(Path(CACHE.name))
        self.addCleanup(self.project.scratch.cleanup)
        self.words = [self.ROUTE, "-std=c++20", "k.cu"]

    def check(self, source, times, last):
        self.project.write("k.cu", '#include "h.h"\n' + source)
        uncached = self.project.compile(*self.words, cached=False)
        for _ in range(times):
            self.assertEqual(self.project.compile(*self.words), uncached)
        self.assertIn(last, self.project.remarks(*self.words)[0])
        return uncached

    def test_layer_that_gives_another_module(self):
        self.project.write("h.h", CONCEPT)
        outcome = self.check("struct Late {};\n__device__ int x = 111 + sized<Late>;\n", 2, FAULTY)
        self.assertIn(b"111", outcome.output)

    def test_proven_layer_that_fails_later(self):
        self.project.write("h.h", CONCEPT + "struct Other;\n")
        self.check("", 2, "hit")
        source = "#warning once\nstruct Late {};\nstatic_assert(!sized<Late>);\n"
        outcome = self.check(source, 1, FAULTY)
        self.assertEqual((outcome.status, outcome.messages.count("warning: once")), (0, 1))

    def test_error_of_the_programs_own_keeps_the_layer(self):
        self.project.write("h.h", TARGET)
        self.check("", 2, "hit")
        self.assertIn("undeclared", self.check("#warning once\nint x = y;\n", 1, "").messages)
        self.check("", 0, "hit")

    def test_crash(self):
        self.project.write("h.h", TARGET)
        self.project.write("held.h", "")
        self.check('namespace {\n#include "held.h"\n}\n', 2, "too late")
        with self.project.waiting_at("held.h", *self.words) as compiler:
            # A command runs the compile in a process of its own.
            child = Path(f"/proc/{compiler.pid}/task/{compiler.pid}/children").read_text()
            os.kill(int(child or compiler.pid), signal.SIGSEGV)
        self.assertEqual(compiler.returncode, 0)
        self.check("", 0, FAULTY)


class InProcess(SafetyNet):
    ROUTE = "ptx"


unittest.main()
