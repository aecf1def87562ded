"""Each test of execution, of headers and of the dialect compiles the same from a cached header."""
# REQUIRES: slow
# RUN: %python %s

import re
import tempfile
from pathlib import Path

from project import Project

import tools

TESTS = tools.ROOT / "test"
FLAGS = [
    "-gencode=arch=compute_90a,code=compute_90a",
    "--extended-lambda",
    "-w",
    f"-I{TESTS}/Execution/Inputs",
    f"-I{tools.ROOT}/examples",
]
CACHE = tempfile.TemporaryDirectory()


def sources():
    """Each is a name, and the files of a folder in which the first is to be compiled."""
    for folder in "Execution", "Headers":
        for path in sorted((TESTS / folder).rglob("*.cu")):
            yield path.name, {path.name: path.read_text()}
    yield "dialect.cu", {"dialect.cu": (TESTS / "CodeGenCUDA/dialect.cu").read_text()}
    for path in [*sorted(TESTS.glob("Execution/*.test")), TESTS / "SemaCUDA/nvcc-dialect.test"]:
        pieces = re.split(r"^//--- (\S+)\n", path.read_text(), flags=re.MULTILINE)[1:]
        files = dict(zip(pieces[::2], pieces[1::2]))
        yield from ((name, files) for name in files if name.endswith(".cu"))


def check(job):
    name, files = job
    project = Project(Path(CACHE.name))
    with project.scratch:
        for each, text in files.items():
            project.write(each, text)
        project.write("main.cu", f'#include "{name}"\n')
        # The sources that test this macro are written for the plugin.
        words = [*FLAGS, *["-U__NVCC__"] * ("__NVCC__" in files[name]), "main.cu"]
        uncached = project.compile("nvcc", *words, cached=False)
        # Some are there for their errors, which must be the same too.
        if any(project.compile("nvcc", *words) != uncached for _ in range(2)):
            return f"{name} differs"
        project.environment["PTXLOWER_FLAGS"] = (
            project.environment.get("PTXLOWER_FLAGS", "") + " cache-remarks"
        )
        last = project.compile("nvcc", *words)
        if (last.status, last.output) != (uncached.status, uncached.output):
            return f"{name} differs"
        if "did not give" in last.messages:
            return f"{name} failed its trial"
        return "hit" if last.messages.count("): hit") == 2 else "miss"


results = tools.in_parallel(check, list(sources()))
hits = results.count("hit")
assert hits > len(results) / 2, results
tools.finish(
    [r for r in results if r not in ("hit", "miss")], f"{hits} of {len(results)} files hit"
)
