"""Each pass has a test, shows under -print-after, and can be switched off if it only tunes."""
# REQUIRES: tuning
# RUN: %python %s
# END.

import re

import tools

registry = (tools.ROOT / "lib/Basic/PassRegistry.def").read_text()
passes = re.findall(r'^(LOWERING|TUNING)\("([\w-]+)", (\w+)', registry, re.MULTILINE)
on_host = set(re.findall(r'"([\w-]+)".*, Host\)', registry))
tests = "".join(path.read_text() for path in tools.ROOT.glob("test/Passes/*.ll"))
SOURCE = "__global__ void k(volatile int *p) { for (int i = 0; i < *p; ++i) *p = i; }"
assert len(passes) > 20


def passes_run(compiler, *flags):
    names = ",".join(f"ptxlower-{name}" for _, name, _ in passes)
    log = tools.compile_text(
        compiler, SOURCE, "sm_90", "-mllvm", f"-print-after={names}", *flags
    ).stderr
    return set(re.findall(r"IR Dump After ptxlower-([\w-]+)", log))


for kind, name, function in passes:
    assert re.search(rf"RUN:.*ptxlower-{name}[ ,<]", tests), f"{name} has no test"
    folder = tools.ROOT / "lib" / {"LOWERING": "CodeGen", "TUNING": "Transforms"}[kind]
    assert any(f" {function}(" in path.read_text() for path in folder.rglob("*.cpp")), (
        f"{name} is not in {folder}"
    )

everything = {name for _, name, _ in passes} - on_host
required = {name for kind, name, _ in passes if kind == "LOWERING"} - on_host
for compiler, flag in [
    ("driver", "--disable-pass="),
    ("plugin", "-fplugin-arg-ptxlower-disable-pass="),
]:
    assert passes_run(compiler) == everything
    assert passes_run(compiler, flag + "all") == required
    assert passes_run(compiler, flag + "widen-copies,ptxlower-inline-wrappers") == everything - {
        "widen-copies",
        "inline-wrappers",
    }
refused = tools.compile_text("driver", SOURCE, "sm_90", "--disable-pass=lower-atomics", check=False)
assert "no tuning pass is named 'lower-atomics'" in refused.stderr
