"""Assembles PTX, and reads the machine code of its kernels."""

import sys
import tempfile
from pathlib import Path

import tools

sys.path.append(str(tools.ROOT / "tools/compare"))
from sass import Kernel, read_kernels  # noqa: E402


def kernels(ptx: str, target: str) -> tuple[dict[str, Kernel], str]:
    """Each kernel by name, and what ptxas printed."""
    with tempfile.TemporaryDirectory() as folder:
        cubin = Path(folder, "out.cubin")
        log = tools.assemble(ptx, target, "-v", "-o", cubin).stderr
        listing = tools.run(["cuobjdump", "-sass", cubin]).stdout
    return {name: kernel for (_, name), kernel in read_kernels(log, listing).items()}, log
