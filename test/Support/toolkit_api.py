"""The functions that the toolkit's headers declare, as nvcc sees them."""

import re
import tempfile
from pathlib import Path

import tools

INCLUDES = "".join(
    f"#include <{name}>\n"
    for name in "mma.h cuda_fp16.h cuda_bf16.h cuda_fp8.h cuda_pipeline.h cuda_awbarrier.h".split()
)


def split_parameters(parameters):
    return [] if parameters in ("", "void") else re.split(r", (?![^<(]*[>)])", parameters)


def declarations(target):
    """Each function at file scope, once for each side that may call it.

    It has the side, the namespaces, the name, the result and the parameters.
    """
    with tempfile.TemporaryDirectory() as folder:
        source, expanded = Path(folder, "all.cu"), Path(folder, "all.cui")
        source.write_text(INCLUDES)
        tools.run([tools.CUDA / "bin/nvcc", "-E", f"-arch={target}", source, "-o", expanded])
        # Clang reads nvcc's view with errors, but keeps the declarations.
        dump = tools.run(
            [
                tools.LLVM_BIN / "clang++",
                "-cc1",
                "-triple",
                "x86_64-linux-gnu",
                "-x",
                "cuda-cpp-output",
                "-w",
                "-ast-dump",
                expanded,
            ],
            check=False,
        ).stdout
    found = set()
    scopes = []  # Indentation and name of each enclosing declaration.
    function = None
    for line in dump.splitlines():
        indentation, kind, rest = re.match(r"([| `-]*)(\w*)(.*)", line).groups()
        scopes = [scope for scope in scopes if scope[0] < len(indentation)]
        if kind == "FunctionDecl":
            match = re.search(
                r" (\w+|operator \w+(?:\[\])?) '(.*?) ?\((.*?)\)( noexcept| throw| __attribute__|')",
                rest,
            )
            visible = (
                match
                and " implicit " not in rest
                and "..." not in rest
                and all(name is not None for _, name in scopes)
            )
            function = (
                (tuple(name for _, name in scopes if name), *match.groups()[:3])
                if visible
                else None
            )
        elif (
            kind in ("CUDADeviceAttr", "CUDAHostAttr")
            and function
            and "Implicit" not in rest
            and scopes[-1][1] is False
        ):
            found.add(("__device__" if kind == "CUDADeviceAttr" else "__host__", *function))
        if kind == "NamespaceDecl":
            scopes.append((len(indentation), rest.removesuffix(" inline").split()[-1]))
        elif kind == "FunctionDecl":
            scopes.append((len(indentation), False))
        elif kind.endswith("Decl") and kind not in ("LinkageSpecDecl", "TranslationUnitDecl"):
            scopes.append((len(indentation), None))
    return sorted(found)
