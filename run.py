"""Runs worldgen from a checkout, in a private environment that it sets up on first use.

python run.py new --seed 42    any worldgen command
python run.py test             the tests; further arguments go to pytest
python run.py lint             ruff, mypy, the import rules, the browser's code, and wheels for every platform
python run.py bench            the benchmarks, beside the peers
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")

PLATFORMS = (
    "x86_64-pc-windows-msvc", "x86_64-apple-darwin", "aarch64-apple-darwin",
    "x86_64-manylinux_2_28", "aarch64-manylinux_2_28",
)  # fmt: skip
# Nobody should need a compiler: each of these fails unless every dependency has a wheel there.
RESOLVE = ["uv", "pip", "compile", "--quiet", "--only-binary", ":all:", "pyproject.toml"]
WHEELS = [
    [*RESOLVE, "--python-platform", name, "--output-file", f".venv/{name}.txt", "--upgrade"]
    for name in PLATFORMS
]

BROWSER_CODE = [["deno", "lint"], ["deno", "fmt", "--check"], ["deno", "check", "exports", "worldgen"]]

# Each task needs the optional dependencies of the same name.
TASKS = {
    "test": [["pytest", "-n", "auto", "-rs"]],
    "lint": [
        ["ruff", "check"],
        ["ruff", "format", "--check"],
        ["mypy"],
        ["lint-imports"],
        *BROWSER_CODE,
        *WHEELS,
    ],
    "bench": [["python", "-m", "benchmarks"]],
}


def set_up(task: str | None) -> None:
    """Install what a task needs, unless that was done since pyproject.toml last changed."""
    stamp = ENVIRONMENT / f"installed-for-{task or 'play'}"
    wanted = (ROOT / "pyproject.toml").read_bytes()
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Setting up {ENVIRONMENT} (once; it takes a minute or so)...", file=sys.stderr)
    if not (PROGRAMS / ("pip.exe" if os.name == "nt" else "pip")).exists():
        venv.create(ENVIRONMENT, with_pip=True)
    install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable"]
    subprocess.run([PROGRAMS / "python", *install, f".[{task}]" if task else "."], cwd=ROOT, check=True)
    stamp.write_bytes(wanted)


def main(arguments: list[str]) -> None:
    task = arguments[0] if arguments and arguments[0] in TASKS else None
    set_up(task)
    if task is None:
        subprocess.run([PROGRAMS / "worldgen", *arguments], check=True)
        return
    os.environ["DENO_NO_UPDATE_CHECK"] = "1"
    for program, *options in TASKS[task]:
        subprocess.run([PROGRAMS / program, *options, *arguments[1:]], cwd=ROOT, check=True)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except subprocess.CalledProcessError as failure:
        sys.exit(failure.returncode)
