"""Each command in a `console` block of the docs succeeds, and prints what it shows."""
# RUN: %python %s

import re
import subprocess
import tempfile
from pathlib import Path

import tools

ran = 0
for page in [tools.ROOT / "README.md", *tools.ROOT.glob("docs/*.md")]:
    text = page.read_text()
    for link in re.findall(r"\]\(([^)#:]+)[#)]", text):
        assert (page.parent / link).exists(), f"{page.name}: {link}"
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "examples").symlink_to(tools.ROOT / "examples")
        Path(folder, "build").symlink_to(tools.BUILD)
        for block in re.findall(r"```console\n(.*?)```", text, re.DOTALL):
            for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
                command, *shown = step.replace("\\\n", "").splitlines()
                result = subprocess.run(
                    ["bash", "-c", command],
                    cwd=folder,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    text=True,
                    check=False,
                )
                assert not result.returncode and all(
                    line.strip() in result.stdout for line in shown
                ), f"{command}\n{result.stdout}"
                ran += 1
assert ran > 10
