"""Switches a program's run-time compilation of CUDA from NVIDIA's NVRTC to ptxlower."""

import ctypes
import os
from importlib import metadata
from pathlib import Path

__all__ = ["LIBRARY", "enable"]

LIBRARY = Path(__file__).parent / "lib/ptxlower/nvrtc/libnvrtc.so.13"


def _select_toolkit() -> None:
    """Names the folder that NVIDIA's wheels share, unless the user has chosen another."""
    folder = metadata.distribution("nvidia-cuda-nvcc").locate_file("nvidia/cu13")
    os.environ.setdefault("PTXLOWER_TOOLKIT", str(folder))


def enable() -> None:
    """Call this before importing CuPy, PyTorch or another client of NVRTC.

    Raises RuntimeError if NVIDIA's library is already loaded.
    """
    _select_toolkit()
    # A client that asks for the library by name gets the first one that was loaded.
    ours = ctypes.CDLL(str(LIBRARY), ctypes.RTLD_GLOBAL)
    if ctypes.CDLL(LIBRARY.name)._handle != ours._handle:
        raise RuntimeError(
            "NVIDIA's NVRTC is already loaded; call ptxlower.enable() before importing its "
            "client, or run the program with 'python -m ptxlower'"
        )
