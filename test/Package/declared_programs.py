"""Each program that the suite runs comes from a package that bootstrap installs."""
# REQUIRES: dpkg-query
# RUN: %python %s
# END.

import re
import shlex
import shutil
from pathlib import Path

import tools

DECLARED = dict(
    line.split(": ")
    for line in (tools.ROOT / "tools/debian-packages").read_text().splitlines()
    if not line.startswith("#")
)
FORMAT = "${Package};${Essential};${Provides};${Depends},${Pre-Depends}\n"
INSTALLED = [row.split(";") for row in tools.run(["dpkg-query", "-Wf", FORMAT]).stdout.splitlines()]


def names(field):
    """Of alternatives, apt installs the first."""
    return re.findall(r"(?:^|,)\s*([\w.+-]+)", field)


def packages(*steps):
    """Those of the steps and Debian's essential ones, with all that they depend on."""
    found = {name for step in steps for name in DECLARED[step].split()}
    found |= {name for name, essential, *_ in INSTALLED if essential == "yes"}
    size = 0
    while size < len(found):
        size = len(found)
        for name, _, provides, depends in INSTALLED:
            if name in found or found.intersection(names(provides)):
                found |= {name, *names(depends)}
    return found


def is_declared(program, known):
    path = Path(shutil.which(program) or program).resolve()
    # These come from the build, or from bootstrap's other sources.
    if any(path.is_relative_to(root.resolve()) for root in (tools.BUILD, tools.CUDA)):
        return True
    if path.name in ("cuobjdump", "nvdisasm"):
        return True
    # The machine may have its own build of a program earlier on PATH.
    candidates = [path, f"/usr/bin/{program}", f"/bin/{program}"]
    owners = tools.run(["dpkg-query", "-S", *candidates], check=False).stdout
    return bool(known.intersection(re.findall(r"^[\w.+-]+", owners, re.MULTILINE)))


def started_by_clang():
    source = tools.ROOT / "test/Plugin/Inputs/program.cu"
    for flags in ([], ["-fgpu-rdc"], ["-fgpu-rdc", "-foffload-lto"], ["-save-temps"]):
        plan = tools.run([*tools.CLANG, "--cuda-gpu-arch=sm_90", "-###", *flags, source]).stderr
        yield from (shlex.split(line)[0] for line in plan.splitlines() if line.startswith(' "'))


def started_by_tests():
    for path in (tools.ROOT / "test").rglob("*"):
        text = path.read_text() if path.is_file() and path.suffix != ".pyc" else ""
        commands = re.findall(r"RUN: (.*)", text)
        if text.startswith("#!/bin/bash"):
            commands += text.splitlines()
        words = re.findall(
            r"(?:^|[|;(]|&&|\bnot |\bdo )\s*([\w+-]+)(?= )", "\n".join(commands), re.MULTILINE
        )
        words += re.findall(r'(?:LLVM_BIN / |run\(\s*\[\s*)"([\w+-]+)"', text)
        optional = re.findall(r"REQUIRES: (\S+)", text)
        yield from (word for word in words if shutil.which(word) and word not in optional)


for_users, for_tests = packages("run", "plugin"), packages("run", "plugin", "build", "test")
by_clang, by_tests = set(started_by_clang()), set(started_by_tests())
assert any("clang-linker-wrapper" in program for program in by_clang) and "FileCheck" in by_tests
tools.finish(
    [f"the .deb lacks {name}" for name in by_clang if not is_declared(name, for_users)]
    + [f"bootstrap lacks {name}" for name in by_tests if not is_declared(name, for_tests)],
    f"{len(by_clang | by_tests)} programs",
)
