"""Starts the ptxlower command with the toolkit of NVIDIA's wheels."""

import os
import sys
from pathlib import Path

from ptxlower import _select_toolkit


def main() -> None:
    _select_toolkit()
    command = Path(__file__).parent / "bin/ptxlower"
    os.execv(command, [str(command), *sys.argv[1:]])
