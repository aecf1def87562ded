"""Runs PTX through the driver API: on the simulator, or on whatever libcuda the loader finds."""

import ctypes
import os
from typing import Any

import tools

SIMULATOR = tools.BUILD / "lib/ptxsim"
cuda = ctypes.CDLL(
    "libcuda.so.1" if os.environ.get("TEST_ON_GPU") else str(SIMULATOR / "libcuda.so.1")
)


class Failure(Exception):
    """Its argument is the driver's status."""


def call(name: str, *arguments: object) -> None:
    if status := getattr(cuda, name)(*arguments):
        raise Failure(status)


def handle(name: str, *arguments: object) -> ctypes.c_void_p:
    result = ctypes.c_void_p()
    call(name, ctypes.byref(result), *arguments)
    return result


call("cuInit", 0)
call("cuCtxSetCurrent", handle("cuDevicePrimaryCtxRetain", 0))


class Module:
    def __init__(self, ptx: str):
        self.handle = handle("cuModuleLoadData", ptx.encode(errors="replace"))

    def run(
        self, name: str, *arguments: bytes | int | list[int], blocks: int = 1, threads: int = 32
    ) -> list[bytes]:
        """Bytes become a pointer to a copy of them, and those copies are returned.

        A list is a struct of 32-bit words.
        """
        values: list[Any] = []
        for value in arguments:
            if isinstance(value, bytes):
                values.append(handle("cuMemAllocManaged", ctypes.c_size_t(len(value)), 1))
                ctypes.memmove(values[-1].value or 0, value, len(value))
            elif isinstance(value, list):
                values.append((ctypes.c_uint32 * len(value))(*value))
            else:
                values.append(ctypes.c_int64(value))
        pointers = (ctypes.c_void_p * len(values))(*map(ctypes.addressof, values))
        kernel = handle("cuModuleGetFunction", self.handle, name.encode())
        call("cuLaunchKernel", kernel, blocks, 1, 1, threads, 1, 1, 0, None, pointers, None)
        call("cuCtxSynchronize")
        results = []
        for pointer, value in zip(values, arguments):
            if isinstance(value, bytes):
                results.append(ctypes.string_at(pointer.value or 0, len(value)))
                call("cuMemFree_v2", pointer)
        return results
