"""The cache's folder: its limit, damage, sharing between processes, and statistics."""
# RUN: %python %s

import unittest

from project import Project

import tools


class Folder(unittest.TestCase):
    def setUp(self):
        self.project = Project()
        self.addCleanup(self.project.scratch.cleanup)
        self.project.write("k.cu", "#include <array>\n__global__ void k(int *p) { *p = 111; }\n")
        self.wanted = self.project.compile("driver", "k.cu", cached=False)
        self.assertIn(b"111", self.wanted.output)

    def check(self):
        self.assertEqual(self.project.compile("driver", "k.cu"), self.wanted)

    def size(self):
        return sum(path.stat().st_size for path in self.project.cache.iterdir())

    def test_flags_turn_it_off(self):
        self.assertEqual(self.project.compile("driver", "--no-cache", "k.cu"), self.wanted)
        self.assertEqual(
            self.project.compile("device", "-fplugin-arg-ptxlower-no-cache", "k.cu").status, 0
        )
        self.assertFalse(self.project.cache.exists())

    def test_damage(self):
        for pattern, damage in [
            ("*.pch", lambda data: data[:5000] + b"x" * 99 + data[5099:]),
            ("llvmcache-*[0-9]", lambda data: data[: len(data) // 2]),
            ("index", lambda data: b"x" * len(data)),
        ]:
            self.check()
            self.check()
            for path in self.project.cache.glob(pattern):
                path.write_bytes(damage(path.read_bytes()))
            self.check()

    def test_unusable_folder(self):
        self.project.cache.write_text("a file is in the way")
        self.check()
        self.assertIn("cannot be written", self.project.remarks("device", "k.cu")[0])

    def test_parallel_compiles_build_a_layer_once(self):
        self.project.write("k.cu", "__global__ void k() {}\n")
        outcomes = tools.in_parallel(
            lambda name: self.project.compile("driver", "k.cu", name=name), "abcd"
        )
        self.assertEqual({outcome.status for outcome in outcomes}, {0})
        self.assertRegex(
            self.project.statistics(),
            r"in 1 layers\nHits: +\d of 4\nMisses: \d\n +headers precompiled now: +1\n",
        )
        self.assertEqual(self.project.run(tools.DRIVER, "--cache-clear").returncode, 0)
        self.assertEqual(self.size(), 0)
        self.assertIn("0 of 0", self.project.statistics())

    def test_size_limit(self):
        self.project.environment["PTXLOWER_CACHE_SIZE"] = "24"
        for target in (80, 86, 80, 89):
            self.assertEqual(self.project.compile("driver", f"-arch=sm_{target}", "k.cu").status, 0)
            self.assertLessEqual(self.size(), 24 << 20)
        # The least recently used layer made room.
        self.assertEqual(self.project.remarks("driver", "-arch=sm_80", "k.cu"), ["hit"])

    def test_limit_below_one_layer(self):
        self.project.environment["PTXLOWER_CACHE_SIZE"] = "2"
        self.check()
        self.assertIn("PTXLOWER_CACHE_SIZE is too small", self.project.remarks("driver", "k.cu")[0])
        self.assertLessEqual(self.size(), 2 << 20)
        self.project.environment["PTXLOWER_CACHE_SIZE"] = "100"
        self.check()
        self.assertTrue(self.project.layers())


unittest.main()
