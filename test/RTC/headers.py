"""Both libraries find the same header, whether or not the cache has seen another by its name."""
# RUN: rm -rf %t && mkdir %t && cd %t && %python %s

import re
from pathlib import Path

import nvrtc

import tools

ON_DISK = {
    "c.h": "#define V 1",
    "disk/c.h": "#define V 2",
    "other/c.h": "#define V 3",
    "disk/outer.h": '#pragma once\nstruct Outer;\n#include "c.h"',
}
OWN = {"c.h": "#define V 9"}
# The source's first line, the options, the headers in memory, and the source's name.
CASES = [
    ('#include "outer.h"', ["-Idisk"], {}),
    ('#include "outer.h"', ["-Idisk"], OWN),
    ('#include "outer.h"', ["-Iother", "-Idisk", "--no-source-include"], {}),
    ('#include "c.h"', ["-Iother"], {}, "disk/k.cu"),
    ('#include "c.h"', ["-Iother", "--no-source-include"], {}, "disk/k.cu"),
    ('#include "c.h"', [], OWN),
    ('#include "./c.h"', [], OWN),
    ("#include <c.h>", ["-Iother"], OWN),
    ("", ["--pre-include=c.h"], OWN),
    ('#include "a/x.h"', [], {"a/x.h": '#include "c.h"', "a/c.h": "#define V 8", **OWN}),
    ('#include "disk/x.h"', ["-Iother"], {"disk/x.h": '#include "c.h"'}),
    ('#include "../c.h"', [], {"../c.h": "#define V 8", **OWN}),
    ('#include "a"\n#include <a/b>', [], {"a": "#define W 7", "a/b": "#define V W"}),
    ('#include "a/x.h"', [], {"a/x.h": "const int V = sizeof(__FILE__);"}),
    ('#include "math.h"', [], {"math.h": "#define V 6"}),
]
for name, text in ON_DISK.items():
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text + "\n")
ours, theirs = nvrtc.Library(nvrtc.OURS), nvrtc.Library(nvrtc.NVIDIAS)
faults = []
for start, options, headers, *name in CASES:
    call = nvrtc.Call(f"{start}\n__device__ int v = V;", options, *name, headers=[*headers.items()])
    wanted = re.search(r" v = \d+", theirs.run(call).ptx)[0]
    for answer in (ours.run(call) for _ in range(3)):
        if wanted not in answer.ptx:
            faults.append(f"{call}: no{wanted}\n{answer.log}")
tools.finish(faults, f"{len(CASES)} cases")
