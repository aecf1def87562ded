"""Calls an NVRTC library, ptxlower's or NVIDIA's."""

import ctypes
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import tools

OURS = tools.BUILD / "lib/ptxlower/nvrtc/libnvrtc.so.13"
NVIDIAS = next(tools.CUDA.glob("lib*/libnvrtc.so.13"))
TOOLKIT_HEADERS = [f"-I{tools.CUDA}/include", f"-I{tools.CUDA}/include/cccl"]


@dataclass
class Call:
    """One compile, with the fields of a file that PTXLOWER_NVRTC_RECORD writes."""

    source: str
    options: Sequence[str] = ()
    name: str = "k.cu"
    headers: Sequence[Sequence[str]] = ()
    expressions: Sequence[str] = ()


@dataclass
class Answer:
    status: int
    log: str = ""
    ptx: str = ""
    cubin: bytes = b""
    lto_ir: bytes = b""
    optix_ir: bytes = b""
    lowered: list[str] = field(default_factory=list)


def strings(texts: Sequence[str]) -> "ctypes.Array[ctypes.c_char_p]":
    return (ctypes.c_char_p * len(texts))(*(text.encode() for text in texts))


class Library:
    def __init__(self, path: Path) -> None:
        if path == NVIDIAS:
            # NVRTC looks for this by name alone.
            ctypes.CDLL(str(next(path.parent.glob("libnvrtc-builtins.so.13*"))))
        self.api = ctypes.CDLL(str(path))

    def output(self, what: str, program: ctypes.c_void_p) -> bytes:
        size = ctypes.c_size_t()
        getattr(self.api, f"nvrtcGet{what}Size")(program, ctypes.byref(size))
        buffer = ctypes.create_string_buffer(size.value)
        getattr(self.api, f"nvrtcGet{what}")(program, buffer)
        return buffer.raw

    def lowered(self, expression: str, program: ctypes.c_void_p) -> str:
        name = ctypes.c_char_p()
        self.api.nvrtcGetLoweredName(program, expression.encode(), ctypes.byref(name))
        return (name.value or b"").decode()

    def run(self, call: Call) -> Answer:
        program = ctypes.c_void_p()
        status = self.api.nvrtcCreateProgram(
            ctypes.byref(program),
            call.source.encode(),
            call.name.encode(),
            len(call.headers),
            strings([text for _, text in call.headers]),
            strings([name for name, _ in call.headers]),
        )
        if status:
            return Answer(status)
        for expression in call.expressions:
            self.api.nvrtcAddNameExpression(program, expression.encode())
        answer = Answer(
            self.api.nvrtcCompileProgram(program, len(call.options), strings(call.options)),
            self.output("ProgramLog", program).rstrip(b"\0").decode(),
            self.output("PTX", program).rstrip(b"\0").decode(),
            self.output("CUBIN", program),
            self.output("LTOIR", program),
            self.output("OptiXIR", program),
            [self.lowered(expression, program) for expression in call.expressions],
        )
        self.api.nvrtcDestroyProgram(ctypes.byref(program))
        return answer

    def compile(self, source: str, *options: str) -> tuple[int, str]:
        """The status, and the PTX or else the log."""
        answer = self.run(Call(source, [*TOOLKIT_HEADERS, *options]))
        return answer.status, answer.log if answer.status else answer.ptx
