"""Import this in place of cupy to run it on the simulator, with any libnvrtc.so.13.

CuPy holds a static CUDA runtime, which cannot use the simulator's driver. Its other
modules reach that runtime through a table of C functions, whose entries are replaced here.
"""

import ctypes
import importlib.abc
import importlib.machinery
import os
import re
import sys
from collections.abc import Callable, Sequence
from types import ModuleType

import tools

RUNTIME = "cupy_backends.cuda.api.runtime"
FORWARDED = """deviceGetAttribute deviceSynchronize driverGetVersion eventCreateWithFlags
    eventDestroy eventQuery eventRecord eventSynchronize free freeHost getDevice getDeviceCount
    hostAlloc malloc memcpy memcpyAsync memset memsetAsync runtimeGetVersion setDevice
    streamSynchronize""".split()
TYPES = {"int": ctypes.c_int, "intptr_t": ctypes.c_ssize_t}

ctypes.CDLL(str(tools.BUILD / "lib/ptxsim/libcuda.so.1"))
simulator = ctypes.CDLL(str(tools.BUILD / "lib/ptxsim/libcudart.so.13"))
callbacks = []


def forward(name: str, has_result: bool) -> Callable[..., int | None]:
    function = getattr(simulator, f"cuda{name[0].upper()}{name[1:]}")

    def call(*arguments: int) -> int | None:
        result = ctypes.c_ssize_t()
        status = function(*[ctypes.byref(result)][:has_result], *map(ctypes.c_ssize_t, arguments))
        if status:
            print(f"{name} failed with status {status}", file=sys.stderr)
            os._exit(1)
        return result.value if has_result else 0

    return call


def refuse(name: str) -> Callable[..., None]:
    def call(*_: object) -> None:
        print(f"{name} is not simulated", file=sys.stderr)
        os._exit(1)

    return call


def install(module: ModuleType, name: str, callback: object) -> None:
    callbacks.append(callback)
    ctypes.pythonapi.PyCapsule_SetPointer(ctypes.py_object(module.__pyx_capi__[name]), callback)


def replace(module: ModuleType, name: str, body: Callable[..., object] | None) -> None:
    capsule = module.__pyx_capi__[name]
    result, parameters = re.findall(r'"(.*?) ?\((.*)\)"', repr(capsule))[0]
    types = [TYPES.get(each, ctypes.c_ssize_t) for each in parameters.split(", ")]
    body = body or forward(name, result != "PyObject *")
    # The last parameter is Cython's own.
    signature = ctypes.PYFUNCTYPE(TYPES.get(result, ctypes.py_object), *types)
    install(module, name, signature(lambda *given: body(*given[:-1])))
    setattr(module, name, body)


class Loader(importlib.machinery.ExtensionFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        for name in module.__pyx_capi__:
            if name in FORWARDED:
                replace(module, name, None)
            elif "skip_dispatch" in repr(module.__pyx_capi__[name]) and not name.startswith(
                ("_", "check")
            ):
                install(module, name, ctypes.PYFUNCTYPE(None)(refuse(name)))
        for name in {"_ensure_context", "pointerGetMemoryType", "streamIsCapturing"} & {
            *module.__pyx_capi__
        }:
            replace(module, name, lambda *_: 0)
        replace(module, "getDeviceProperties", lambda _: {"warpSize": 32})
        replace(module, "pointerGetAttributes", lambda _: module.PointerAttributes(0, 0, 0, 0))


class Finder(importlib.abc.MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        spec = importlib.machinery.PathFinder.find_spec(name, path) if name == RUNTIME else None
        if spec and spec.origin:
            spec.loader = Loader(name, spec.origin)
        return spec


os.environ["CUPY_COMPILE_WITH_PTX"] = "1"
sys.meta_path.insert(0, Finder())
import cupy  # noqa: E402, F401
