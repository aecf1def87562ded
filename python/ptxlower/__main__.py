"""Runs a Python program with ptxlower in place of NVIDIA's NVRTC."""

import argparse
import runpy
import sys
from pathlib import Path

from ptxlower import enable


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m ptxlower", description=__doc__)
    parser.add_argument("-m", dest="is_module", action="store_true", help="run a module")
    parser.add_argument("program", nargs=argparse.PARSER, help="a script, and its arguments")
    options = parser.parse_args()
    sys.argv = options.program
    name = sys.argv[0]
    if not options.is_module and not Path(name).exists():
        parser.error(f"there is no file '{name}'")
    try:
        enable()
    except RuntimeError as failure:
        sys.exit(f"ptxlower: {failure}")
    if options.is_module:
        runpy.run_module(name, run_name="__main__", alter_sys=True)
    else:
        sys.path[0] = str(Path(name).resolve().parent)
        runpy.run_path(name, run_name="__main__")


if __name__ == "__main__":
    main()
