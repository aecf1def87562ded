"""What clang leaves out of a precompiled header is restored, or else the layer is refused."""
# RUN: %python %s

import os
import tempfile
import unittest
from pathlib import Path

from project import Project

CACHE = tempfile.TemporaryDirectory()
STORE = "__global__ void k(int *p) { *p = VALUE; }\n"


class LostState(unittest.TestCase):
    def setUp(self):
        self.project = Project(Path(CACHE.name))
        self.addCleanup(self.project.scratch.cleanup)
        self.write = self.project.write

    def check(self, source, wanted, *flags, route="device", last="hit"):
        """A last remark of "hit" shows that no trial had to step in."""
        self.write("k.cu", source)
        words = ["-O2", *flags, "k.cu"]
        uncached = self.project.compile(route, *words, cached=False)
        self.assertEqual(uncached.status, 0, uncached.messages)
        self.assertRegex(uncached.output.decode(), wanted or ".target")
        for _ in range(3):
            self.assertEqual(self.project.compile(route, *words), uncached)
        self.assertIn(last, self.project.remarks(route, *words)[0])

    def give_layer(self, header, *flags):
        self.check(f'#include "{header}"\n', "", *flags)

    def test_sections(self):
        self.write(
            "h.h", '__managed__ int total = 3;\n__attribute__((section("mine"))) int calls = 3;\n'
        )
        source = '#include "h.h"\n__global__ void k(int *p) { *p = total; }\nint f() { return ++calls; }\n'
        self.check(source, r"ld\.global.*\[total\]")
        self.check(source, 'mine,"aw"', route="host")

    def test_function_that_codegen_calls_by_name(self):
        source = "__global__ void k(_Complex float *p) { p[0] = p[1] * p[2]; }\n"
        self.check(source, r"(?s)\A(?!.*\.extern[^;]*__mulsc3).*entry")

    def test_member_of_a_lower_layer_is_instantiated(self):
        self.write("lower.h", """template <class T> struct S {
            static constexpr bool small = sizeof(T) < 8;
            static __device__ __noinline__ auto f(const T *a, T *b) { const T *__restrict__ x = a; b[0] = *x; b[1] = *x; return 1; }
        };
        static_assert(sizeof(S<int>));""")  # fmt: skip
        self.write("upper.h", """static_assert(S<int>::small);
        template <class T> concept small = S<T>::small;
        __device__ inline int g(int *a, int *b) { return S<int>::f(a, b); }""")  # fmt: skip
        self.give_layer("lower.h", "-std=c++20")
        source = '#include "lower.h"\n#include "upper.h"\n'
        source += "__global__ void k(int *a, int *b) { static_assert(small<int>); g(a, b); }\n"
        self.check(source, "entry", "-std=c++20")

    def test_builtin_that_only_an_instantiation_needs(self):
        self.write("system/s.h", """namespace std {
        template <class T> struct Pair { T parts[2]; };
        struct Moving { Moving &operator=(Moving &&); };
        template <class T> struct Both { T parts[9]; Moving moving; };
        template <class T> void assign(Both<T> &a, Both<T> &b) { a = static_cast<Both<T> &&>(b); }
        inline void use(Both<char> &a) { assign(a, a); } }""")  # fmt: skip
        self.check("#include <s.h>\n", "", "-isystem", "system")

    def test_pragma_that_is_left_open(self):
        self.write("begin.h", "#pragma clang force_cuda_host_device begin\n")
        end = "#pragma clang force_cuda_host_device end\n"
        self.write("end.h", end)
        self.check('#include "begin.h"\nint x;\n' + end, "", last="still in effect")
        self.check('#include "begin.h"\n#include "end.h"\nint x;\nint f() { return ++x; }\n', "")

    def test_lookup_through_a_macro(self):
        self.write("local.h", "")
        rest = "#if FOUND\n#define VALUE 111\n#endif\n#include <array>\n" + STORE
        self.check('#define FOUND __has_include("local.h")\n' + rest, "111")
        self.check(rest, "111", '-DFOUND=__has_include("local.h")', last="a macro looks for")

    def test_link_to_a_header_that_was_skipped(self):
        self.write("usual.h", "#pragma once\n#define VALUE 111\n")
        self.write("tuned.h", "#undef VALUE\n#define VALUE 222\n")
        for target, value in ("usual.h", "111"), ("tuned.h", "222"):
            (self.project.folder / "site.h").unlink(missing_ok=True)
            (self.project.folder / "site.h").symlink_to(target)
            self.check('#include "usual.h"\n#include "site.h"\n' + STORE, value)

    def test_folder_that_cannot_be_listed(self):
        if os.getuid() == 0:
            self.project.prefix = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"]
        for value in "111", "222":
            self.write(f"{value}/v.h", f"#define VALUE {value}\n")
            (self.project.folder / value).chmod(0o111)
            self.assertNotEqual(self.project.run("ls", value).returncode, 0)
            self.check("#include <v.h>\n" + STORE, value, f"-I{value}")

    def test_position_of_a_declaration_between_includes(self):
        self.write(
            "line.h", "__device__ constexpr int line(int l = __builtin_LINE()) { return l; }\n"
        )
        self.write("empty.h", "")
        source = (
            '#include "line.h"\nconstexpr int VALUE = line() * 111;\n#include "empty.h"\n' + STORE
        )
        for lines, value in ("", "222"), ("\n", "333"):
            self.check(lines + source, value, "--rtc", route="driver", last="own position")

    def test_overload_in_a_librarys_namespace(self):
        self.write("system/s.h", """namespace std {
        struct Tag {};
        template <class T> int grade(T) { return 111; }
        template <class T> int ask(T tag) { return grade(tag); }
        inline int answer() { return ask(Tag()); } }""")  # fmt: skip
        for overload, value in (
            ("", "111"),
            ("namespace std { inline int grade(Tag) { return 222; } }", "222"),
        ):
            source = f"#include <s.h>\n{overload}\nint f() {{ return std::answer(); }}\n"
            self.check(source, value, "-isystem", "system", route="host")

    def test_rules_hold_in_templates_that_a_layer_instantiates(self):
        self.write("system/s.h", """namespace std {
        template <class T> __device__ T first(T *p) { T a[4] = {p[0], p[1], p[2], p[3]}; *(int4 *)p = *(int4 *)a; return 256 << (8 * sizeof(T)); }
        __device__ inline int use(int *p) { return first(p); } }""")  # fmt: skip
        source = "#include <s.h>\n__global__ void k(int *p) { p[9] = std::use(p); }\n"
        self.check(source, r"\+36\], 0;", "-isystem", "system")

    def test_order_of_variables_that_the_host_uses(self):
        self.write("h.h", """template <int N> __device__ int cell = N;
        template <int N> __host__ __device__ const int *id() { __constant__ static const int value = N; return &value; }
        template <int... N> void use(const void **p) { ((p[N] = &cell<N>, p[-N] = id<N>()), ...); }""")  # fmt: skip
        source = (
            f'#include "h.h"\nvoid f(const void **p) {{ use<{str([*range(40)])[1:-1]}>(p); }}\n'
        )
        self.check(source, "cellILi39E", "-w")

    def test_lower_header_changes_while_a_layer_is_built(self):
        self.write("config.h", "#pragma once\n#define TILE 111\n")
        self.give_layer("config.h")
        # The build of the upper layer waits at held.h, after it has checked the lower one.
        self.write("upper.h", 'struct First;\n#include "held.h"\nconstexpr int VALUE = TILE;\n')
        self.write("held.h", "")
        source = '#include "config.h"\n#include "upper.h"\n' + STORE
        self.write("k.cu", source)
        self.project.compile("device", "-O2", "k.cu")
        with self.project.waiting_at("held.h", "device", "-O2", "k.cu"):
            self.write("config.h", "#pragma once\n#define TILE 222\n")
        self.write("config.h", "#pragma once\n#define TILE 111\n")
        self.check(source, "111")

    def test_header_that_is_a_pipe(self):
        self.write("outer.h", 'struct First;\n#include "/dev/stdin"\n')
        (self.project.folder / "inner.h").symlink_to("/dev/stdin")
        for header in "outer.h", "inner.h":
            self.write("k.cu", f'#include "{header}"\n' + STORE)
            for value in "111", "222", "333":
                self.project.prefix = ["sh", "-c", f'echo "#define VALUE {value}" | "$@"', "sh"]
                self.assertIn(value, self.project.compile("ptx", "k.cu").output.decode())


unittest.main()
