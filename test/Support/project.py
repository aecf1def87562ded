"""A scratch folder with sources and a header cache of its own."""

import contextlib
import fcntl
import os
import re
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import tools


class Outcome(NamedTuple):
    status: int
    messages: str
    output: bytes
    dependencies: str


class Project:
    def __init__(self, cache: Path | None = None, keeps_results: bool = False):
        self.scratch = tempfile.TemporaryDirectory()
        self.folder = Path(self.scratch.name)
        self.cache = cache or self.folder / "cache"
        self.environment = {**os.environ, "PTXLOWER_CACHE_DIR": str(self.cache)}
        # A result would be found before any layer is.
        if not keeps_results:
            flags = os.environ.get("PTXLOWER_FLAGS", "")
            self.environment["PTXLOWER_FLAGS"] = f"{flags} no-result-cache".strip()
        # A command that each other one runs under.
        self.prefix: list[str] = []

    def write(self, name: str, text: str) -> None:
        path = self.folder / name
        path.parent.mkdir(exist_ok=True, parents=True)
        path.write_bytes(text.encode())

    def run(self, *words: str | Path, **variables: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [*self.prefix, *words],
            cwd=self.folder,
            env={**self.environment, **variables},
            capture_output=True,
            text=True,
            check=False,
        )

    def command(self, route: str) -> list[str | Path]:
        """The route is "driver", "nvcc" or "ptx" with a command, or "device", "host" or "object" with the plugin."""
        plugin = [*tools.CLANG, f"-fplugin={tools.PLUGIN}", "--cuda-gpu-arch=sm_90"]
        commands: dict[str, list[str | Path]] = {
            "driver": [tools.DRIVER],
            "nvcc": [tools.STAND_IN, "-c"],
            "ptx": [tools.STAND_IN, "-ptx", "-arch=sm_90"],
            "device": [*plugin, "--cuda-device-only", "-S"],
            "host": [*plugin, "--cuda-host-only", "-S"],
            "object": [*plugin, "-c"],
        }
        return commands[route]

    @contextlib.contextmanager
    def waiting_at(self, header: str, route: str, *words: str) -> Iterator[subprocess.Popen[bytes]]:
        """Holds a compile where it first opens a header, and then lets it finish."""
        # Another process that opens a leased file waits, and the holder gets a signal.
        signal.signal(signal.SIGIO, signal.SIG_IGN)
        with (self.folder / header).open() as leased:
            fcntl.fcntl(leased, fcntl.F_SETLEASE, fcntl.F_WRLCK)
            with subprocess.Popen(
                [*self.command(route), *words, "-o", "out"], cwd=self.folder, env=self.environment
            ) as compiler:
                while fcntl.fcntl(leased, fcntl.F_GETLEASE) == fcntl.F_WRLCK:
                    assert compiler.poll() is None
                    time.sleep(0.01)
                try:
                    yield compiler
                finally:
                    leased.close()

    def compile(self, route: str, *words: str, cached: bool = True, name: str = "out") -> Outcome:
        output, dependencies = self.folder / name, self.folder / f"{name}.d"
        output.unlink(missing_ok=True)
        dependencies.unlink(missing_ok=True)
        # No flag turns the cache off here, since clang derives names from its flags.
        off = {} if cached else {"PTXLOWER_CACHE_SIZE": "0"}
        result = self.run(
            *self.command(route), *words, "-MD", "-MF", f"{name}.d", "-o", name, **off
        )
        if result.returncode:
            return Outcome(result.returncode, result.stderr, b"", "")
        return Outcome(0, result.stderr, output.read_bytes(), dependencies.read_text())

    def remarks(self, route: str, *words: str) -> list[str]:
        """What the cache says of each side of a compile."""
        flags = self.environment.get("PTXLOWER_FLAGS", "") + " cache-remarks"
        with mock.patch.dict(self.environment, PTXLOWER_FLAGS=flags):
            return re.findall(r"header cache for .*?\): (.*)", self.compile(route, *words).messages)

    def statistics(self) -> str:
        return self.run(tools.DRIVER, "--cache-stats").stdout

    def layers(self) -> dict[Path, int]:
        return {path: path.stat().st_ino for path in self.cache.glob("*.pch")}
