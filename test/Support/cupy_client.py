"""Runs CuPy's operations on the simulator, through one NVRTC library."""

import os
import subprocess
from pathlib import Path

import nvrtc

import tools

GROUPS = ["elementwise", "reduction", "cub", "sort", "sparse", "ndimage"]


def run(library: Path, **variables: str) -> list[str]:
    """A line with a digest for each result."""
    script = tools.ROOT / "test/RTC/Inputs/cupy_work.py"
    return subprocess.run(
        [tools.BUILD / "deps/python/bin/python", script, *GROUPS],
        env={
            **os.environ,
            "CUDA_PATH": str(tools.CUDA),
            "LD_LIBRARY_PATH": f"{library.parent}:{nvrtc.NVIDIAS.parent}",
            "PYTHONPATH": str(tools.ROOT / "test/Support"),
            **variables,
        },
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    ).stdout.splitlines()
