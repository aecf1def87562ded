"""Whatever happens to the headers or the cache, a cached compile equals an uncached one."""
# RUN: %python %s

import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

import tools

KERNEL = '#include "value.h"\nextern "C" __global__ void k(int *p) { *p = VALUE; }\n'


class HeaderCache(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.cache = self.folder / "cache"
        self.environment = {**os.environ, "PTXLOWER_CACHE_DIR": str(self.cache)}
        self.write("k.cu", KERNEL)
        self.write("late/value.h", "#pragma once\n#define VALUE 111\n")

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text.encode())

    def compile(self, *flags, source="k.cu"):
        words = [tools.DRIVER, "-Iearly", "-Ilate", *flags, source, "-o", "-"]
        result = subprocess.run(
            words,
            cwd=self.folder,
            env=self.environment,
            capture_output=True,
            text=True,
            check=False,
        )
        return result.returncode, result.stdout, result.stderr

    def check(self, wanted, *flags):
        uncached = self.compile("--no-cache", *flags)
        self.assertIn(wanted, uncached[1] + uncached[2])
        self.assertEqual(self.compile(*flags), uncached)
        self.assertEqual(self.compile(*flags), uncached)

    def headers(self):
        return {path: path.stat().st_ino for path in self.cache.glob("*.pch")}

    def test_files_share_an_entry_that_survives_a_touch(self):
        self.compile("--no-cache")
        self.assertFalse(self.cache.exists())
        self.check("111")
        built = self.headers()
        self.assertEqual(len(built), 1)
        (self.folder / "late/value.h").touch()
        self.write("k.cu", "// Another comment.\n" + KERNEL + '#include "value.h"\n')
        self.check("111")
        self.assertEqual(self.headers(), built)

    def test_edit_that_keeps_size_and_time(self):
        self.check("111")
        status = (self.folder / "late/value.h").stat()
        self.write("late/value.h", "#pragma once\n#define VALUE 222\n")
        os.utime(self.folder / "late/value.h", ns=(status.st_atime_ns, status.st_mtime_ns))
        self.check("222")

    def test_new_header_shadows_an_old_one(self):
        self.check("111")
        self.write("early/value.h", "#define VALUE 222\n")
        self.check("222")
        self.write("value.h", "#define VALUE 333\n")
        self.check("333")

    def test_new_header_in_a_settled_folder(self):
        self.cache.mkdir()
        (self.folder / "early").mkdir()
        (self.folder / "value.h").symlink_to("elsewhere/value.h")
        (self.folder / "elsewhere").mkdir()
        # Only a folder that is older than the compile vouches for what it lacks.
        time.sleep(0.1)
        self.check("111")
        self.write("early/value.h", "#define VALUE 222\n")
        time.sleep(0.1)
        self.check("222")
        self.write("elsewhere/value.h", "#define VALUE 333\n")
        self.check("333")

    def test_macros_and_flags(self):
        self.write("late/value.h", "#ifndef VALUE\n#define VALUE __CUDA_ARCH__\n#endif\n")
        self.check("900")
        self.check("444", "-DVALUE=444")
        self.check("800", "-arch=sm_80")

    def test_damaged_entries(self):
        self.check("111")
        for pattern, damage in [
            ("*.pch", lambda data: data[:5000] + b"x" * 99 + data[5099:]),
            ("llvmcache-*", lambda data: data[: len(data) // 2]),
        ]:
            for path in self.cache.glob(pattern):
                path.write_bytes(damage(path.read_bytes()))
            self.check("111")

    def test_unusable_folder(self):
        self.cache.write_text("a file is in the way")
        self.check("111")

    def test_parallel_compiles(self):
        self.assertEqual(
            set(tools.in_parallel(lambda _: self.compile(), range(4))), {self.compile("--no-cache")}
        )

    def test_size_limit(self):
        self.environment["PTXLOWER_CACHE_SIZE"] = "16"
        for value in range(3):
            self.assertEqual(self.compile(f"-DUNUSED={value}")[0], 0)
        self.assertTrue(self.headers())
        self.assertLessEqual(sum(path.stat().st_size for path in self.cache.iterdir()), 16 << 20)

    def test_warnings_from_a_header(self):
        self.write("late/value.h", "#warning careful\n#define VALUE 1\n")
        self.check("warning: careful")
        self.write(
            "late/value.h", "static __device__ int unused() { return 1; }\n#define VALUE 1\n"
        )
        self.check("unused function", "-Wall")

    def test_deferred_error_in_a_header(self):
        self.write(
            "late/value.h",
            "int host();\ninline __host__ __device__ int both() { return host(); }\n#define VALUE both()\n",
        )
        self.check("reference to __host__ function 'host'")

    def test_template_completed_by_the_source(self):
        self.write("late/value.h", "struct S;\ntemplate <class T> __device__ int size() { return sizeof(T); }\n"
                   "inline __device__ int value() { return size<S>(); }\n#define VALUE value()\n")  # fmt: skip
        self.write("k.cu", KERNEL + "struct S { char bytes[555]; };\n")
        self.check("555")

    def test_state_that_clang_does_not_store(self):
        self.write(
            "late/value.h", '#define VALUE 1\n#define N 777\n#pragma push_macro("N")\n#undef N\n'
        )
        self.write("k.cu", KERNEL + '#pragma pop_macro("N")\n__device__ int n = N;\n')
        self.check("777")
        self.write(
            "late/value.h",
            "inline __device__ int f() { return printf(__builtin_FILE()); }\n#define VALUE f()\n",
        )
        self.write("k.cu", KERNEL)
        self.check("vprintf")

    def test_unoptimized_and_debug_output(self):
        self.write(
            "k.cu",
            (tools.ROOT / "examples/cluster_reduce.cu").read_text()
            + '__global__ void say() { printf("a"); printf("b"); }',
        )
        for flags in (["-O0"], ["-lineinfo"], ["-G"]):
            self.check("mapa", *flags)

    def test_text_encodings_and_paths(self):
        wanted = self.compile("--no-cache")
        for text in (KERNEL.replace("\n", "\r\n"), "\ufeff" + KERNEL, KERNEL.rstrip()):
            self.write("dé jà/vü ü.cu", text)
            self.assertEqual(self.compile(source="dé jà/vü ü.cu"), wanted)
            self.assertEqual(self.compile("--no-cache", source="dé jà/vü ü.cu"), wanted)


unittest.main()
