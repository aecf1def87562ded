"""Whatever NVRTC compiles of the header suite, this library compiles too."""
# RUN: %python %s

import re

import nvrtc

import tools

ours = nvrtc.Library(nvrtc.OURS)


def check(path):
    source = path.read_text()
    status, text = ours.compile(source, "-arch=sm_90")
    if not status:
        assert len(re.findall(r"\.entry k_", text)) == source.count("CHECK-LABEL")
        return []
    print(path.name, "fails here")
    return (
        []
        if nvrtc.Library(nvrtc.NVIDIAS).compile(source, "-arch=sm_90")[0]
        else [f"{path.name}: {text[:2000]}"]
    )


paths = sorted((tools.ROOT / "test/Headers/Suite").glob("*.cu"))
tools.finish(sum(tools.in_parallel(check, paths), []), f"{len(paths)} files")
