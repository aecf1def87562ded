"""No folder of lib/ includes a header of one that docs/architecture.md lists after it."""
# RUN: %python %s

import re

import tools

layers = re.findall(r"^\| `lib/(\w+)` \|", (tools.ROOT / "docs/architecture.md").read_text(), re.M)
assert sorted(layers) == sorted(each.name for each in tools.ROOT.glob("lib/*") if each.is_dir())
faults = [
    f"{path} includes {used}"
    for rank, layer in enumerate(layers)
    for path in tools.ROOT.glob(f"lib/{layer}/**/*.*")
    for used in re.findall(r'^#include "(\w+)/', path.read_text(), re.M)
    if used in layers[rank + 1 :]
]
tools.finish(faults, f"{len(layers)} layers")
