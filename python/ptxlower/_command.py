"""Starts ptxlower or ptxlower-nvcc with the toolkit of NVIDIA's wheels."""

import os
import sys
from pathlib import Path

from ptxlower import _select_toolkit


def _start(name: str) -> None:
    _select_toolkit()
    folder = Path(__file__).parent / "bin"
    # The one program tells by its name which of the two it is.
    os.execv(folder / "ptxlower-nvcc", [str(folder / name), *sys.argv[1:]])


def main() -> None:
    _start("ptxlower")


def nvcc() -> None:
    _start("ptxlower-nvcc")
