"""Damaged PTX loads and runs, or gets an error. It never crashes the simulator."""
# RUN: %python %s

import os
import random
import re
import signal
import sys

import gpu

import tools

TEXTS = [path.read_text() for path in sorted(tools.BUILD.glob("gpu/sm_*.ptx/*.ptx"))]
assert TEXTS


def damage(rng):
    tokens = re.findall(r"\w+|\s+|.", re.sub("//.*", "", rng.choice(TEXTS)))
    for _ in range(rng.choice([1, 1, 4])):
        at = rng.randrange(len(tokens))
        oddity = rng.choice(["", "0", "-1", "4294967296", "9" * 30, "{", "[", '"', "\xff"])
        tokens[at : at + rng.choice([0, 1, 1, 3])] = [rng.choice([oddity, rng.choice(tokens)])]
    return "".join(tokens if rng.random() < 0.9 else tokens[:at])


def attempt(ptx):
    try:
        module = gpu.Module(ptx)
        for name, parameters in re.findall(r"\.entry (\w+)\(([^)]*)", ptx):
            sizes = [4096 if "ptr" in p else 0 for p in parameters.split(",")]
            arguments = [bytes(size) if size else 32 for size in sizes]
            if "[" not in parameters:
                module.run(name, *arguments, blocks=2)
    except gpu.Failure:
        pass


faults = []
count = int(sys.argv[1]) if sys.argv[1:] else 300
for seed in range(count):
    if not (child := os.fork()):
        # Damage can make a loop endless.
        signal.alarm(2)
        os.close(2)
        attempt(damage(random.Random(seed)))
        os._exit(0)
    if (status := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])) not in (0, -signal.SIGALRM):
        faults.append(f"seed {seed} ends with {status}")
tools.finish(faults, f"{count} texts")
