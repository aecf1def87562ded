"""Whatever happens to the headers or the flags, a cached compile equals an uncached one."""
# RUN: %python %s

import os
import tempfile
import unittest
from pathlib import Path

from project import Project

import tools

KERNEL = '#include "value.h"\nextern "C" __global__ void k(int *p) { *p = VALUE; }\n'
# One prelude serves all of these tests.
CACHE = tempfile.TemporaryDirectory()


class Invalidation(unittest.TestCase):
    def setUp(self):
        self.project = Project(Path(CACHE.name))
        self.addCleanup(self.project.scratch.cleanup)
        self.folder, self.write = self.project.folder, self.project.write
        self.write("k.cu", KERNEL)
        self.write("late/value.h", "#pragma once\n#define VALUE 111\n")

    def check(self, wanted, *flags, source="k.cu", route="ptx", last="hit"):
        words = ["-Iearly", "-Ilate", "-isystem", "system", *flags, source]
        uncached = self.project.compile(route, *words, cached=False)
        self.assertIn(wanted, uncached.output.decode() + uncached.messages)
        for _ in range(3):
            self.assertEqual(self.project.compile(route, *words), uncached)
        self.assertIn(last, self.project.remarks(route, *words)[0])
        return uncached.output

    def test_touch_and_new_comments_keep_the_layer(self):
        self.check("111")
        built = self.project.layers()
        (self.folder / "late/value.h").touch()
        self.write("k.cu", "// Another comment.\n#include <cuda_runtime.h>\n" + KERNEL)
        self.check("111")
        self.assertEqual(self.project.layers(), built)

    def test_edit_that_keeps_size_and_time(self):
        self.check("111")
        status = (self.folder / "late/value.h").stat()
        self.write("late/value.h", "#pragma once\n#define VALUE 222\n")
        os.utime(self.folder / "late/value.h", ns=(status.st_atime_ns, status.st_mtime_ns))
        self.check("222")

    def test_new_header_shadows_an_old_one(self):
        (self.folder / "value.h").symlink_to("elsewhere/value.h")
        self.check("111")
        self.write("early/value.h", "#define VALUE 222\n")
        self.check("222")
        self.write("elsewhere/value.h", "#define VALUE 333\n")
        self.check("333")

    def test_header_that_was_missing_appears(self):
        self.write(
            "late/value.h",
            '#if __has_include("x/y.h")\n#define VALUE 222\n#else\n#define VALUE 111\n#endif\n',
        )
        self.write("early/x/other.h", "")
        self.check("111")
        self.write("early/x/y.h", "")
        self.check("222")

    def test_includes_inside_a_conditional_or_after_code(self):
        for start, end in [
            ("#ifndef OFF\n#if 1\n", "#else\nint no;\n#endif\n#endif\n"),
            ("#ifdef OFF\n#define VALUE 5\n#else\n", "#endif\n"),
            ("#ifndef GUARD\n#define GUARD\n", "#endif\n"),
            ("typedef int First;\n", ""),
        ]:
            self.write("k.cu", start + KERNEL + end + "__device__ int line = __LINE__ + 700;\n")
            self.check("111")
            self.check("line", "-DOFF", last="")
        self.write("k.cu", "#if 1\n" + KERNEL)
        self.check("unterminated conditional", last="")
        self.write("k.cu", "namespace n {\n" + KERNEL + "}\n")
        self.check("111", last="miss, an #include comes too late: k.cu:2")

    def test_macros_and_targets(self):
        self.write("late/value.h", "#ifndef VALUE\n#define VALUE __CUDA_ARCH__\n#endif\n")
        self.check("900")
        self.check("444", "-DVALUE=444")
        self.check("555", "-DVALUE=555")
        self.check("800", "-arch=sm_80")

    def test_warnings_from_a_header(self):
        self.write("late/value.h", "#warning careful\n#define VALUE 1\n")
        self.check("warning: careful")
        self.check("error: careful", "-Werror=all-warnings", last="cannot be cached")
        self.write(
            "late/value.h", "static __device__ int unused() { return 1; }\n#define VALUE 1\n"
        )
        self.check("unused function", "-Wall", route="driver")

    def test_deferred_error_in_a_header(self):
        self.write(
            "late/value.h",
            "int host();\ninline __host__ __device__ int both() { return host(); }\n#define VALUE both()\n",
        )
        self.check("reference to __host__ function 'host'", route="driver", last="not yet checked")
        self.check("warning: reference to __host__ function 'host'")
        self.write("used.cu", KERNEL)
        self.write("unused.cu", '#include "value.h"\n')
        self.check("", source="unused.cu")
        self.check("reference to __host__ function 'host'", source="used.cu")

    def test_template_completed_by_the_source(self):
        self.write("system/s.h", "struct S;\ntemplate <class T> __device__ int size() { return sizeof(T); }\n"
                   "inline __device__ int value() { return size<S>(); }\n")  # fmt: skip
        self.write(
            "k.cu",
            "#include <s.h>\n__global__ void k(int *p) { *p = value(); }\nstruct S { char bytes[555]; };\n",
        )
        self.check("555")

    def test_pushed_macro(self):
        self.write(
            "late/value.h", '#define VALUE 1\n#define N 777\n#pragma push_macro("N")\n#undef N\n'
        )
        self.write("k.cu", KERNEL + '#pragma pop_macro("N")\n__device__ int n = N;\n')
        self.check("777")

    def test_header_that_depends_on_its_includer(self):
        self.write(
            "late/inner.h",
            "#pragma once\n#ifdef OUTER_H\n#define VALUE 222\n#else\n#define VALUE 111\n#endif\n",
        )
        for name in ("value", "other"):
            self.write(
                f"late/{name}.h", '#ifndef OUTER_H\n#define OUTER_H\n#include "inner.h"\n#endif\n'
            )
            self.write("k.cu", KERNEL.replace("value.h", f"{name}.h"))
            self.check("222")

    def test_time_is_not_cached(self):
        self.write("late/value.h", "static const char now[] = __DATE__;\n#define VALUE 111\n")
        self.check("111", last="they use __DATE__")

    def test_unoptimized_and_debug_output(self):
        self.write("k.cu", (tools.ROOT / "examples/cluster_reduce.cu").read_text()
                   + '__global__ void say() { printf("a"); printf("b"); }')  # fmt: skip
        for flags in (["-lineinfo"], ["-G"]):
            self.check("mapa", *flags)

    def test_text_encodings_and_paths(self):
        wanted = self.check("111")
        for text in (KERNEL.replace("\n", "\r\n"), "\ufeff" + KERNEL, KERNEL.rstrip()):
            self.write("dé jà/vü ü.cu", text)
            self.assertEqual(self.check("111", source="dé jà/vü ü.cu"), wanted)


unittest.main()
