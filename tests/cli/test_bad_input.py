"""Whatever is typed or saved, the worst result is a refusal."""

import copy
from contextlib import suppress
from importlib.resources import files
from itertools import cycle
from pathlib import Path

import click
import pytest
import tomli
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import worldgen as wg
from tests.cli.commands import COMMANDS

ODD_WORDS = [
    "",
    " ",
    "=",
    "龍=龍",
    "Pell=-1",
    "\udcff",
    "a/b",
    "x" * 5000,
    "\x1b[2J",
    "nan,nan",
    "٣.٣",
    "game",
]
ODD_NUMBERS = ["0", "-1", str(10**30), str(-(10**30))]
ODD_FILES = [
    b"",
    b"\xff\xfe\0",
    b"[" * 100_000,
    b"{}",
    b"[]",
    b"a = 1",
    b"\x89PNG\r\n\x1a\n",
    b"SQLite format 3\0",
]
# What each command needs in order to get as far as its other options, and to be quick.
NEEDS = {
    "new": "--size 1x1 --party missing",
    "preview": "--size 1x1 --count 1",
    "planet": "--out globe --tile 999",
    "travel": "--to 11.08",
    "route": "--to 11.08",
    "forecast": "--to 11.08 --runs 1",
    "journey start": "--to 11.08",
    "grow": "--by 1",
    "map": "--around 10.08 --radius 1",
    "replay rebuild": "--out again",
    "party invent": "--stat bold",
}
ARGUMENTS = {"edit": "11.08", "export": "png", "party add": "Oda", "party mount": "Pell"}
ODD_VALUES = st.sampled_from(
    [
        0,
        1,
        -1,
        2,
        100,
        1000,
        10**30,
        0.5,
        float("nan"),
        True,
        "",
        "x",
        "{",
        "{x}",
        "<name>",
        [],
        [0],
        [""],
        {},
        {"x": 1},
    ]
)
FEW = settings(max_examples=25, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))


def lines_with(name, parameter, value):
    command = COMMANDS[name]
    arguments = [
        value if each is parameter else ARGUMENTS.get(name, "1")
        for each in command.params
        if isinstance(each, click.Argument) and (each is parameter or each.required or name in ARGUMENTS)
    ]
    option = [] if isinstance(parameter, click.Argument) else [parameter.opts[0], value]
    return [*name.split(), *NEEDS.get(name, "").split(), *option, "--", *arguments]


# The screen would serve for ever. Its options are tried in tests/web.
@pytest.mark.parametrize("name", sorted(COMMANDS.keys() - {"serve"}))
def test_an_odd_value_for_any_option_works_or_is_refused_in_brief(shell, game, name):
    words, numbers = cycle(ODD_WORDS[len(name) % 5 :]), cycle(ODD_NUMBERS)
    for parameter in COMMANDS[name].params:
        if not getattr(parameter, "is_flag", False):
            values = numbers if parameter.type is click.INT else words
            for value in (next(values), next(values)):
                ran = shell.attempt(lines_with(name, parameter, value))
                assert "\x1b" not in ran.out + ran.err
                assert ran.status == 0 or 1 <= len(ran.err.splitlines()) <= 2, (parameter, value)


@pytest.mark.parametrize(
    "line",
    [
        "new --size 1x1 --party {}",
        "new --size 1x1 --land {}",
        "party start {}",
        "replay verify {}",
        "replay rebuild {} --out again",
        "status -C {}",
    ],
)
def test_a_file_of_the_wrong_kind_is_refused_by_name(shell, game, line):
    for content in ODD_FILES:
        Path("odd.file").write_bytes(content)
        assert "odd.file" in shell.refusal(line.format("odd.file"))


def paths_in(value, path=()):
    inside = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, inner in inside:
        if not isinstance(key, int) or key < 2:
            yield (*path, key)
            yield from paths_in(inner, (*path, key))


def spoilt(document):
    """The document with one value, at any depth, replaced by an odd one. Only that table is kept whole."""

    def replace(path, value):
        twin = inner = {**document, path[0]: copy.deepcopy(document[path[0]])}
        for key in path[:-1]:
            inner = inner[key]
        inner[path[-1]] = value
        return twin

    by_table = [st.sampled_from(list(paths_in({name: table}))) for name, table in document.items()]
    return st.builds(replace, st.one_of(by_table), ODD_VALUES)


def play(game, plan=None):
    """Raises if the journey is refused. Whatever happens, the campaign must go on."""
    try:
        str(game.start_journey("06.03", plan=plan, auto=True))
    finally:
        with suppress(wg.WorldgenError):
            str(game.rest(auto=True))
        game.view(player=True)


def assert_some_play_and_some_are_refused(documents, attempt, examples=40):
    played = []

    @settings(FEW, max_examples=examples)
    @given(documents)
    def try_one(document):
        try:
            attempt(document)
            played.append(True)
        except wg.WorldgenError:
            played.append(False)

    try_one()
    assert 2 <= sum(played) <= len(played) - 2


@pytest.fixture(scope="module")
def world():
    return wg.generate(1, (8, 6))


def test_a_spoilt_party_plays_or_is_refused(world):
    party = tomli.loads((files("travel") / "sample_party.toml").read_text("utf-8"))
    assert_some_play_and_some_are_refused(spoilt(party), lambda party: play(wg.Campaign(world, party)))


PLAN = {
    "roles": {"Leader": {"who": "Pell", "secondary": False}, "Sentry": ["Isolde"]},
    "preparations": [
        {"name": "Procure Supplies", "who": "Tobren", "dc": 12, "price": 1},
        {
            "name": "Pray",
            "who": "Maren",
            "ability": "wisdom",
            "skill": "Insight",
            "success": {"exhaustion": -1},
        },
    ],
    "impossible": ["Celebrate"],
    "rest": "short",
    "short_rest_after": 1,
    "difficulty": 12,
    "decay": 1,
}


def test_the_plan_that_is_to_be_spoilt_is_sound(world):
    assert wg.Campaign(world).start_journey("06.03", plan=PLAN, auto=True).stop == "arrived"


def test_a_spoilt_plan_plays_or_is_refused(world):
    assert_some_play_and_some_are_refused(spoilt(PLAN), lambda plan: play(wg.Campaign(world), plan))


def test_spoilt_rules_play_or_are_refused():
    def attempt(rules):
        game = wg.Campaign(wg.generate(1, (8, 6), rules=rules))
        play(game)
        game.view()

    assert_some_play_and_some_are_refused(spoilt(wg.Rules.built_in().tables), attempt, 60)
