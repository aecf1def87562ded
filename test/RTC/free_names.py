"""A name that NVIDIA's NVRTC leaves to the program is free here too."""
# RUN: %python %s

import re

import nvrtc

import tools

KEYWORDS = """asm auto bool break case char class const const_cast constexpr decltype default delete do double
    else enum explicit extern false float for friend if inline int long namespace new noexcept nullptr
    operator private protected public reinterpret_cast return short signed sizeof static static_assert
    static_cast struct switch template this throw true typedef typename union unsigned using void volatile
    wchar_t while alignof alignas""".split()
nvidia = nvrtc.Library(nvrtc.NVIDIAS)


def ours(text, *flags):
    return tools.compile_text("driver", text, "sm_90", "--rtc", *flags, check=False)


def failing(log, pattern, names):
    return {names[int(line) - 1] for line in re.findall(pattern, log)}


def taken_only_here(names):
    def program(some):
        return "".join(f"namespace {name} {{}}\n" for name in some)

    log = ours(program(names), "-ferror-limit=0").stderr
    here = sorted(failing(log, r"input\.cu:(\d+):\d+: error", names))
    assert "size_t" in here, log
    # NVRTC stops after a hundred errors.
    for start in range(0, len(here), 90):
        some = here[start : start + 90]
        log = nvidia.run(nvrtc.Call(program(some), ["-arch=compute_90"])).log
        yield from sorted(set(some) - failing(log, r"k\.cu\((\d+)\): error", some))


macros = set(re.findall(r"#define ([A-Za-z]\w*)", ours("", "-E", "-dM").stdout))
words = set(re.findall(r"\b[A-Za-z]\w*", ours("", "-E", "-P").stdout))
names = sorted(words - macros - {*KEYWORDS})
assert len(names) > 1000 and len(macros) > 50
faults = list(taken_only_here(names))
probe = "".join(f"#ifndef {name}\n__device__ int free_{name};\n#endif\n" for name in macros)
faults += re.findall(r" free_(\w+);", nvidia.run(nvrtc.Call(probe, ["-arch=compute_90"])).ptx)
# The prefixes are the toolkit's own, and libraries expect the other two.
faults = [n for n in faults if not re.match(r"cuda[A-Z]|CUDA_|make_|offsetof$|vprintf$", n)]
tools.finish(faults, f"{len(names)} names and {len(macros)} macros")
