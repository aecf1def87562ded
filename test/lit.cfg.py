"""Configures lit; the build writes the file that loads this one."""

# ruff: noqa: F821 (lit defines `config` and `lit_config`)
import os
import shutil
import sys
from pathlib import Path

import lit.formats

source = Path(__file__).parent
os.environ["PTXLOWER_BUILD"] = config.build_dir
os.environ["PTXLOWER_LLVM_BIN"] = config.llvm_bin
# With --param toolkit=FOLDER and --param ccbin=PATH, the tests use those.
for parameter, variable in {"toolkit": "CUDA_HOME", "ccbin": "NVCC_CCBIN"}.items():
    if parameter in lit_config.params:
        os.environ[variable] = lit_config.params[parameter]
        config.available_features.add("corner")
        # The simulator cannot read what CUDA 12 compresses.
        os.environ["NVCC_APPEND_FLAGS"] = "--no-compress"
sys.path.insert(0, str(source / "Support"))
import tools  # noqa: E402

config.name = "ptxlower"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".cu", ".ll", ".td", ".test", ".py"]
config.excludes = ["Inputs", "Support", "lit.cfg.py"]
config.test_source_root = str(source)
config.test_exec_root = f"{config.build_dir}/test"

config.environment = {
    **os.environ,
    "PATH": os.pathsep.join(
        [f"{config.build_dir}/bin", config.llvm_bin, f"{tools.CUDA}/bin", os.environ["PATH"]]
    ),
    "CUDA_HOME": str(tools.CUDA),
    "PTXLOWER_CACHE_DIR": f"{config.build_dir}/test/cache",
    "PTXLOWER_FALLBACK": "0",
    "PYTHONPATH": str(source / "Support"),
    "PYTHONDONTWRITEBYTECODE": "1",
}

# With --param tuning=off, every compile goes without the optional passes.
if lit_config.params.get("tuning") == "off":
    config.environment["PTXLOWER_FLAGS"] = "disable-pass=all"
else:
    config.available_features.add("tuning")

if lit_config.params.get("walks") == "whole":
    config.environment["TEST_EXHAUSTIVE"] = "1"

# The second tier: tests that take minutes. With --param tier=slow, only they run.
if lit_config.params.get("tier") == "slow":
    config.available_features.add("slow")
    config.limit_to_features = {"slow"}

clang = " ".join(map(str, tools.CLANG))
config.substitutions += [
    # Tests of correctness go through this, unless they need a flag of clang's.
    ("%ptx", "ptxlower-nvcc -ptx -arch=sm_90"),
    # Tries a rule of the dialect wherever code can stand.
    ("%rule", f"{sys.executable} {source}/Support/dialect.py"),
    # Clang for host and device, and for the device alone, with the plugin.
    ("%cuda", f"{clang} -fplugin={tools.PLUGIN}"),
    ("%device", f"{clang} -fplugin={tools.PLUGIN} --cuda-device-only -S"),
    ("%unpatched", clang),
    ("%opt", f"opt -load-pass-plugin={tools.PLUGIN} -S"),
    ("%plugin", str(tools.PLUGIN)),
    # Passes PTX through, if ptxas accepts it.
    ("%assembled", f"{source}/Support/assembled"),
    # Runs a command on the simulator, and again on the GPU if there is one.
    ("%on-each-device", f"{source}/Support/on-each-device"),
    ("%on-simulator", f"env LD_LIBRARY_PATH={config.build_dir}/lib/ptxsim"),
    ("%runtime", " ".join(tools.SHARED_RUNTIME)),
    ("%toolkit", str(tools.CUDA)),
    ("%python", sys.executable),
    ("%cmake", config.cmake),
    ("%rtc", f"{config.build_dir}/lib/ptxlower/nvrtc"),
    ("%root", str(source.parent)),
    ("%build", config.build_dir),
]

config.available_features |= set(
    filter(shutil.which, ["ccache", "sccache", "clang++-14", "dpkg-query", "micromamba"])
)
if not tools.run(["unshare", "-rm", "true"], check=False).returncode:
    config.available_features.add("namespaces")
if (source.parent / ".git").exists():
    config.available_features.add("git-checkout")
gpu = tools.run([tools.BUILD / "gpu/execution-tests"], check=False)
if not gpu.returncode and int(gpu.stdout.removeprefix("sm_")) >= 80:
    config.environment["TEST_GPU"] = gpu.stdout.strip()
    config.available_features.add(gpu.stdout.strip())
if list(tools.BUILD.glob("deps/python/lib/*/site-packages/cupy")):
    config.available_features.add("python-clients")
