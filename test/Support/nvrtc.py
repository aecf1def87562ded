"""Calls an NVRTC library, ptxlower's or NVIDIA's."""

import ctypes
from pathlib import Path

import tools

OURS = tools.BUILD / "lib/ptxlower/nvrtc/libnvrtc.so.13"
NVIDIAS = next(tools.CUDA.glob("lib*/libnvrtc.so.13"))


class Library:
    def __init__(self, path: Path) -> None:
        if path == NVIDIAS:
            # NVRTC looks for this by name alone.
            ctypes.CDLL(str(next(path.parent.glob("libnvrtc-builtins.so.13*"))))
        self.api = ctypes.CDLL(str(path))

    def text(self, what: str, program: ctypes.c_void_p) -> str:
        size = ctypes.c_size_t()
        getattr(self.api, f"nvrtcGet{what}Size")(program, ctypes.byref(size))
        buffer = ctypes.create_string_buffer(size.value)
        getattr(self.api, f"nvrtcGet{what}")(program, buffer)
        return buffer.value.decode()

    def compile(self, source: str, *options: str) -> tuple[int, str]:
        """The status, and the PTX or else the log."""
        program = ctypes.c_void_p()
        self.api.nvrtcCreateProgram(ctypes.byref(program), source.encode(), b"k.cu", 0, None, None)
        words = [
            word.encode()
            for word in (f"-I{tools.CUDA}/include", f"-I{tools.CUDA}/include/cccl", *options)
        ]
        status: int = self.api.nvrtcCompileProgram(
            program, len(words), (ctypes.c_char_p * len(words))(*words)
        )
        text = self.text("ProgramLog" if status else "PTX", program)
        self.api.nvrtcDestroyProgram(ctypes.byref(program))
        return status, text
