"""What every command does alike: help, errors, JSON, colour and completion."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import click
import pytest
from click.shell_completion import ShellComplete

import worldgen as wg
from exports.picture.limits import LAYERS
from exports.style.themes import THEMES
from exports.tabletops import hex_maps as vtt
from tests.cli.commands import COMMANDS
from worldgen.base.calendar import SEASONS
from worldgen.cli.menu import menu
from worldgen.model.settings import STARTS, STYLES


def in_a_process(*words, flags=(), **environment):
    command = [sys.executable, *flags, "-m", "worldgen", *words]
    return subprocess.run(command, capture_output=True, env=os.environ | environment, check=True)


def completions(line):
    *words, last = line.split(" ")
    return [item.value for item in ShellComplete(menu, {}, "worldgen", "").get_completions(words, last)]


def test_help_lists_every_command_and_loads_nothing_heavy():
    ran = in_a_process("--help", flags=("-X", "importtime"))
    loaded = {line.rpartition("|")[2].strip() for line in ran.stderr.decode().splitlines()}
    assert "click" in loaded
    assert loaded.isdisjoint({"numpy", "polars", "PIL", "rich", "msgspec", "sqlite3"})
    assert all(f"\n  {name} " in ran.stdout.decode() for name in menu.commands)


@pytest.mark.parametrize("name", COMMANDS)
def test_each_command_has_help_and_takes_json(shell, name):
    assert "--json" in shell(f"{name} --help")
    assert shell(f"help {name}") == shell(f"{name} -h")


def test_the_examples_in_the_help_parse():
    commands = {*menu.commands.values(), *COMMANDS.values(), menu}
    examples = [line for each in commands for line in each.examples if line.startswith("worldgen ")]
    assert len(examples) > 40
    for example in examples:
        command, words = menu, shlex.split(example.partition(" > ")[0])[1:]
        while isinstance(command, click.Group):
            command, words = command.commands[words[0] if words else command.default], words[1:]
        assert command.make_context(example, words).args == []


def test_the_manual_names_every_command_and_option():
    manual = (Path(__file__).parents[2] / "docs" / "commands.md").read_text("utf-8")
    options = {each.opts[0] for c in COMMANDS.values() for each in c.params if isinstance(each, click.Option)}
    assert [word for word in (*(f"`{name}" for name in COMMANDS), *options) if word not in manual] == []


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("travle", "Did you mean 'travel'"),
        ("travel --dyas 3", "--days"),
        ("travel --days three", "'three' is not a valid integer"),
        ("travel --to 99.99", "99.99"),
        ("travel --to 10.09 --do Maren", "NAME=ACTIVITY"),
        ("travel --to 10.09 --do Maren=forging", "Did you mean 'Foraging'"),
        ("status --for nobody", "The Lantern Company"),
        ("status -C nowhere", "no folder nowhere"),
        ("new --size 401x3", "400"),
        ("export gif", "geojson"),
        ("undo", "undo"),
    ],
)
def test_a_mistake_gets_a_line_or_two_and_changes_nothing(shell, game, line, told):
    before = game.fingerprint
    assert told in shell.refusal(line)
    assert game.fingerprint == before

    ran = shell.attempt(f"{line} --json")
    assert ran.status != 0
    assert told in json.loads(ran.out)["error"]


def test_the_campaign_is_found_here_or_just_below_or_by_name(shell, game, monkeypatch):
    assert shell("status") == shell("status -C game") == shell("-C game status")
    game.fork("other").close()
    assert "game, other" in shell.refusal("status")
    monkeypatch.chdir("other")
    assert shell.json("status")["day"] == 1


def test_colour_is_for_terminals_and_no_color_forbids_it(shell, game, monkeypatch):
    plain = shell("status")
    assert "\x1b" not in plain
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    coloured = shell("status")
    assert coloured != plain
    assert click.unstyle(coloured) == plain
    monkeypatch.setenv("NO_COLOR", "1")
    assert shell("status") == plain


def test_long_work_shows_progress_on_a_terminal_only(shell, game, monkeypatch):
    monkeypatch.setattr("worldgen.cli.output._PATIENCE_SECONDS", 0)
    assert shell.attempt("rest --days 20 --auto").err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    ran = shell.attempt("rest --days 20 --auto --json")
    assert "worldgen rest" in ran.err
    assert json.loads(ran.out)["status"]["day"] == 41


def test_any_script_survives_a_console_with_a_narrow_code_page(shell, game):
    game.join({"characters": [{"name": "Żółć 龍"}]})
    assert "Żółć 龍" in in_a_process("status", PYTHONIOENCODING="cp1252").stdout.decode()


def test_tab_completes_commands_choices_and_places(shell, game):
    assert completions("jou") == ["journey"]
    assert completions("new --style c") == ["classic"]
    assert completions("portal sh") == ["Shadow Realm"]
    town = game.status().place
    assert town in completions(f"travel --to {town[:2].lower()}")
    assert "_WORLDGEN_COMPLETE" in shell("completion zsh")


@pytest.mark.skipif(sys.platform != "linux", reason="needs bash 4.4")
@pytest.mark.parametrize("quote", ["", "'", '"'])
def test_bash_reads_a_completed_name_as_one_word(shell, quote):
    script = f"""{shell("completion bash")}
        COMP_WORDS=(worldgen edit 1.1 --add-site "$2Wiz") COMP_CWORD=4
        _worldgen_completion "$1"
        eval "printf '[%s]' $2$COMPREPLY$2"
    """
    program = Path(sys.executable).with_name("worldgen")
    ran = subprocess.run(["bash", "-c", script, "bash", program, quote], capture_output=True, check=True)
    assert ran.stdout == b"[Wizard's Tower]"


@pytest.mark.parametrize(
    ("line", "choices"),
    [
        ("new --style", STYLES),
        ("new --start", STARTS),
        ("new --season", SEASONS),
        ("map --theme", THEMES),
        ("map --hide", LAYERS),
        ("export --tabletop", vtt._TABLETOPS),
    ],
)
def test_the_choices_offered_are_those_that_the_api_takes(line, choices):
    assert completions(f"{line} ") == [choice.lower() for choice in choices]


def test_every_public_name_is_there_and_completes():
    assert [name for name in wg.__all__ if not getattr(wg, name).__doc__] == []
    assert set(wg.__all__) <= set(dir(wg))
    assert not hasattr(wg, "nothing")


def test_running_out_of_memory_gives_a_message(shell, game, monkeypatch):
    monkeypatch.setattr("exports.picture.drawing.Layers", lambda *_: bytearray(2**60))
    assert "Out of memory" in shell.refusal("map")
