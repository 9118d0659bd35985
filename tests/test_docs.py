"""Runs the examples of the README and the manual, each page's in order, in an empty folder."""

import re
import shlex
from contextlib import ExitStack, redirect_stdout
from pathlib import Path

import pytest

from worldgen.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
_BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)
_FILE_NAME = re.compile(r"# ([\w.-]+\.toml)\n")


def run_shell(block):
    for line in block.replace("\\\n", " ").splitlines():
        if line.startswith("worldgen "):
            words = shlex.split(line, comments=True)[1:]
            with ExitStack() as stack:
                if ">" in words:
                    *words, _, file = words
                    stack.enter_context(
                        redirect_stdout(stack.enter_context(Path(file).open("w", encoding="utf-8")))
                    )
                assert main(words) == 0, line


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    """A TOML block whose first line is a comment with a file's name is saved as that file."""
    monkeypatch.chdir(tmp_path)
    text, namespace = page.read_text("utf-8"), {"__name__": "example"}
    for block in _BLOCK.finditer(text):
        language, code = block.groups()
        if language == "python":
            # The blank lines make a traceback give the line of the page.
            exec(compile("\n" * text.count("\n", 0, block.start(2)) + code, str(page), "exec"), namespace)
        elif language == "sh":
            run_shell(code)
        elif language == "toml" and (name := _FILE_NAME.match(code)):
            Path(name[1]).write_text(code, "utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#\s]+)", _BLOCK.sub("", page.read_text("utf-8")))
    assert [target for target in targets if not (page.parent / target).exists()] == []
