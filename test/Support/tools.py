"""Runs the compilers, for the tests that are generated and for the benchmarks."""

import ctypes
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

Item = TypeVar("Item")
Answer = TypeVar("Answer")

# No test or figure is to pass by way of nvcc, unless it says so.
os.environ.setdefault("PTXLOWER_FALLBACK", "0")

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("PTXLOWER_BUILD", ROOT / "build"))
LLVM_BIN = Path(os.environ.get("PTXLOWER_LLVM_BIN", "/usr/lib/llvm-22/bin"))
PLUGIN = BUILD / "lib/ptxlower.so"
DRIVER = BUILD / "bin/ptxlower"
STAND_IN = BUILD / "bin/ptxlower-nvcc"
CUDA = Path(
    os.environ.get("CUDA_HOME")
    or Path(shutil.which("ptxas") or "/usr/local/cuda/bin/ptxas").resolve().parents[1]
)
# CUDA 12's objects also run with the simulator's runtime, which has 13's name.
_LIBRARIES = next(CUDA.glob("lib*/libcudart.so.13"), BUILD / "lib/ptxsim/libcudart.so.13").parent
# Links the shared CUDA runtime, for which the simulator can stand in.
SHARED_RUNTIME = [f"-L{_LIBRARIES}", "-l:libcudart.so.13", "-Xlinker", f"-rpath={_LIBRARIES}"]
# A host compiler may have an older C library than those libraries were built with.
SHARED_RUNTIME += [
    "-Xlinker",
    "--enable-new-dtags",
    "-Xlinker",
    "--allow-shlib-undefined",
    "-ldl",
    "-lpthread",
]
# The second tier walks all of what the first only samples.
IS_EXHAUSTIVE = bool(os.environ.get("TEST_EXHAUSTIVE"))
CLANG: list[str | Path] = [
    LLVM_BIN / "clang++",
    "-x",
    "cuda",
    # Clang does not know conda's layout.
    f"--cuda-path={next(CUDA.glob('targets/*/nvvm'), CUDA / 'nvvm').parent}",
    "-Wno-unknown-cuda-version",
    "-fno-crash-diagnostics",
]


def command(compiler: str, target: str) -> list[str | Path]:
    """The command line, less input and output, that makes optimized PTX."""
    device = [*CLANG, "--cuda-device-only", "-S", "-O3", f"--cuda-gpu-arch={target}"]
    commands: dict[str, Sequence[str | Path]] = {
        "driver": [DRIVER, f"--cuda-gpu-arch={target}"],
        "plugin": [*device, f"-fplugin={PLUGIN}"],
        "clang": device,
        "ptxlower-nvcc": [STAND_IN, "-ptx", f"-arch={target}"],
        "nvcc": [CUDA / "bin/nvcc", "-ptx", f"-arch={target}"],
    }
    return list(commands[compiler])


def run(words: Sequence[str | Path], check: bool = True) -> subprocess.CompletedProcess[str]:
    result = subprocess.run(
        [str(word) for word in words],
        capture_output=True,
        text=True,
        errors="replace",
        timeout=900,
        check=False,
    )
    if check and result.returncode:
        sys.exit(f"failed: {' '.join(map(str, words))}\n{result.stderr[:4000]}")
    return result


def compile_text(
    compiler: str, text: str, target: str, *flags: str, suffix: str = ".cu", check: bool = True
) -> subprocess.CompletedProcess[str]:
    """The result's stdout is the compiler's output."""
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "input" + suffix), Path(folder, "output")
        source.write_text(text)
        result = run([*command(compiler, target), *flags, source, "-o", output], check)
        result.stdout = output.read_text() if output.exists() else ""
        return result


def assemble(
    ptx: str, target: str, *flags: str | Path, check: bool = True
) -> subprocess.CompletedProcess[str]:
    with tempfile.NamedTemporaryFile("w", suffix=".ptx") as file:
        file.write(ptx)
        file.flush()
        output = [] if "-o" in flags else ["-o", os.devnull]
        return run([CUDA / "bin/ptxas", f"-arch={target}", *flags, file.name, *output], check)


def load_on_cpu(ir: str) -> ctypes.CDLL:
    """Compiles IR that has nothing of the GPU in it for this machine."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "f.ll").write_text(
            re.sub(r"^(target|attributes) .*| #\d+", "", ir, flags=re.MULTILINE)
        )
        run(
            [
                LLVM_BIN / "clang",
                "-w",
                "-shared",
                "-fPIC",
                f"{folder}/f.ll",
                "-o",
                f"{folder}/f.so",
                "-lm",
            ]
        )
        return ctypes.CDLL(f"{folder}/f.so")


def functions(ptx: str) -> dict[str, str]:
    """The body of each function that the PTX defines."""
    pattern = r"^[.\w ]*\.(?:entry|func)\s+(?:\([^)]*\)\s*)?([\w$]+)\([^;{]*\n\{\n(.*?)^(?:\}\n(?!\s+// end inline)|\Z)"
    return dict(re.findall(pattern, ptx, re.MULTILINE | re.DOTALL))


def opcodes(body: str) -> list[str]:
    """Each instruction with its qualifiers, in order."""
    return re.findall(
        r"(?:^|[;{])\s*(?:@!?%?\w+\s+)?([a-z][\w.:]*)(?=[\s;{%\[])",
        re.sub(r"//.*", "", body),
        re.MULTILINE,
    )


def in_parallel(function: Callable[[Item], Answer], items: Iterable[Item]) -> list[Answer]:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(function, items))


def sample(items: Sequence[Item], step: int) -> list[Item]:
    return list(items if IS_EXHAUSTIVE else items[::step])


def finish(faults: list[str], summary: str) -> None:
    print(*faults[:40], summary, sep="\n")
    sys.exit(1 if faults else 0)
