"""Every device function that nvcc's headers declare has a body with ptxlower.

Walks the declarations that nvcc sees and calls each with its exact parameter
types. A call must compile, have nvcc's result type, and leave no symbol
unresolved that nvcc resolves.
"""
# RUN: %python %s

import re

from toolkit_api import INCLUDES, declarations, split_parameters

import tools

TARGET = "sm_100a"
PROLOGUE = INCLUDES + "template <class T> using Id = T;\n"
FIRST_LINE = PROLOGUE.count("\n") + 1


def probe(index, side, namespaces, name, result, parameters):
    types = split_parameters(parameters)
    declared = ", ".join(f"Id<{t}> a{i}" for i, t in enumerate(types))
    call = f"{name}({', '.join(f'static_cast<Id<{t}>>(a{i})' for i, t in enumerate(types))})"
    opening = "".join(f"namespace {namespace} {{ " for namespace in namespaces)
    body = f'static_assert(__is_same(decltype({call}), {result}), ""); return {call};'
    return (
        f'{opening}extern "C" {side} Id<{result}> probe{index}({declared}) {{ {body} }}'
        + "}" * len(namespaces)
    )


def unresolved(compiler, probes, flags):
    """Drops the probes that do not compile. Returns why each failed or cannot link."""
    faults = {}
    while True:
        text = PROLOGUE + "\n".join("" if i in faults else line for i, line in enumerate(probes))
        result = tools.compile_text(compiler, text, TARGET, "-w", "-rdc=true", *flags, check=False)
        if not result.returncode:
            break
        errors = re.findall(r"input\.cu[:(](\d+)\S*: (?:error|note): (.*)", result.stderr)
        new = {int(line) - FIRST_LINE: message for line, message in reversed(errors)}
        assert new.keys() - faults.keys(), result.stderr
        faults |= new
    externs = set(re.findall(r"\.extern \.func\s+(?:\([^)]*\)\s*)?([\w$]+)", result.stdout))
    # The CUDA driver and the device runtime library provide these.
    externs = {
        name
        for name in externs
        if not re.fullmatch(
            r"malloc|free|vprintf|__assertfail|(__)?cuda[A-Z]\w*|__cuda_syscall\w*", name
        )
    }
    for name, body in tools.functions(result.stdout).items():
        if name.startswith("probe") and (missing := externs & set(re.findall(r"[\w$]+", body))):
            faults[int(name.removeprefix("probe"))] = "calls " + ", ".join(missing)
    return faults


def is_out_of_scope(declaration, why):
    side, _, name, _, parameters = declaration
    if side == "__host__":
        return not re.fullmatch(r"u?(ll)?(min|max)|sincos.*|r(sqrt|cbrt)f?", name)
    # No GPU has long double, and clang's __prof_trigger is a macro.
    if "long double" in parameters or name in ("__prof_trigger", "__cudaPushCallConfiguration"):
        return True
    # Clang has builtins of its own in this namespace.
    if name.startswith("__nvvm_"):
        return True
    # nvcc's private helpers need a body only where clang sees them too.
    return "undeclared" in why and re.search(r"_impl$|^__(f2|f4|u128)Atomic", name)


found = declarations(TARGET)
probes = [probe(index, *declaration) for index, declaration in enumerate(found)]
ours = unresolved("driver", probes, ["-ferror-limit=0", "-fno-caret-diagnostics"])
# Some declarations are nvcc's own plumbing, which it cannot compile either.
theirs = unresolved(
    "nvcc",
    [line if i in ours else "" for i, line in enumerate(probes)],
    ["-Xcudafe", "--error_limit=10000"],
)
assert len(found) > 1500
gaps = [
    f"{found[i]}: {why}"
    for i, why in sorted(ours.items())
    if i not in theirs and not is_out_of_scope(found[i], why)
]
tools.finish(gaps, f"{len(found)} functions, {len(gaps)} gaps")
