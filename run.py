"""Runs worldgen from a checkout, in a private environment that it sets up on first use.

python run.py new --seed 42    any worldgen command
python run.py test             the tests; further arguments go to pytest
python run.py lint             ruff, mypy and the import rules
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

# Each task needs the optional dependencies of the same name.
TASKS = {
    "test": [["pytest", "-n", "auto", "-rs"]],
    "lint": [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]],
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
    for program, *options in TASKS[task]:
        subprocess.run([PROGRAMS / program, *options, *arguments[1:]], cwd=ROOT, check=True)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except subprocess.CalledProcessError as failure:
        sys.exit(failure.returncode)
