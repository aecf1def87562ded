"""Each example of docs/diagnostics.md draws its message, at its line."""
# RUN: %python %s

import re

import tools

page = (tools.ROOT / "docs/diagnostics.md").read_text()
frame = re.search(r"```cpp\n(.*?)```", page, re.DOTALL)[1]


def check(job):
    compiler, (example, message) = job
    result = tools.compile_text(
        compiler, frame.replace("/* example */", example), "sm_80", check=False
    )
    status = 0 if message.startswith("warning") else 1
    found = re.search(rf"input\.cu:3:\d+: .*{re.escape(message)}", result.stderr)
    return (
        [] if found and result.returncode == status else [f"{compiler}: {example}\n{result.stderr}"]
    )


examples = re.findall(r"^\| `(.*)` \| `(.*)` \|$", page, re.MULTILINE)
assert len(examples) > 20
jobs = [("ptxlower-nvcc", example) for example in examples]
jobs += [
    (compiler, each) for each in tools.sample(examples, 6) for compiler in ("plugin", "driver")
]
tools.finish(sum(tools.in_parallel(check, jobs), []), f"{len(examples)} examples")
