"""Switches a program's run-time compilation of CUDA from NVIDIA's NVRTC to ptxlower."""

import ctypes
import os
from importlib import metadata
from pathlib import Path

__all__ = ["LIBRARY", "enable"]

_LIBRARIES = Path(__file__).parent / "lib"
# The library of the newest CUDA.
LIBRARY = max(_LIBRARIES.glob("ptxlower/nvrtc/libnvrtc.so.*"))


def _prefer_wheels() -> None:
    """A client that was installed with NVIDIA's wheels includes their headers."""
    for wheel in metadata.distributions(name="nvidia-nvvm"):
        for folder in Path(str(wheel.locate_file("nvidia"))).glob("cu[0-9]*"):
            if (folder / "bin/ptxas").exists() and (folder / "include/cccl").exists():
                os.environ.setdefault("PTXLOWER_TOOLKIT", str(folder))


def enable() -> None:
    """Call this before importing CuPy, PyTorch or another client of NVRTC.

    Raises RuntimeError if NVIDIA's library is already loaded.
    """
    _prefer_wheels()
    # A client of another major version than the toolkit's keeps NVIDIA's library.
    version = ctypes.CDLL(str(next(_LIBRARIES.glob("libptxlower.so.*")))).ptxlowerToolkitVersion()
    library = LIBRARY.with_suffix(f".{version // 1000}")
    if not library.exists():
        return
    # A client that asks for the library by name gets the first one that was loaded.
    ours = ctypes.CDLL(str(library), ctypes.RTLD_GLOBAL)
    if ctypes.CDLL(library.name)._handle != ours._handle:
        raise RuntimeError(
            "NVIDIA's NVRTC is already loaded; call ptxlower.enable() before importing its "
            "client, or run the program with 'python -m ptxlower'"
        )
