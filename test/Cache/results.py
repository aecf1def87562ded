"""Which edits reuse an earlier result. Each compile must equal an uncached one."""
# RUN: %python %s

import random
import re
import tempfile
import unittest
from pathlib import Path

from project import Project

CACHE = tempfile.TemporaryDirectory()
HEADER = """#pragma once
// Scales.
template <int N> __device__ int scale(int x) { return x * N * 3; }
template <int N> __global__ void k(int *p) { *p = scale<N>(*p); }
template <class F> __global__ void apply(int *p, F f) { *p = f(*p); }
__host__ __device__ constexpr int width() { return 4; }
inline auto made() { return short(); }
using Made = decltype(made());
__device__ int counter;
void report(int);
"""
SOURCE = """#include "k.cuh"
#if defined(OFF)
#endif
// Launches.
void launch(int *p) {
  k<2><<<1, 32>>>(p);
  report(__LINE__);
}
void withLambda(int *p) {
  using Step = char;
  apply<<<1, 1>>>(p, [] __device__(int x) { return x + sizeof(Step); });
}
__global__ void plain(int *p) { *p = width() + sizeof(Made) + counter; }
"""
UNCHANGED, HOST_ONLY, KNOWN = (
    "no code has changed",
    "only host code has changed",
    "the module is known",
)


class Results(unittest.TestCase):
    def start(self, source=SOURCE, header=HEADER, flags=()):
        self.project = Project(Path(CACHE.name), keeps_results=True)
        self.addCleanup(self.project.scratch.cleanup)
        self.flags = ["-arch=sm_90", "--extended-lambda", *flags, "a.cu"]
        # No other test has these modules.
        mark = f"__device__ int {self.project.folder.name};\n"
        self.project.write("a.cu", source + mark)
        self.project.write("k.cuh", header)
        self.project.environment["PTXLOWER_FLAGS"] = "cache-remarks"
        self.assertEqual(self.project.compile("nvcc", *self.flags).status, 0)

    def rebuild(self, name=None, old="", new=""):
        """What the device's compile and the host's have reused."""
        if name:
            text = (self.project.folder / name).read_text()
            self.assertIn(old, text)
            self.project.write(name, text.replace(old, new, 1))
        cached = self.project.compile("nvcc", *self.flags)
        plain = cached._replace(messages=re.sub(r"remark: .*\n", "", cached.messages))
        self.assertEqual(plain, self.project.compile("nvcc", *self.flags, cached=False))
        hits = dict(re.findall(r"result cache for .*\((\w+)\): hit, (.*)", cached.messages))
        return hits.get("sm_90"), hits.get("host")

    def test_edits_that_one_side_does_not_see(self):
        for edit, reused in [
            (("a.cu", "Launches", "Starts it"), (UNCHANGED, UNCHANGED)),
            (("k.cuh", "// Scales.", "/* Two\nlines. */\n"), (UNCHANGED, UNCHANGED)),
            (("a.cu", "void withLambda", "// After the last line.\nvoid withLambda"), (UNCHANGED,) * 2),
            (("a.cu", "void launch", "// One more line.\nvoid launch"), (HOST_ONLY, None)),
            (("a.cu", "1, 32", "1, 64"), (HOST_ONLY, None)),
            (("k.cuh", "* 3;", "* 5;\n"), (None, UNCHANGED)),
            (("k.cuh", "N * 3;", "N *  (3);"), (KNOWN, UNCHANGED)),
            (("k.cuh", "void report", "void unused();\nvoid report"), (KNOWN, KNOWN)),
        ]:  # fmt: skip
            self.start()
            self.assertEqual(self.rebuild(*edit), reused, edit)

    def test_edits_in_a_row(self):
        self.start()
        for size in range(32, 37):
            reused = self.rebuild("a.cu", f"1, {size}", f"1, {size + 1}")
        self.assertEqual(reused, (HOST_ONLY, None))
        self.project.write("a.cu", SOURCE + "__device__ int other;\n")
        self.assertEqual(self.project.remarks("nvcc", *self.flags), ["hit", "hit"])

    def test_a_moved_line_keeps_the_module(self):
        self.start(header=HEADER + "static __device__ const int annotated[2] = {1};\n")
        self.assertNotIn(None, self.rebuild("k.cuh", "// Scales.", "\n"))

    def test_host_code_that_changes_device_code(self):
        self.start()
        for edit in [
            ("a.cu", "k<2>", "k<7>"),
            ("a.cu", "Step = char", "Step = long"),
            ("k.cuh", "return 4", "return 9"),
            ("k.cuh", "short()", "long()"),
            ("a.cu", "  report(", "#define width() 11\n  report("),
            ("a.cu", "  report(", "#ifdef __CUDA_ARCH__\n#endif\n  k<8><<<1, 1>>>(p); report("),
            ("a.cu", "ARCH__\n", "ARCH__\nk<9><<<1, 1>>>(p);\n"),
        ]:
            self.assertIsNone(self.rebuild(*edit)[0], edit)

    def test_errors_and_warnings_in_host_code(self):
        self.start(header=HEADER + "#ifndef __CUDA_ARCH__\nvoid hidden();\n#endif\n")
        self.rebuild("a.cu", "  report(", "  report(1 / 0); // Why.\n  report(")
        self.assertEqual(self.rebuild(), (UNCHANGED, UNCHANGED))
        self.assertEqual(self.rebuild("a.cu", "Launches", "Starts"), (UNCHANGED, UNCHANGED))
        self.rebuild("a.cu", "Why", "Why not")
        self.rebuild("a.cu", "report(1 / 0)", "hidden()")
        self.assertNotEqual(self.project.compile("nvcc", *self.flags).status, 0)

    def test_positions(self):
        for code in [
            "__global__ void at(int *p) { *p = __LINE__; }",
            "__device__ int line(int l = __builtin_LINE()) { return l; }\n"
            "__global__ void at(int *p) { *p = line(); }",
            "template <int> __global__ void at(int *p) { *p = __builtin_COLUMN(); }\n"
            "template __global__ void at<__builtin_LINE()>(int *);",
            "template <class T> const char *name(T) { return __PRETTY_FUNCTION__; }\n"
            "const char *at() { return name([] {}); }",
        ]:
            self.start(f"// First.\n{code}\n")
            self.assertEqual(self.rebuild("a.cu", "First", "Other"), (UNCHANGED, UNCHANGED), code)
            self.assertIn(None, self.rebuild("a.cu", "// Other", "\n//"), code)

    def test_what_a_body_does_beyond_its_braces(self):
        self.start(
            "#define NEXT __COUNTER__\nvoid f() { int a = 0; }\n__device__ void g() { int b = 0; }\n"
            "template <int> __global__ void c() {}\ntemplate __global__ void c<NEXT>();\n"
            "__global__ void two(int *p) {\n#ifdef A\n  if (*p) {\n#else\n  if (!*p) {\n#endif\n  }\n}\n"
            "namespace n { int value = 1;\n#ifdef A\n}\n#else\n}\n#endif\n"
            "struct Tag { friend constexpr int get(Tag); };\n"
            "template <int N> struct Set { friend constexpr int get(Tag) { return N; } };\n"
            "template <class T> __global__ void late(int *p) { *p = get(T()); }\n"
            "void h(int *p) { Set<1>(); late<Tag><<<1, 1>>>(p); }\n"
        )
        self.assertIsNone(self.rebuild("a.cu", "a = 0", "a = NEXT")[0])
        self.assertIsNone(self.rebuild("a.cu", "b = 0", "b = NEXT")[1])
        self.assertIsNone(self.rebuild("a.cu", "value = 1", "value = 2")[1])
        self.assertIsNone(self.rebuild("a.cu", "Set<1>", "Set<2>")[0])

    def test_other_files_than_before(self):
        source = (
            '#include <v.h>\n#include "link.h"\n#if __has_include("later.h")\nint found;\n#endif\n'
        )
        with tempfile.TemporaryDirectory() as folder:
            near, far = Path(folder, "near"), Path(folder, "far")
            far.mkdir()
            (far / "v.h").write_text("#pragma once\nstatic struct { int n = 1; } NAME;\n")
            (far / "link.h").symlink_to("v.h")
            self.start(source, flags=[f"-I{near}", f"-I{far}", "-DNAME=a"])
            self.project.write("later.h", "")
            self.assertIsNone(self.rebuild()[1])
            near.mkdir()
            (near / "v.h").write_text("int shadows;\n")
            self.assertIsNone(self.rebuild()[1])
            (near / "v.h").unlink()
            self.rebuild()
            (far / "link.h").unlink()
            (far / "link.h").write_text((far / "v.h").read_text())
            self.assertEqual(self.rebuild(), (None, None))

    def test_files_that_the_tools_read(self):
        with tempfile.NamedTemporaryFile("w", buffering=1) as flags:
            flags.write("-O3\n")
            self.start(
                SOURCE + 'asm(".section .rodata\\n.incbin \\"k.cuh\\"\\n.text");\n',
                flags=[f"-Xptxas=--options-file={flags.name}"],
            )
            flags.write("-dlcm=cg\n")
            self.assertEqual(self.rebuild("k.cuh", "Scales", "Other"), (UNCHANGED, None))

    def test_debug_information(self):
        self.start(flags=["-lineinfo", "-g"])
        self.assertEqual(self.rebuild("k.cuh", "Scales", "Other"), (UNCHANGED, None))
        self.assertEqual(self.rebuild("k.cuh", "// Other", "\n//"), (None, None))

    def test_targets_of_one_generation_share_code(self):
        targets = [f"-gencode=arch=compute_{n},code=[sm_{n},compute_{n}]" for n in (80, 86, 89)]
        for code, sharers in [
            (
                "*p = sqrtf(*p) / p[1] + atomicAdd(p, 1) + __bfloat162float(h[0] * h[1]);",
                ["86", "89"],
            ),
            ("*p = __CUDA_ARCH__ > 860;", ["86"]),
            ("*p = __CUDA_ARCH__;", []),
        ]:
            self.start("")
            source = (
                f"__global__ void {self.project.folder.name}(float *p, nv_bfloat16 *h) {{{code}}}"
            )
            self.project.write("a.cu", f"#include <cuda_bf16.h>\n{source}\n")
            cached = self.project.compile("nvcc", *targets, "a.cu")
            self.assertEqual(
                re.findall(r"sm_(\d+).: hit, another target", cached.messages), sharers
            )
            uncached = self.project.compile("nvcc", *targets, "a.cu", cached=False)
            self.assertEqual(cached.output, uncached.output)

    def test_ptxas_is_not_run_again(self):
        self.start(flags=["-Xptxas=-v"])
        first, second = (self.project.compile("nvcc", *self.flags).messages for _ in range(2))
        self.assertRegex(first, r"Compile time = \d")
        self.assertEqual(first, second)

    def test_the_limit_holds(self):
        project = Project(keeps_results=True)
        self.addCleanup(project.scratch.cleanup)
        for seed in range(6):
            noise = ",".join(map(str, random.Random(seed).randbytes(300_000)))
            project.write("a.cu", f"__device__ unsigned char noise[] = {{{noise}}};\n")
            project.run(*project.command("ptx"), "a.cu", PTXLOWER_CACHE_SIZE="3").check_returncode()
            self.assertLess(sum(each.stat().st_size for each in project.cache.iterdir()), 3 << 20)
        self.assertIn(len(list(project.cache.glob("*.output"))), range(2, 6))

    def test_the_time_is_never_reused(self):
        self.start("const char *when = __TIMESTAMP__;\n")
        self.assertNotIn(UNCHANGED, self.rebuild())


unittest.main()
