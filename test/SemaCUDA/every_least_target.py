"""On the target before its least one, every builtin is an error at its line."""
# RUN: %python %s

import re

import table

import tools

OLDER = {
    30: "sm_20",
    53: "sm_52",
    60: "sm_53",
    70: "sm_62",
    72: "sm_70",
    75: "sm_72",
    80: "sm_75",
    86: "sm_80",
    89: "sm_86",
    90: "sm_89",
    100: "sm_90a",
}
FIRST_LINE = table.PROLOGUE.count("\n") + 1

groups = {}
for builtin in table.BUILTINS:
    least = builtin.Least
    if least.SM:
        groups.setdefault(OLDER[least.SM], []).append(builtin)
    if least.Only:
        groups.setdefault(f"sm_{least.SM}", []).append(builtin)

faults = []
for target, builtins in groups.items():
    source = table.source(table.calls(builtin)[0] for builtin in builtins)
    result = tools.compile_text(
        "plugin",
        source,
        target,
        "-nocudainc",
        "-nocudalib",
        "--cuda-feature=+ptx88",
        "-ferror-limit=0",
        "-fno-caret-diagnostics",
        check=False,
    )
    assert result.returncode == 1 and not result.stdout, result.stderr
    errors = dict(re.findall(r"input\.cu:(\d+):\d+: error: (.*)", result.stderr))
    for line, builtin in enumerate(builtins, FIRST_LINE):
        if not re.match(
            rf"'{builtin.name}' needs sm_{builtin.Least.SM}.*--cuda-gpu-arch=sm_{builtin.Least.SM}",
            errors.get(str(line), ""),
        ):
            faults.append(f"{builtin.name} on {target}: {errors.get(str(line))}")
tools.finish(faults, f"{sum(map(len, groups.values()))} errors")
