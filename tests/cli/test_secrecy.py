"""Whatever a party does not perceive leaves its files, and all that `--player` prints, as they were."""

import shutil
from contextlib import suppress
from operator import methodcaller
from pathlib import Path

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

import worldgen as wg
from tests.campaign.games import RIVALS
from tests.cli.commands import COMMANDS
from travel.hexes import distance, hex_at

WORLD = wg.generate(
    "secret-seed", (24, 20), season="Summer", day=1, rules={"seasons": {"Summer": ["Warm & Clear"]}}
)


def outing():
    """The party has heard the rumours of home, and is on a journey, out of sight of it."""
    game = wg.Campaign(WORLD)
    game.rumours()
    game.overrule(at=WORLD.sites.filter(rank=1)["address"][0])
    game.start_journey(WORLD.start)
    while game.pending:
        game.answer()
    return game


BASE = outing()
HERE = hex_at(*WORLD.locate(BASE.status().address))
KNOWN = BASE.view(player=True)
HOME = WORLD.hex(WORLD.start).sites[0].name
HEARD = next(name for name in KNOWN.rumours["name"] if name in WORLD.sites["name"])
LOOKS = [
    *("status", "party", "party list", "log", "log --rolls", "sites", "weather", "journey chronicle", "hex"),
    *(f'hex "{name}"' for name in (HOME, HEARD, "Renamed", "Added", "01.01")),
    *(f'route --to "{name}" --route {kind}' for name in (HOME, HEARD) for kind in ("safest", "sea")),
    *("status --for Rival", "rest --days 0", "portal Nowhere", f'travel --to "{HOME}" --dir N'),
    "export png geojson parquet key html obsidian",
]


def out_of_sight(frame):
    return [
        address
        for address, col, row in frame["address", "col", "row"].rows()
        if distance(HERE, hex_at(col, row)) > 3
    ]


def call(method, *arguments, **options):
    return st.builds(methodcaller, st.just(method), *arguments, **options)


def one(*choices):
    return st.sampled_from(choices)


hexes = one(*out_of_sight(KNOWN.hexes))
sites = one(HOME, HEARD, *out_of_sight(WORLD.sites.join(KNOWN.rumours, "name", "semi")))
unperceived = st.one_of(
    call(
        "edit", hexes, biome=one("Desert", "Sea", "River"), danger=one(None, "Deadly"), note=one(None, "Hush")
    ),
    call("edit", hexes, add_site=one("Town", "Dragon's Lair"), name=one("Added")),
    call("reroll", hexes),
    call("add_road", hexes, one(WORLD.start)),
    call("rename_site", sites, one("Renamed")),
    call("remove_site", sites),
    call("overrule", doom=st.integers(1, 30)),
    call("grow", one(1), one("west", "north")),
    call("house_rules", one({"biomes": {"Grasslands": {"landscape": "Swamp", "danger": "Deadly"}}})),
    call("edit", hexes, biome=one(None), note=one("Hush"), plane=one("Fire")),
    call("rest", one(2), auto=one(True), party=one("Rivals")),
    call("rumours", party=one("Rivals")),
    call("portal", one("Fire"), party=one("Rivals")),
)


def all_that_players_get(shell, script):
    shutil.rmtree("world-secret-seed", ignore_errors=True)
    done = 0
    with BASE.fork("world-secret-seed") as game:
        for command in script:
            with suppress(wg.WorldgenError):
                command(game)
                done += 1
        printed = {look: shell.attempt(f"{look} --player") for look in LOOKS}
        printed |= {f"{look} as JSON": shell.attempt(f"{look} --player --json") for look in LOOKS[:-1]}
        folder = game.handouts()
        files = {
            str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()
        }
    return printed | files, done


_usual = {}


@settings(
    max_examples=5, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
@given(st.lists(unperceived, min_size=6, max_size=12))
@example(
    [
        methodcaller("rename_site", HEARD, "Renamed"),
        methodcaller("set_biome", HOME, "Desert"),
        methodcaller("remove_site", HOME),
    ]
)
def test_nothing_that_a_party_does_not_perceive_changes_a_byte_of_what_it_gets(shell, script):
    if not _usual:
        _usual.update(all_that_players_get(shell, [])[0])
        assert {"map.png", "key.md", "log.parquet"} < _usual.keys()
        assert sum(_usual[look].status == 0 for look in LOOKS) >= 13
    got, done = all_that_players_get(shell, [methodcaller("add_party", RIVALS, at=HOME), *script])
    assert done > 1
    assert [name for name in got | _usual if got.get(name) != _usual.get(name)] == []


@pytest.mark.parametrize("as_json", ["", "--json"])
def test_no_output_for_the_players_holds_the_seed(shell, as_json, monkeypatch):
    folder = Path(outing().save("world-secret-seed")).parent.absolute()
    (folder / "mine.png").write_text("mine")
    lines = [name for name, command in COMMANDS.items() if "player" in command.wants]
    lines += [
        f"map --out {folder / 'new.png'}",
        f"map --out {folder / 'mine.png'}",
        f"export png --out {folder / 'h'}",
    ]
    ran = [shell.attempt(f"{line} --player {as_json}") for line in lines]
    (folder / "campaign.db").write_bytes(b"garbage" * 99)
    ran.append(shell.attempt(f"status --player {as_json}"))
    assert sum(each.status == 0 for each in ran) > 15
    assert [each for each in ran if "secret-seed" in each.out + each.err] == []


def test_players_are_asked_for_their_own_rolls_and_told_of_no_secret_one(shell, game):
    assert "Maren rolls 2d" in shell("rest --do Maren=foraging --dice Maren --player")
    assert "Maren rolls 2d" in shell("status --player")
    shell("undo")
    asked = shell("travel --dir W --days 9 --do Maren=navigating --dice navigating --player")
    assert "Play waits for the GM" in asked and "navigating" not in asked + shell("status --player --json")
