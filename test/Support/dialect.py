"""Tries a rule of lib/Dialect/Rules.def wherever code can stand, and writes the manual's page on the rules.

    dialect.py test/Dialect/NAME.cu     runs a test
    dialect.py                          prints docs/dialect.md

A test has up to four parts, each after a line such as `//--- device`:

    global        for the start of the program
    declarations  for a namespace
    device, host  the body of a function that returns true, in which T is int

Its first lines may say `// FLAGS: …`, `// PTX: regex` and `// WARNS: regex`. The manual shows the
lines that end in `// shown`. ON_DEVICE(…) and ON_HOST(…) stand for tests of __CUDA_ARCH__.
"""

import json
import re
import sys
from dataclasses import dataclass
from pathlib import Path

from project import Project

import tools

TESTS = tools.ROOT / "test/Dialect"
HOST_RULES = ["argument-order", "gcc-version", "mistakes"]
NAMESPACES = ["cached", "in_system", "plain", "in_macro"]
SIDES = """#ifdef __CUDA_ARCH__
#define ON_DEVICE(...) __VA_ARGS__
#define ON_HOST(...)
#else
#define ON_DEVICE(...)
#define ON_HOST(...) __VA_ARGS__
#endif
"""
PLACES = """namespace on_SIDE {
template <class F> SPACE bool call(F f) { return f(); }
SPACE bool function() { typedef int T; (void)sizeof(T);\nBODY }
struct Plain {
  SPACE bool member() { typedef int T; (void)sizeof(T);\nBODY }
  template <class T> SPACE bool member_template() {\nBODY }
};
template <class T> struct Generic { SPACE bool member() {\nBODY } };
template <class T> SPACE bool lambda() { return []() -> bool {\nBODY }(); }
template <class T> SPACE bool condition() { if (bool held = call([]() -> bool {\nBODY })) return held; return false; }
SPACE int failures() {
  return !function() + 2 * !Plain().member() + 4 * !Plain().member_template<int>() +
         8 * !Generic<int>().member() + 16 * !lambda<int>() + 32 * !condition<int>();
}
}
"""


@dataclass
class Rule:
    name: str
    dialects: set[str]
    text: str


def rules() -> list[Rule]:
    table = (tools.ROOT / "lib/Dialect/Rules.def").read_text()
    rows = re.findall(r'^(?:RULE|SWITCH)\("([\w-]+)",.*, ([\w |]+),\n *(".*")\)$', table, re.M)
    assert len(rows) == len(re.findall(r"^(?:RULE|SWITCH)\(", table, re.M))
    return [
        Rule(name, {*who.replace("All", "Clang | Nvcc | NVRTC").split(" | ")}, json.loads(text))
        for name, who, text in rows
    ]


def as_macro(code: str) -> str:
    code = re.sub(r"^#pragma (.*)", r'_Pragma("\1")', code, flags=re.M)
    return "#define WHOLE " + code.replace("\n", " \\\n") + "\nWHOLE\n"


def write_program(project: Project, text: str) -> None:
    pieces = re.split(r"^//--- (\w+)\n", text.replace(" // shown", ""), flags=re.M)[1:]
    parts = {"host": "return true;\n", "device": "return true;\n"}
    parts |= zip(pieces[::2], pieces[1::2], strict=True)

    def places(side: str, space: str) -> str:
        return PLACES.replace("SIDE", side).replace("SPACE", space).replace("BODY", parts[side])

    device = parts.get("declarations", "") + places("device", "__device__")
    device += "__global__ void run(int *out) { *out = on_device::failures(); }\n"

    def namespace(name: str) -> str:
        wrap = as_macro if name == "in_macro" else str
        host = f"#undef WHOLE\n#ifndef __CUDACC_RTC__\n{wrap(places('host', ''))}#endif\n"
        return f"namespace {name} {{\n{wrap(device)}{host}}}\n"

    checks = "".join(
        f'  *out = -1, {name}::run<<<1, 1>>>(out), check("{name}", {name}::on_host::failures());\n'
        for name in NAMESPACES
    )
    project.write("cached.h", SIDES + parts.get("global", "") + namespace("cached"))
    project.write("system/system.h", namespace("in_system"))
    project.write(
        "k.cu",
        f"""#include "cached.h"
#include <system.h>
{namespace("plain")}{namespace("in_macro")}
#ifndef __CUDACC_RTC__
extern "C" int printf(const char *, ...);
int *out, failed;
void check(const char *place, int on_host) {{
  if (cudaDeviceSynchronize() || *out || on_host)
    failed = printf("%s fails: %d on the device, %d on the host\\n", place, *out, on_host);
}}
int main() {{
  cudaMallocManaged(&out, sizeof *out);
{checks}  return failed;
}}
#endif
""",
    )


def test(path: Path) -> None:
    text = path.read_text()
    (rule,) = (each for each in rules() if each.name == path.stem)
    settings = re.findall(r"^// (FLAGS|PTX|WARNS): (.*)", text, re.M)
    flags, patterns, warnings = (
        [value for key, value in settings if key == name] for name in ("FLAGS", "PTX", "WARNS")
    )
    words = ["-isystem", "system", "k.cu", *" ".join(flags).split()]
    project = Project(tools.BUILD / "test/cache")
    write_program(project, text)

    def fault(compiler: Path, *options: str) -> str:
        """Of a command that writes PTX."""
        result = project.run(compiler, "-o", "-", *options)
        if result.returncode or (result.stderr and not warnings):
            return result.stderr or "no message"
        if (assembled := tools.assemble(result.stdout, "sm_75", check=False)).returncode:
            return assembled.stderr
        return " ".join(each for each in patterns if not re.search(each, result.stdout))

    def run(compiler: str | Path, *inputs: str) -> None:
        for command in (
            [compiler, *inputs, "-cudart=none", *tools.SHARED_RUNTIME, "-o", "program"],
            [tools.ROOT / "test/Support/on-each-device", "./program"],
        ):
            result = project.run(*command)
            assert not result.returncode, result.stdout + result.stderr

    if "Nvcc" in rule.dialects:
        # No rule depends on the macro.
        assert not (found := fault(tools.STAND_IN, "-ptx", "-U__NVCC__", *words)), found
        uncached = project.compile("nvcc", *words, cached=False)
        assert not uncached.status and (warnings or not uncached.messages), uncached.messages
        assert all(re.search(each, uncached.messages) for each in warnings), uncached.messages
        for _ in range(2):
            assert project.compile("nvcc", *words, name="k.o")[:3] == uncached[:3]
        assert project.remarks("nvcc", *words) == ["hit", "hit"]
        run(tools.STAND_IN, "k.o")
        if tools.IS_EXHAUSTIVE:
            run(tools.CUDA / "bin/nvcc", *words)
    if "NVRTC" in rule.dialects and "--extended-lambda" not in words:
        # The third time, the headers come from the cache.
        for _ in range(1 if "Nvcc" in rule.dialects else 3):
            found = fault(tools.DRIVER, *words[:3], "--nvrtc-options", *words[3:])
            assert not found, found
    # The command has no side for the host.
    if rule.name in HOST_RULES:
        return
    found = fault(tools.DRIVER, "-arch=sm_75", "-D__NVCC__", *words)
    assert bool(found) != ("Clang" in rule.dialects), found or "it holds in clang's dialect too"


def page() -> str:
    lines = [
        "# The dialect of nvcc",
        "",
        "nvcc's C++ is not quite clang's. These rules close the gap, in a program's own files and in its",
        "libraries' headers alike. [Compatibility](compatibility.md) has what holds beside them, and the",
        "differences that remain. `python3 test/Support/dialect.py` writes this page.",
        "",
        "| Rule | Holds for | Meaning | Example |",
        "|---|---|---|---|",
    ]
    names = {"Nvcc": "`ptxlower-nvcc`", "NVRTC": "NVRTC"}
    for rule in rules():
        shown = re.findall(r"^ *(.*) // shown$", (TESTS / f"{rule.name}.cu").read_text(), re.M)
        assert shown, f"{rule.name} has no example"
        who = ", ".join(name for key, name in names.items() if key in rule.dialects)
        example = "<br>".join(f"`{line}`" for line in shown).replace("|", "\\|")
        lines.append(
            f"| {rule.name} | {'all' if 'Clang' in rule.dialects else who} | {rule.text} | {example} |"
        )
    return "\n".join(lines)


if __name__ == "__main__":
    if sys.argv[1:]:
        test(Path(sys.argv[1]))
    else:
        print(page())
