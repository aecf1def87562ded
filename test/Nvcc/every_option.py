"""Each option of nvcc's help text is read with its value, or refused with a reason."""
# RUN: %python %s
# END.

import re
import tempfile
from pathlib import Path

import tools

HELP = tools.run([tools.CUDA / "bin/nvcc", "--help"]).stdout
OURS = tools.run([tools.STAND_IN, "--help"]).stdout
NO_EFFECT = OURS[OURS.index("Accepted without effect:") : OURS.index("Left to nvcc:")]
REFUSED = OURS[OURS.index("Left to nvcc:") :]
VALUES = {
    "--gpu-architecture": "sm_80",
    "--gpu-code": "sm_86",
    "--generate-code": "arch=compute_80,code=sm_80",
    "--compiler-bindir": str(tools.LLVM_BIN / "clang"),
    "--dopt": "on",
    "--Ofast-compile": "max",
    "--diag-error": "177",
    "--diag-suppress": "177",
    "--diag-warn": "177",
    "--Werror": "all-warnings",
    "--x": "c++",
    "--cudadevrt": "none",
    "--device-stack-protector": "false",
    "--compiler-options": "-DX",
}
# What these do shows only beside another option, or when the commands run.
COMPANIONS = {
    "--gpu-code": "-arch=compute_80",
    "--dopt": "-G",
    "--archiver-binary": "-lib",
    "--archive-options": "-lib",
    "--keep-dir": "--keep",
    "--forward-unknown-to-host-compiler": "-Wall",
    "--forward-unknown-to-host-linker": "-pie",
    "--forward-unknown-opts": "-Wall",
}
NO_COMMAND_SHOWS = (
    "--link --run --run-args --threads --verbose --dryrun --clean-targets --dependency-output "
    "--dependency-target-name --generate-dependency-targets --fdevice-syntax-only --device-stack-protector "
    "--split-compile --split-compile-extended --jobserver --time --fdevice-time-trace "
    "--fdevice-time-trace-granularity"
).split()


def plan(*words):
    result = tools.run([tools.STAND_IN, "--dryrun", *words, "k.cu"], check=False)
    return result.returncode, re.sub(r"ptxlower-\w{12}\b", "", result.stdout + result.stderr)


def check(match):
    long, placeholder, short = match
    # The help text shows no value for this one.
    placeholder = placeholder or "<file>" * (long == "--dependency-output")
    choices = re.findall(r"[\w+-]+", placeholder)
    value = VALUES.get(long) or (choices[0] if placeholder[:1] in ("{", "[") else "7")
    if long == "--options-file":
        value = str(flags)
    if long == "--default-stream":
        value = "per-thread"
    companion = [COMPANIONS[long]] if long in COMPANIONS else []
    names = {long, short or long}
    forms = [[name, value] for name in names] + [[f"{name}={value}"] for name in names]
    plans = {plan(*companion, *form) for form in (forms if placeholder else [[n] for n in names])}
    status, text = plans.pop()
    if re.search(rf"{long}[=,\n]", REFUSED):
        return None if status and re.search(r"is not supported: \S+ \S+", text) else long
    has_effect = (status, text) != plan(*companion)
    is_listed = bool(re.search(rf"{long}[=,\n]", NO_EFFECT))
    if plans or status or (has_effect == is_listed and long not in NO_COMMAND_SHOWS):
        return f"{long}: {text[-200:]}"
    return None


OPTIONS = re.findall(r"^(--[\w-]+) ?(<.*>|[^(\n]*?) *(?:\((\S+)\)|--\S+) *$", HELP, re.MULTILINE)
assert len(OPTIONS) == len(re.findall(r"^--", HELP, re.MULTILINE)) > 100
with tempfile.TemporaryDirectory() as folder:
    flags = Path(folder, "flags")
    flags.write_text("-DX")
    tools.finish(list(filter(None, map(check, OPTIONS))), f"{len(OPTIONS)} options")
