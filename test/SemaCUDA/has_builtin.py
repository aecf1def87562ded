"""__has_builtin is true where a builtin can be called, and ::name finds each one."""
# RUN: %python %s

import re

import table

import tools

CALLS = [table.calls(builtin)[0] for builtin in table.BUILTINS]
SOURCE = table.PROLOGUE + "#define HAS(name) __has_builtin(name)\n"
SOURCE += "".join(
    f"#if {'HAS' if index % 2 else '__has_builtin'}({call.builtin.name})\n"
    + call.source().replace(f" {call.builtin.name}(", f" ::{call.builtin.name}(")
    + "#endif\n"
    for index, call in enumerate(CALLS)
)
QUIET = ["-O0", "--emit=llvm", "-nocudainc", "-ferror-limit=0", "-fno-caret-diagnostics"]


def kernels(text):
    return set(re.findall(r"void @?(k__\w+)\(", text))


def check(target):
    log = tools.compile_text("driver", table.source(CALLS), target, *QUIET, check=False).stderr
    refused = set(re.findall(r"error: '(\w+)' needs", log))
    wanted = {call.kernel for call in CALLS if call.builtin.name not in refused}
    compiled = kernels(tools.compile_text("driver", SOURCE, target, *QUIET).stdout)
    preprocessed = kernels(tools.compile_text("plugin", SOURCE, target, "-E").stdout)
    assert refused and wanted
    return [f"{target}: {name}" for name in (compiled ^ wanted) | (preprocessed ^ wanted)]


faults = sum(tools.in_parallel(check, ["sm_75", "sm_90a", "sm_100a"]), [])
on_host = tools.compile_text("plugin", SOURCE, "sm_75", "--cuda-host-only", "-E")
assert len(kernels(on_host.stdout)) == len(CALLS)
tools.finish(faults, f"{len(CALLS)} builtins")
