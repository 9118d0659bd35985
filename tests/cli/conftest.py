import json
import shlex
import shutil
from typing import NamedTuple

import pytest

import worldgen as wg
from worldgen.cli import main


class Ran(NamedTuple):
    status: int
    out: str
    err: str


class Shell:
    """Runs the command line in this process, in an empty folder."""

    def __init__(self, capsys):
        self.capsys = capsys

    def attempt(self, line):
        status = main(shlex.split(line) if isinstance(line, str) else line)
        return Ran(status, *self.capsys.readouterr())

    def __call__(self, line):
        ran = self.attempt(line)
        assert (ran.status, ran.err) == (0, "")
        return ran.out

    def json(self, line):
        return json.loads(self(f"{line} --json"))

    def refusal(self, line):
        ran = self.attempt(line)
        assert ran.status != 0
        assert ran.out == ""
        assert 1 <= len(ran.err.splitlines()) <= 2
        return ran.err


@pytest.fixture
def shell(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    for name in ("NO_COLOR", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)
    return Shell(capsys)


@pytest.fixture(scope="session")
def fresh_save(tmp_path_factory):
    calm = {"seasons": {"Summer": ["Warm & Clear"]}}
    with wg.Campaign(wg.generate("secret-seed", (20, 16), season="Summer", day=1, rules=calm)) as game:
        return game.save(tmp_path_factory.mktemp("fresh"))


@pytest.fixture
def game(shell, fresh_save, tmp_path):
    """A campaign in the folder `game`, on its first morning, in a town at 10.08, in fair weather."""
    (tmp_path / "game").mkdir()
    shutil.copy(fresh_save, tmp_path / "game")
    with wg.Campaign.open("game") as opened:
        yield opened
